//! JUnit XML: a suite for each scenario, model and variant, and a test for each case.

use std::io::Write;
use std::time::Duration;

use anyhow::Result;
use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};

use super::Summary;
use super::summary::{Outcome, Score, TrialLine, Trials};
use crate::record::CaseTrials;
use crate::stats::tally;
use crate::text;

/// The columns of a detail that a message keeps.
const MESSAGE: usize = 500;

pub fn write(summary: &Summary<'_>, out: &mut dyn Write) -> Result<()> {
    let mut report = Report::new(if summary.replay { "callgauge (replay)" } else { "callgauge" });
    if !summary.gaps.is_empty() {
        let mut status = TestCaseStatus::non_success(NonSuccessKind::Error);
        status.set_message(safe(&summary.gaps.join("; ")));
        let mut suite = TestSuite::new("run");
        suite.add_test_case(TestCase::new("the run is whole", status));
        report.add_test_suite(suite);
    }
    report.add_test_suites(summary.results.iter().map(suite));
    Ok(report.serialize(out)?)
}

/// XML cannot hold most control characters, even escaped.
fn safe(text: &str) -> String {
    text::line(text, usize::MAX)
}

fn suite(score: &Score<'_>) -> TestSuite {
    let name = safe(&score.row.name());
    let mut suite = TestSuite::new(&name);
    suite.add_property(("backend", &*safe(&score.row.model.backend_version)));
    if let Some(rate) = score.pass_rate {
        suite.add_property(("pass_rate", &*rate.to_string()));
    }
    if let Some([low, high]) = score.pass_rate_range.filter(|_| score.errors > 0) {
        suite.add_property(("pass_rate_low", &*low.to_string()));
        suite.add_property(("pass_rate_high", &*high.to_string()));
    }
    suite.test_cases.reserve_exact(score.planned_cases);
    for case in Trials::by_id(score.row) {
        let mut test = TestCase::new(safe(&case.case.id), status(case));
        let latencies = case.trials.iter().filter_map(|entry| entry.latency());
        test.set_classname(&name)
            .set_time(latencies.fold(Duration::ZERO, Duration::saturating_add));
        suite.add_test_case(test);
    }
    suite
}

/// A case fails if any of its trials did.
fn status(case: &CaseTrials<'_>) -> TestCaseStatus {
    let worst =
        case.trials.iter().map(|entry| TrialLine::of(entry.trial)).min_by_key(|t| t.outcome);
    let Some(worst) = worst else {
        let mut status = TestCaseStatus::skipped();
        status.set_message("the run ended before this case");
        return status;
    };
    let tally = tally(&case.trials);
    let (kind, trials) = match worst.outcome {
        Outcome::Pass => return TestCaseStatus::success(),
        Outcome::Fail => (NonSuccessKind::Failure, tally.failed),
        Outcome::Error => (NonSuccessKind::Error, tally.errors),
    };
    let mut status = TestCaseStatus::non_success(kind);
    let mut message = text::line(worst.detail.unwrap_or_default(), MESSAGE);
    if case.trials.len() > 1 {
        message = format!("{trials} of {} trials, the first: {message}", case.trials.len());
    }
    status.set_message(message);
    if let Some(reason) = worst.reason {
        status.set_type(reason.to_string());
    }
    status
}
