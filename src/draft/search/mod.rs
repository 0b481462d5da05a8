//! Finds calls of one tool that work and end differently. Start from [`Search::next`].
//!
//! It first draws values until one call works, and then changes one at a time, to learn where each
//! may come from. A write that takes nonsense there wants a new value, which the writer suggests.

mod learn;

use std::collections::HashSet;

use anyhow::Result;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::attempts::{Attempts, Use, Worked};
use super::parameter::Parameters;
use super::samples::Samples;
use super::values::{self, Argument, Draw, Random, Source, is_root, sources};
use super::{Parameter, Writer};
use crate::grade::SolutionCall;
use crate::hash;
use crate::tools::Tool;
use crate::words::name_words;

/// Draws for a first call that works, and in a row for another.
const DRAWS: usize = 120;
const MOST_CRASHES: usize = 2;
/// Calls with suggested values that may fail in a row.
const MOST_WASTED: usize = 8;
/// From this fit on, a pool has a word of the parameter's name or description.
const RELATED: f64 = 1.0;

#[derive(Clone)]
pub struct Solution {
    pub call: SolutionCall,
    pub arguments: Vec<Argument>,
    pub worked: Worked,
    pub how: Use,
}

/// The required parameters, alone or with those of one option.
struct Form {
    parameters: Vec<(Parameter, bool)>,
    /// For each, where its values come from; `None` until that is learnt.
    sources: Option<Vec<Vec<(Source, f64)>>>,
    relative: bool,
    /// No call has shown that its sources work.
    is_guessed: bool,
    /// No probe sees one of its arguments, so its cases expect them.
    is_unobserved: bool,
    is_spent: bool,
    found: usize,
    wasted: usize,
}

pub struct Search<'a> {
    pub tool: &'a Tool,
    pub how: Use,
    forms: Vec<Form>,
    random: Random,
    tried: HashSet<String>,
    outcomes: HashSet<String>,
    suggestions: usize,
    crashes: usize,
}

/// What a search works with. Without a writer, new values are nonsense.
pub struct Means<'m, 'a> {
    pub attempts: &'m mut Attempts<'a>,
    pub samples: &'m Samples,
    pub writer: Option<&'m Writer<'a>>,
}

impl<'a> Search<'a> {
    pub fn new(tool: &'a Tool, how: Use, seed: u64) -> Self {
        let Parameters { required, options } = Parameters::of(tool);
        let form = |option: Vec<Parameter>| Form {
            relative: required.iter().any(is_root),
            parameters: required
                .iter()
                .map(|it| (it.clone(), false))
                .chain(option.into_iter().map(|it| (it, true)))
                .collect(),
            sources: None,
            is_guessed: false,
            is_unobserved: false,
            is_spent: false,
            found: 0,
            wasted: 0,
        };
        Self {
            forms: std::iter::once(Vec::new()).chain(options).map(form).collect(),
            random: Random::seed_from_u64(hash::number(&(seed, &tool.name), u32::MAX).into()),
            tool,
            how,
            tried: HashSet::new(),
            outcomes: HashSet::new(),
            suggestions: 0,
            crashes: 0,
        }
    }

    /// `None` once there is no other.
    pub async fn next(&mut self, means: &mut Means<'_, '_>) -> Result<Option<Solution>> {
        // Two calls in three have no option, while there are such calls.
        let options = self.forms.len() - 1;
        let share = |(at, form): &(usize, &Form)| {
            if *at == 0 { form.found } else { (form.found + 1) * 2 * options }
        };
        while let Some((at, _)) =
            self.forms.iter().enumerate().filter(|(_, it)| !it.is_spent).min_by_key(share)
        {
            if self.forms[at].sources.is_none() {
                self.forms[at].sources = self.learn(at, means).await?;
            }
            if let Some(solution) = self.another(at, means).await? {
                self.forms[at].found += 1;
                return Ok(Some(solution));
            }
            self.forms[at].is_spent = true;
        }
        Ok(None)
    }

    /// One call that works, at the least cost.
    pub async fn any(&mut self, means: &mut Means<'_, '_>) -> Result<Option<Solution>> {
        for at in 0..self.forms.len() {
            if let Some(solution) = self.first(at, means).await? {
                return Ok(Some(solution));
            }
        }
        Ok(None)
    }

    async fn attempt(
        &mut self,
        form: usize,
        arguments: Vec<Argument>,
        means: &mut Means<'_, '_>,
    ) -> Result<Option<Solution>> {
        if self.crashes >= MOST_CRASHES {
            return Ok(None);
        }
        let (call, crashes) = (
            values::call(self.tool, &arguments, self.forms[form].relative),
            means.attempts.crashes,
        );
        let how = if self.forms[form].is_unobserved { Use::Arguments } else { self.how };
        let worked = means.attempts.attempt(&call, how).await?;
        self.crashes += means.attempts.crashes - crashes;
        Ok(worked.map(|worked| Solution { call, arguments, worked, how }))
    }

    fn draw(&mut self, form: usize, from: &[Source], samples: &Samples) -> Option<Vec<Argument>> {
        let together = self.random.random();
        let mut draw = Draw { samples, random: &mut self.random, together };
        let takes_several = name_words(&self.tool.name)
            .iter()
            .any(|it| ["multiple", "many", "batch", "bulk"].contains(&&**it));
        let mut all = Vec::new();
        for ((parameter, is_optional), source) in self.forms[form].parameters.iter().zip(from) {
            let value = draw.value(parameter, source, &all, None)?;
            let (parameter, source) = (parameter.clone(), source.clone());
            let is_a_list = parameter.is_listed() && matches!(source, Source::Data(_));
            all.push(Argument {
                parameter,
                source,
                is_optional: *is_optional,
                values: vec![value],
            });
            let last = all.len() - 1;
            if is_a_list && (takes_several || draw.random.random()) {
                let second = draw.value(&all[last].parameter, &all[last].source, &all, None);
                all[last].values.extend(if takes_several { Some(second?) } else { second });
            }
        }
        Some(all)
    }

    fn choose(&mut self, sources: &[Vec<(Source, f64)>]) -> Option<Vec<Source>> {
        let weight = |(_, fit): &(Source, f64)| (fit + 0.3).powi(2);
        sources
            .iter()
            .map(|all| Some(all.choose_weighted(&mut self.random, weight).ok()?.0.clone()))
            .collect()
    }

    /// A server may ignore or misread an option, so that takes only what suits it by name.
    fn candidates(&self, form: usize, samples: &Samples) -> Vec<Vec<(Source, f64)>> {
        let of = |(at, (parameter, is_optional)): (usize, &(Parameter, bool))| {
            if let Some(known) = self.learnt().get(at) {
                return known.clone();
            }
            let mut all = sources(parameter, self.tool, samples);
            all.retain(|(_, fit)| *fit >= RELATED || !*is_optional && parameter.is_text());
            if self.how == Use::Write && !parameter.is_closed() {
                all.push((Source::New, 3.0));
            }
            all
        };
        self.forms[form].parameters.iter().enumerate().map(of).collect()
    }

    async fn first(&mut self, form: usize, means: &mut Means<'_, '_>) -> Result<Option<Solution>> {
        let (candidates, mut tried) = (self.candidates(form, means.samples), HashSet::new());
        for round in 0..2 * DRAWS {
            self.forms[form].relative ^= round == DRAWS;
            let drawn =
                self.choose(&candidates).and_then(|from| self.draw(form, &from, means.samples));
            let relative = self.forms[form].relative;
            let Some(drawn) =
                drawn.filter(|it| tried.insert(values::call(self.tool, it, relative).args))
            else {
                continue;
            };
            if let Some(solution) = self.attempt(form, drawn, means).await? {
                return Ok(Some(solution));
            }
        }
        self.forms[form].relative ^= true;
        Ok(None)
    }

    /// Puts the writer's values in the place of nonsense. `None` where it has none that fits.
    async fn suggest(
        &mut self,
        mut arguments: Vec<Argument>,
        means: &Means<'_, '_>,
    ) -> Result<Option<Vec<Argument>>> {
        let Some(writer) = means.writer else { return Ok(Some(arguments)) };
        let new =
            Vec::from_iter((0..arguments.len()).filter(|at| arguments[*at].source == Source::New));
        for &at in &new {
            let is_known = |(other, _): &(usize, &Argument)| *other < at || !new.contains(other);
            let others = Vec::from_iter(
                arguments.iter().enumerate().filter(is_known).map(|it| it.1.clone()),
            );
            self.suggestions += 1;
            let parameter = &arguments[at].parameter;
            let suggested = match values::successor(parameter, &others, &mut self.random) {
                None => {
                    writer
                        .suggest(self.tool, parameter, &others, means.samples, self.suggestions)
                        .await?
                }
                next => next,
            };
            let mut draw =
                Draw { samples: means.samples, random: &mut self.random, together: false };
            let Some(value) =
                suggested.and_then(|it| draw.value(parameter, &Source::New, &others, Some(&it)))
            else {
                return Ok(None);
            };
            arguments[at].values = vec![value];
        }
        Ok(Some(arguments))
    }

    async fn another(
        &mut self,
        form: usize,
        means: &mut Means<'_, '_>,
    ) -> Result<Option<Solution>> {
        let Some(sources) = self.forms[form].sources.clone() else { return Ok(None) };
        for _ in 0..DRAWS {
            let Some(from) = self.choose(&sources) else { break };
            let Some(mut drawn) = self.draw(form, &from, means.samples) else { continue };
            if from.contains(&Source::New) {
                // A suggestion takes seconds, so first see whether the other values go together.
                let may_clash = from.iter().filter(|it| matches!(it, Source::Data(_))).count() > 1;
                if may_clash && self.attempt(form, drawn.clone(), means).await?.is_none() {
                    continue;
                }
                self.forms[form].wasted += 1;
                if self.forms[form].wasted > MOST_WASTED {
                    break;
                }
                let Some(suggested) = self.suggest(drawn, means).await? else { continue };
                drawn = suggested;
            }
            if !self.tried.insert(hash::hex(&values::call(self.tool, &drawn, false).args)) {
                continue;
            }
            let Some(solution) = self.attempt(form, drawn, means).await? else { continue };
            if !self.outcomes.contains(&solution.worked.outcome)
                && self.needs_all(form, &solution, means).await?
            {
                self.outcomes.insert(solution.worked.outcome.clone());
                self.forms[form].wasted = 0;
                return Ok(Some(solution));
            }
        }
        Ok(None)
    }

    /// Whether the call ends otherwise without its option.
    async fn needs_all(
        &mut self,
        form: usize,
        solution: &Solution,
        means: &mut Means<'_, '_>,
    ) -> Result<bool> {
        let is_default =
            |it: &Argument| it.is_optional && it.values[0] == it.parameter.schema["default"];
        if form == 0 || solution.arguments.iter().any(is_default) {
            return Ok(form == 0);
        }
        let required = solution.arguments.iter().filter(|it| !it.is_optional).cloned().collect();
        let without = self.attempt(form, required, means).await?;
        Ok(without.is_none_or(|without| without.worked.outcome != solution.worked.outcome))
    }
}
