//! The kinds of values in a server's data, and which parameters each suits.

use std::collections::HashSet;

use super::Parameter;
use crate::text;
use crate::tools::Tool;
use crate::words::stems;

/// What the values of a pool are.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Kind {
    Files,
    Folders,
    Globs,
    /// Paths and names in the system prompt and in the servers' entries.
    Given,
    Words,
    Dates,
    Ids,
    /// The lines of a tool's results.
    Lines(String),
    /// Of a field or a label, with the list or the tool that it stands in.
    Field {
        name: String,
        owner: String,
    },
}

impl Kind {
    /// What a parameter for these would be called, and what they belong to.
    pub fn names(&self) -> (&str, &str) {
        match self {
            Self::Files => ("path file filename source", ""),
            Self::Folders => {
                ("path directory folder dir source root repo repository project workspace cwd", "")
            }
            Self::Globs => ("glob pattern", ""),
            Self::Given => ("path root repo repository project workspace", ""),
            Self::Words => ("query search keyword term filter", ""),
            Self::Dates => ("date timestamp since until", ""),
            Self::Ids => ("id uuid sha hash revision commit", ""),
            Self::Lines(tool) => ("", tool),
            Self::Field { name, owner } => (name, owner),
        }
    }

    /// How well its name suits a parameter: 0 not at all, and from 4 on by the parameter's own name.
    pub fn fit(&self, parameter: &Parameter, tool: &Tool) -> f64 {
        let (name, owner) = self.names();
        let (name, owner, own) = (stems(name), stems(owner), stems(&parameter.name));
        let meets = |a: &HashSet<String>, b: &HashSet<String>| f64::from(!a.is_disjoint(b));
        let share = own.intersection(&name).count() as f64 / own.len().max(1) as f64;
        let around = stems(&format!(
            "{} {} {}",
            tool.name,
            parameter.owners(),
            text::line(&tool.description, 80)
        ));
        4.0 * share
            + 2.0 * f64::from(own == name)
            + 2.0 * meets(&own, &owner)
            + meets(&stems(parameter.description()), &name)
            + 0.3 * (meets(&around, &name) + around.intersection(&owner).count().min(2) as f64)
    }
}
