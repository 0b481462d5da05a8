//! The words that tie a request to one tool and one option, and those that point to another.

use std::collections::HashSet;

use anyhow::Result;

use super::Parameter;
use super::attempts::{Attempts, Use, call_of};
use super::parameter::Parameters;
use super::search::Solution;
use crate::starter::purpose;
use crate::tools::Tool;
use crate::words::{name_words, stems};

type Stems = HashSet<String>;

/// Each says the same in a request.
const ALIKE: [&str; 13] = [
    "read content inside say print view",
    "info information metadata detail property",
    "log history",
    "start since after from starting",
    "end until before ending",
    "delete remove forget drop erase",
    "create add new make record save store note remember write",
    "edit change replace update modify swap",
    "move rename",
    "search find look match",
    "diff difference compare",
    "contain include have",
    "exclude except without skip ignore",
];

#[derive(Clone, Default)]
pub struct Cues {
    /// A request has a stem of each.
    needed: Vec<Stems>,
    misleading: Stems,
}

fn with_alike(mut own: Stems) -> Stems {
    let alike =
        Vec::from_iter(ALIKE.map(stems).into_iter().filter(|group| !group.is_disjoint(&own)));
    own.extend(alike.into_iter().flatten());
    own
}

fn vocabulary(tool: &Tool) -> Stems {
    stems(&format!("{} {}", tool.name, purpose(tool)))
}

impl Cues {
    pub fn are_met_by(&self, said: &Stems) -> bool {
        self.needed.iter().all(|cues| !cues.is_disjoint(said)) && self.misleading.is_disjoint(said)
    }

    /// A request has a word of each of `things`, one like `verbs` if there are any, and none like
    /// `other_verbs`.
    pub fn naming(things: &[&str], verbs: &str, other_verbs: &str) -> Self {
        let needed = things.iter().map(|it| stems(it)).chain([with_alike(stems(verbs))]);
        let misleading = &with_alike(stems(other_verbs)) - &stems(&things.join(" "));
        Self { needed: needed.filter(|it| !it.is_empty()).collect(), misleading }
    }

    pub async fn of(tool: &Tool, solution: &Solution, attempts: &mut Attempts<'_>) -> Result<Self> {
        let (name, own) = (stems(&tool.name), vocabulary(tool));
        let known =
            with_alike(stems(&format!("{} {} {}", tool.name, tool.description, tool.schema)));
        let mut cues = Self::default();
        // A word of every tool's name, such as the server's, says nothing.
        let common = attempts
            .tools()
            .map(|it| stems(&it.name))
            .reduce(|a, b| &a & &b)
            .filter(|it| *it != name)
            .unwrap_or_default();
        for other in
            attempts.tools().filter(|other| other.name != tool.name && !other.is_harmless())
        {
            let first = |text: &str| {
                name_words(text)
                    .into_iter()
                    .map(|word| stems(&word))
                    .find(|it| !it.is_subset(&common))
            };
            let verbs = Stems::from_iter(
                [first(&other.name), first(&other.description)].into_iter().flatten().flatten(),
            );
            cues.misleading.extend(&verbs - &known);
        }
        if !tool.is_harmless() {
            let removes = stems(ALIKE[5]);
            cues.needed.push(if name.is_disjoint(&removes) {
                with_alike(&own - &common)
            } else {
                removes
            });
        }
        cues.add_options(tool, solution);

        // A rival takes the same arguments, and does not return all that the solution does.
        let Some(result) = solution.worked.result.as_ref().filter(|_| !solution.worked.writes)
        else {
            return Ok(cues);
        };
        for rival in
            attempts.tools_for(Use::Question).into_iter().filter(|rival| rival.name != tool.name)
        {
            let takes_them = rival
                .arguments()
                .is_some_and(|known| solution.call.args.keys().all(|it| known.contains_key(it)));
            let other = if takes_them {
                attempts.call(&call_of(rival, solution.call.args.clone())).await?
            } else {
                None
            };
            let other = other.filter(|other| attempts.tells_something(other));
            if other.is_none_or(|other| {
                attempts.items(result).missing_from(&attempts.items(&other)).is_none()
            }) {
                continue;
            }
            let other_name = stems(&rival.name);
            if !name.is_subset(&other_name) {
                cues.needed.push(with_alike(&(&own - &vocabulary(rival)) | &(&name - &other_name)));
            }
            if !(&name - &common).is_disjoint(&other_name) {
                cues.misleading.extend(&(&other_name - &known) - &stems("get list"));
            }
        }
        Ok(cues)
    }

    /// A request names its option, unless the value speaks for itself and no other option takes it.
    fn add_options(&mut self, tool: &Tool, solution: &Solution) {
        let said = |it: &Parameter| stems(&format!("{} {}", it.name, it.description()));
        for argument in solution.arguments.iter().filter(|it| it.is_optional) {
            let (own, name) = (&argument.parameter, stems(&argument.parameter.name));
            let options = Parameters::of(tool).options.into_iter().flatten();
            let others = Vec::from_iter(options.filter(|other| {
                other.name != own.name && other.accept(&argument.values[0]).is_some()
            }));
            if others.is_empty()
                && !own.is_closed()
                && !own.is_named(&["count", "limit", "max", "base"])
            {
                self.needed.extend(
                    name_words(&own.name)
                        .first()
                        .map(|word| with_alike(stems(word)))
                        .filter(|it| !it.is_empty()),
                );
            }
            for other in others {
                let (theirs, not) = (stems(&other.name), stems("not"));
                self.needed.push(with_alike(&(&said(own) - &said(&other)) | &(&name - &theirs)));
                if name.is_subset(&theirs) || theirs.is_subset(&name) {
                    self.needed.pop();
                    self.needed.extend(name.iter().map(|stem| with_alike([stem.clone()].into())));
                    self.misleading.extend(&(&theirs - &name) & &not);
                }
            }
        }
    }
}
