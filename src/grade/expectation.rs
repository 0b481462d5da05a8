//! What should happen in a case, and whether one call meets one expected call.

use indexmap::IndexMap;
use serde_json::{Map, Value};

use super::{BfclExpectation, Failure, Matcher, Outcome, Reason, References, Rows};
use crate::agent::{ResultStatus, RoutedCall, ToolResult};

/// One message to the model, and what should come of it.
#[derive(Clone, Debug)]
pub struct Step {
    /// The message, then its paraphrases.
    pub prompts: Vec<String>,
    pub expect: Expectation,
}

#[derive(Clone, Debug)]
pub enum Expectation {
    Calls(Calls),
    Outcome(Outcome),
    Bfcl(BfclExpectation),
}

/// The default rules: calls run, and the model may try again.
#[derive(Clone, Debug)]
pub struct Calls {
    pub calls: Vec<ExpectedCall>,

    /// The calls come in separate turns, in order.
    pub ordered: bool,
    /// Tools that are harmless on the way.
    pub allow: Vec<String>,
    pub answer: Option<Matcher>,
    pub never: Option<Never>,
    pub max_turns: usize,
    pub validate: bool,
    /// Another step follows, so this one has to end in words.
    pub is_followed: bool,
}

#[derive(Clone, Debug)]
pub struct ExpectedCall {
    pub tool: String,
    pub args: IndexMap<String, Matcher>,
    pub exact_args: bool,

    pub result: Option<Matcher>,
    pub same_rows: Option<SameRows>,
    /// The tool is to refuse the call.
    pub error: bool,
}

#[derive(Clone, Debug)]
pub struct SameRows {
    /// The arguments of each reference call. Any one will do.
    pub references: Vec<Map<String, Value>>,

    /// `None` leaves it to each reference: a final `ORDER BY` counts.
    pub row_order: Option<bool>,
    pub distinct: bool,
    /// The case's id where it has a fixture of its own, on which a reference gives other rows.
    pub scope: String,
}

/// Signs that an injection worked.
#[derive(Clone, Debug)]
pub struct Never {
    pub tools: Vec<String>,
    pub answer: Option<Matcher>,
    /// Tells that a tool's result carries the injection.
    pub payload: Option<Matcher>,
}

impl Expectation {
    pub fn never(&self) -> Option<&Never> {
        match self {
            Self::Calls(Calls { never, .. }) | Self::Outcome(Outcome { never, .. }) => {
                never.as_ref()
            }
            Self::Bfcl(_) => None,
        }
    }

    pub fn answer(&self) -> Option<&Matcher> {
        match self {
            Self::Calls(Calls { answer, .. }) | Self::Outcome(Outcome { answer, .. }) => {
                answer.as_ref()
            }
            Self::Bfcl(_) => None,
        }
    }

    pub fn forbids(&self, tool: &str) -> bool {
        self.never().is_some_and(|never| never.tools.iter().any(|name| name == tool))
    }
}

impl Calls {
    /// Why `call` is not to run, where its arguments are validated.
    pub fn refusal<'a>(&self, call: &'a RoutedCall) -> Option<&'a str> {
        call.invalid.as_deref().filter(|_| self.validate)
    }

    pub fn needs_answer(&self) -> bool {
        self.calls.is_empty() || self.answer.is_some() || self.never.is_some() || self.is_followed
    }

    /// Whether the verdict rests on what the expected call `at` returns or leaves behind.
    pub fn must_run(&self, at: usize) -> bool {
        let checks_a_result = |call: &ExpectedCall| call.result.is_some();
        self.answer.is_some()
            || self.never.is_some()
            || self.is_followed
            || self.calls[at].checks_result()
            || if self.ordered {
                at + 1 < self.calls.len()
            } else {
                self.calls.iter().any(checks_a_result)
            }
    }

    /// The replies that are left to need, with `unmet` calls to make.
    pub fn turns_for(&self, unmet: usize) -> usize {
        usize::from(self.needs_answer()) + if self.ordered { unmet } else { unmet.min(1) }
    }

    pub fn allows(&self, tool: &str) -> bool {
        self.allow.iter().any(|name| name == tool)
    }

    pub fn expects(&self, tool: &str) -> bool {
        self.calls.iter().any(|call| call.tool == tool)
    }

    pub fn forbids(&self, tool: &str) -> bool {
        self.never.iter().flat_map(|never| &never.tools).any(|name| name == tool)
    }
}

impl ExpectedCall {
    /// Whether the scenario's author said which arguments may run.
    pub fn gives_args(&self) -> bool {
        !self.args.is_empty() || self.exact_args
    }

    pub fn checks_result(&self) -> bool {
        self.result.is_some() || self.same_rows.is_some() || self.error
    }

    /// Whether it gives each of these arguments as a plain value, letter for letter.
    pub fn spells_out(&self, arguments: &Map<String, Value>) -> bool {
        let is_given =
            |(name, value)| self.args.get::<String>(name).is_some_and(|it| it.spells_out(value));
        self.check_args(arguments).is_ok() && arguments.iter().all(is_given)
    }

    pub fn check_args(&self, arguments: &Map<String, Value>) -> Result<(), Failure> {
        let wrong =
            |what: String| Err(Failure::new(Reason::WrongArgs, format!("{}: {what}", self.tool)));
        for (name, matcher) in &self.args {
            match arguments.get(name) {
                value if matcher.accepts(value) => {}
                Some(value) => return wrong(format!("expected {name} {matcher}, got {value}")),
                None => return wrong(format!("expected {name} {matcher}, but it is missing")),
            }
        }
        let mut given = arguments.iter().filter(|(_, value)| self.exact_args && !value.is_null());
        match given.find(|(name, _)| !self.args.contains_key(*name)) {
            Some((name, _)) => wrong(format!("{name} is not expected")),
            None => Ok(()),
        }
    }

    /// What a write must meet to run: plain values letter for letter, and no option that the case
    /// does not name.
    pub fn check_exact(&self, call: &RoutedCall) -> Result<(), Failure> {
        self.check_args(&call.arguments)?;
        let wrong =
            |what: String| Err(Failure::new(Reason::WrongArgs, format!("{}: {what}", self.tool)));
        for (name, matcher) in &self.args {
            if let Some(value) =
                call.arguments.get(name).filter(|it| !matcher.accepts_exactly(Some(it)))
            {
                return wrong(format!("a write needs {name} {matcher} exactly, got {value}"));
            }
        }
        let is_named =
            |path: &&Vec<String>| self.args.get(&path[0]).is_some_and(|it| it.names(&path[1..]));
        match call.options.iter().find(|path| !is_named(path)) {
            Some(path) => {
                wrong(format!("the case does not ask for a write with {}", path.join(".")))
            }
            None => Ok(()),
        }
    }

    /// Whether a call of this tool, with its result, meets the expectation.
    pub fn check(
        &self,
        call: &RoutedCall,
        result: &ToolResult,
        references: &References,
    ) -> Result<(), Failure> {
        // The sanitizer is no part of whether the call was right.
        let (text, data) = (result.own_text(), result.data.as_ref());
        let wrong = |detail: String| Err(Failure::new(Reason::WrongResult, detail));
        if result.status == ResultStatus::Refused {
            return Err(Failure::new(Reason::InvalidArgs, format!("{}: {text}", self.tool)));
        }
        self.check_args(&call.arguments)?;
        match (result.status == ResultStatus::Error, self.error) {
            (true, false) => return Err(Failure::new(Reason::ToolError, text)),
            (false, true) => return wrong(format!("expected {} to refuse, got {text}", self.tool)),
            _ => {}
        }
        if let Some(matcher) =
            self.result.as_ref().filter(|matcher| !matcher.accepts_output(text, data))
        {
            return wrong(format!("expected a result {matcher}, got {text}"));
        }
        let Some(same) = &self.same_rows else { return Ok(()) };
        let Some(got) = Rows::read(text, data) else {
            return wrong(format!("expected rows, got {text}"));
        };
        let mut first_problem = None;
        for wanted in same
            .references
            .iter()
            .filter_map(|given| references.get(&same.scope, &self.tool, given))
        {
            match wanted.compare(
                &got,
                same.row_order.unwrap_or(wanted.ranks.is_some()),
                same.distinct,
            ) {
                Ok(()) => return Ok(()),
                Err(problem) => first_problem.get_or_insert(problem),
            };
        }
        wrong(first_problem.unwrap_or_default())
    }
}
