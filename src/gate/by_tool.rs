//! Decides from tallies alone which tools were wrecked, whatever the others gained.

use statrs::function::beta::beta_reg;

use super::Status;
use super::decide::{ALPHA, AT_BEST, AT_WORST, SharedCases, TOLERANCE, counted};
use super::permutation::{CaseTallies, p_value};

/// Up to this many tools, a loss at temperature 0 is taken at face value. Among more, the flips that
/// any edit causes would often meet on one tool.
const FEW_TOOLS: usize = 12;
/// A sampled tool that lost three passes in four does not pass with an adjusted p-value up to this.
/// With one trial a case, five cases can never give a smaller one than [`ALPHA`].
const DOUBT: f64 = 0.125;
/// Any edit may flip this many of a tool's cases.
const FLIPS: f64 = 2.0;

/// The cases that expect one tool.
pub struct ToolCases {
    /// Places in [`SharedCases::cases`].
    pub cases: Vec<usize>,
    /// Its description or its schema changed.
    pub changed: bool,
}

/// A tool's passes, in cases: one that passed half of its trials counts half.
#[derive(Clone, Copy, Default)]
pub struct Passes {
    pub before: f64,
    pub after: f64,
    /// The cases whose share fell.
    lost: usize,
    /// What they lost together.
    fall: f64,
}

impl Passes {
    pub fn of(cases: &[CaseTallies]) -> Self {
        let mut all = Self::default();
        for (before, after) in cases.iter().filter_map(|it| it.before.share().zip(it.after.share()))
        {
            all.before += before;
            all.after += after;
            all.lost += usize::from(after < before);
            all.fall += (before - after).max(0.0);
        }
        all
    }

    pub fn is_halved(self) -> bool {
        self.lost >= 2 && self.after <= self.before / 2.0 + TOLERANCE
    }
}

impl SharedCases {
    pub fn of_tool(&self, tool: &ToolCases) -> Vec<CaseTallies> {
        tool.cases.iter().map(|&at| self.cases[at]).collect()
    }

    /// Whether a tool was halved, or lost what would fail the row if no other tool had gained.
    pub fn looks_wrecked(&self, cases: &[CaseTallies]) -> bool {
        let passes = Passes::of(cases);
        let lost_over = |limit: f64| passes.before - passes.after > limit + TOLERANCE;
        let own_limit = self.max_drop.map_or(0.0, |rate| rate * cases.len() as f64);
        (passes.is_halved() && lost_over(own_limit))
            || lost_over(FLIPS.max(self.allowed() * self.cases.len() as f64))
    }

    /// How often a pass was lost on the tools that stand.
    fn flip_rate(&self) -> f64 {
        let tools = self.tools.iter().map(|tool| self.of_tool(tool));
        let standing = tools.filter(|cases| !self.looks_wrecked(&counted(cases, AT_WORST)));
        let all = Passes::of(&counted(&standing.flatten().collect::<Vec<_>>(), AT_BEST));
        if all.before > 0.0 { all.fall / all.before } else { 0.0 }
    }

    /// `among` is how many tools had the same chance to look wrecked.
    fn tool_status(&self, cases: &[CaseTallies], among: usize, flip_rate: f64) -> Status {
        if !self.looks_wrecked(cases) {
            return Status::Passed;
        }
        let Passes { before, after, .. } = Passes::of(cases);
        let chance = match among {
            _ if self.sampled => p_value(cases),
            ..=FEW_TOOLS => 0.0,
            // The binomial chance of losing as many.
            _ => beta_reg(before - after, after + 1.0, flip_rate),
        };
        let p = chance * among as f64;
        let is_grave = self.sampled && after <= before / 4.0 + TOLERANCE;
        Status::of(p < ALPHA - TOLERANCE, is_grave && p < DOUBT + TOLERANCE)
    }

    /// One status for each tool. The tools that changed are a family of their own, so that a large
    /// server does not hide the one tool that was edited. `tests` counts the sampled rows.
    pub fn decide_tools(&self, tests: usize) -> Vec<Status> {
        let open = || self.tools.iter().filter(|tool| tool.cases.len() > 1);
        let (all, changed) = (open().count(), open().filter(|tool| tool.changed).count());
        let (flip_rate, rows) = (self.flip_rate(), if self.sampled { tests } else { 1 });
        let decide = |tool: &ToolCases| {
            let (cases, among) =
                (self.of_tool(tool), rows * if tool.changed { changed } else { all });
            let [best, worst] = [AT_BEST, AT_WORST]
                .map(|errors| self.tool_status(&counted(&cases, errors), among, flip_rate));
            Status::between(best, worst)
        };
        self.tools.iter().map(decide).collect()
    }

    /// Whether an edit that cost the tool all of its passes would keep the gate from passing.
    pub fn guards(&self, tool: &ToolCases, tests: usize) -> bool {
        let wrecked = Vec::from_iter(self.of_tool(tool).into_iter().map(CaseTallies::all_lost));
        self.tool_status(&wrecked, if self.sampled { tests } else { 1 }, 0.0) != Status::Passed
    }
}
