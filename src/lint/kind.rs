//! Every lint, with its name, level and fix. People write the names into files: never change one.

use std::fmt;
use std::str::FromStr;

use clap::ValueEnum;
use serde::Serialize;

use crate::text;

/// In the order of the output, within a level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub enum Lint {
    MissingDescription,
    ShortDescription,
    UntypedParameter,
    UndescribedParameter,
    NoRequired,
    NoExample,
    NoLimits,
    AndInName,
    OverlappingTools,
    UnanchoredPattern,
    NearDuplicateCases,
    AnswerInDescription,
    UncoveredTool,
    UnseenInstructions,
    /// Such a case is refused. Scenarios may still name it under `lint`.
    #[value(hide = true)]
    ImpossibleCase,
    DroppedConstraint,
    TightContext,
    ContextOverflow,
    BrokenTemplate,
    SolutionFails,
    UnobservedWrite,
    EmptyResult,
    UnstableState,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Level {
    Warning,
    Error,
}

impl Lint {
    pub fn names() -> Vec<String> {
        Self::value_variants()
            .iter()
            .filter(|lint| **lint != Self::ImpossibleCase)
            .map(Self::to_string)
            .collect()
    }

    pub fn level(self) -> Level {
        match self {
            Self::ContextOverflow | Self::BrokenTemplate => Level::Error,
            _ if self.is_refused() => Level::Error,
            _ => Level::Warning,
        }
    }

    /// `run` refuses such a task, so it cannot be allowed.
    pub fn is_refused(self) -> bool {
        self >= Self::SolutionFails
    }

    pub fn fix(self) -> &'static str {
        match self {
            Self::MissingDescription | Self::ShortDescription => {
                "say what the tool does, on what data, and when to use it"
            }
            Self::UntypedParameter => "give each parameter a `type`",
            Self::UndescribedParameter => {
                "give each parameter a `description` with its meaning and form"
            }
            Self::NoRequired => "list what a call needs under `required`, or write `required: []`",
            Self::NoExample => "show a good call under `examples:`, or in the description",
            Self::NoLimits => "say what it does not do under `does_not:`, or in the description",
            Self::AndInName => "give each job a tool of its own",
            Self::OverlappingTools => {
                "hide or merge one of them, or say in each when to use the other"
            }
            Self::UnanchoredPattern => {
                "write ^(...)$; otherwise any text with a match inside it passes, and llama-server \
                 refuses the request"
            }
            Self::NearDuplicateCases => {
                "move a rewording to `paraphrases:`, or ask something else; alike cases make \
                 intervals too narrow"
            }
            Self::AnswerInDescription => {
                "change the example or the case, so that copying does not pass"
            }
            Self::UncoveredTool => "add a case that expects it, or hide it with `hidden: true`",
            Self::UnseenInstructions => {
                "give the variant `instructions: true`, as clients show them"
            }
            Self::ImpossibleCase => "",
            Self::DroppedConstraint => {
                "say it in the parameter's `description` too, in a variant of its own to see \
                 what that is worth"
            }
            Self::TightContext | Self::ContextOverflow => {
                "raise --context or the server's own limit, or show fewer or shorter tools"
            }
            Self::SolutionFails => "correct the solution, or give the fixture what it needs",
            Self::UnobservedWrite => {
                "add a probe under `observe` that sees the write, tighten `expect.state`, or list a tool that only reads under its server's `read_only`"
            }
            Self::EmptyResult => {
                "ask for something that is there, or check the answer with `expect.answer`"
            }
            Self::UnstableState => {
                "mask times and ids with `ignore`, leave files out with a probe's `except`, have `reset` undo the write, or do as the message says"
            }
            Self::BrokenTemplate => {
                "mend the model's template, or pull the model again; in a Modelfile, write \
                 {{ range .Tools }}{{ json . }}{{ end }}"
            }
        }
    }
}

impl fmt::Display for Lint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

impl FromStr for Lint {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        <Self as ValueEnum>::from_str(name, false).map_err(|_| {
            let names = Self::names();
            let hint = text::suggest(name, names.iter().map(String::as_str));
            format!("there is no lint `{name}`; {hint}")
        })
    }
}
