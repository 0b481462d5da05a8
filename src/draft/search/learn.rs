//! Learns where the values of each parameter may come from, by changing one at a time.

use std::collections::HashSet;

use anyhow::Result;

use super::{Means, Search, Solution};
use crate::draft::Kind;
use crate::draft::samples::Samples;
use crate::draft::values::{self, Argument, Draw, Source, sources};
use crate::draft::{Parameter, Use};
use crate::text;
use crate::words::name_words;

/// The likeliest sources of a parameter are tried, each with this many values.
const SOURCES_TRIED: usize = 8;
const VALUES_TRIED: usize = 6;
/// The fit of a pool that has the parameter's own name.
const SAME_NAME: f64 = 4.0;
/// A new record takes one of those that there are.
const CATEGORIES: [&str; 6] = ["type", "kind", "category", "status", "priority", "role"];

impl Search<'_> {
    pub(super) async fn learn(
        &mut self,
        form: usize,
        means: &mut Means<'_, '_>,
    ) -> Result<Option<Vec<Vec<(Source, f64)>>>> {
        let first = if self.how == Use::Arguments { None } else { self.first(form, means).await? };
        let Some(first) = first else {
            // A write that does nothing by itself, as an update does, needs one of its options.
            let needs_an_option = self.how == Use::Write && self.forms.len() > 1;
            let may_guess = means.writer.is_some()
                && (form == 0 && !needs_an_option || self.how == Use::Arguments);
            self.forms[form].is_guessed = true;
            return Ok(may_guess.then(|| self.guess(form, means.samples)));
        };
        let (mut all, known) = (self.candidates(form, means.samples), self.learnt().len());
        for (at, argument) in first.arguments.iter().enumerate().skip(known) {
            let mut candidates = std::mem::take(&mut all[at]);
            if argument.parameter.is_closed() || argument.source == Source::Project {
                all[at].push((argument.source.clone(), 1.0));
                continue;
            }
            let is_free = argument.source == Source::New
                || self.how == Use::Write
                    && self.works_with(form, &first, at, &Source::New, means).await?;
            candidates.retain(|(source, fit)| match source {
                Source::Data(kind) if is_free => {
                    *fit >= SAME_NAME
                        && (means.samples.refers(kind) || argument.parameter.is_named(&CATEGORIES))
                }
                Source::New => false,
                _ => true,
            });
            for (rank, (source, fit)) in candidates.into_iter().enumerate() {
                // Each write that works costs a restart.
                let is_short = matches!(source, Source::Data(Kind::Ids | Kind::Dates));
                let is_worth_it = (rank < SOURCES_TRIED || is_short)
                    && (self.how == Use::Question || all[at].len() < 2);
                if source == argument.source
                    || is_worth_it && self.works_with(form, &first, at, &source, means).await?
                {
                    all[at].push((source, fit));
                }
            }
            // People type a date or the start of a hash, where that will do.
            let has = |kind: Kind| {
                all[at].iter().any(|(source, _)| *source == Source::Data(kind.clone()))
            };
            let parts = Vec::from_iter(
                [Kind::Ids, Kind::Dates].into_iter().filter(|kind| has(kind.clone())),
            );
            all[at].retain(|(source, _)| !matches!(source, Source::Data(kind) if parts.iter().any(|part| means.samples.extends(kind, part))));
            if is_free && !all[at].iter().any(|(source, _)| matches!(source, Source::Data(_))) {
                all[at] = vec![(Source::New, 1.0)];
                // Quoted values are the choices, where they are not examples.
                let is_a_choice = !["e.g", "example", "such as", "like"]
                    .iter()
                    .any(|it| argument.parameter.description().to_lowercase().contains(it));
                if argument.parameter.stated.len() > 1 && is_a_choice {
                    all[at] = vec![(Source::Stated, 1.0)];
                }
            }
        }
        if self.how == Use::Write {
            let is_unobserved = known > 0 && self.forms[0].is_unobserved;
            self.forms[form].is_unobserved =
                is_unobserved || self.hides_an_argument(form, &first, known, means).await?;
        }
        Ok(Some(all))
    }

    /// The sources of the required parameters.
    pub(super) fn learnt(&self) -> &[Vec<(Source, f64)>] {
        self.forms[0].sources.as_deref().filter(|_| !self.forms[0].is_guessed).unwrap_or_default()
    }

    /// Whether a write leaves the same state with other values for one argument, from `first` on.
    async fn hides_an_argument(
        &mut self,
        form: usize,
        solution: &Solution,
        first: usize,
        means: &mut Means<'_, '_>,
    ) -> Result<bool> {
        for (at, Argument { parameter, source, values, .. }) in
            solution.arguments.iter().enumerate().skip(first)
        {
            let (mut alike, mut tried) = (0, HashSet::from([text::of_value(&values[0])]));
            for _ in 0..VALUES_TRIED {
                let mut draw =
                    Draw { samples: means.samples, random: &mut self.random, together: false };
                let other = match source {
                    Source::New => parameter
                        .accept(&values::changed(&text::of_value(&values[0]), draw.random).into()),
                    _ => draw.value(parameter, source, &solution.arguments, None),
                };
                let Some(other) = other.filter(|it| tried.insert(text::of_value(it))) else {
                    continue;
                };
                let mut arguments = solution.arguments.clone();
                arguments[at].values = vec![other];
                match self.attempt(form, arguments, means).await? {
                    Some(other) if other.worked.outcome == solution.worked.outcome => alike += 1,
                    Some(_) => {
                        alike = 0;
                        break;
                    }
                    None => {}
                }
            }
            if alike > 0 {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Whether `solution` still works with one value from another source.
    async fn works_with(
        &mut self,
        form: usize,
        solution: &Solution,
        at: usize,
        source: &Source,
        means: &mut Means<'_, '_>,
    ) -> Result<bool> {
        let mut tried = HashSet::new();
        for round in 0..VALUES_TRIED {
            let mut arguments = solution.arguments.clone();
            let mut draw =
                Draw { samples: means.samples, random: &mut self.random, together: round % 2 == 1 };
            let value = draw.value(&arguments[at].parameter, source, &arguments[..at], None);
            let Some(value) = value.filter(|it| tried.insert(text::of_value(it))) else { continue };
            (arguments[at].source, arguments[at].values) = (source.clone(), vec![value]);
            if self.attempt(form, arguments, means).await?.is_some() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// By names alone, where no call is executed or none has worked.
    fn guess(&self, form: usize, samples: &Samples) -> Vec<Vec<(Source, f64)>> {
        let makes = name_words(&self.tool.name)
            .iter()
            .any(|it| ["create", "new", "insert", "write", "make"].contains(&&**it));
        let of = |(parameter, _): &(Parameter, bool)| {
            let is_a_name =
                parameter.is_named(&["id", "name", "path", "file", "source", "from", "to", "key"]);
            let suits = |(source, fit): &(Source, f64)| match source {
                Source::Data(kind) if makes => {
                    parameter.is_named(&["id", "from", "to"])
                        && *fit >= SAME_NAME
                        && samples.refers(kind)
                }
                Source::Data(_) => self.how == Use::Arguments && is_a_name && *fit > 2.0,
                Source::Stated => {
                    self.how == Use::Arguments || parameter.is_closed() || !parameter.is_text()
                }
                _ => true,
            };
            vec![
                sources(parameter, self.tool, samples)
                    .into_iter()
                    .find(suits)
                    .unwrap_or((Source::New, 1.0)),
            ]
        };
        self.forms[form].parameters.iter().map(of).collect()
    }
}
