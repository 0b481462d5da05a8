//! The gate never passes by measuring nothing, and errors count only where they could matter.

use super::*;

#[test]
fn no_rule_is_bad_input() {
    alone(row("P"), "").exits(2).says("there is no rule to apply");
}

#[test]
fn nothing_shared_is_bad_input_even_when_another_rule_holds() {
    let other_model = row("P P").with("/models/0/name", "big").with("/models/0/label", "big");
    gate(&[other_model], &[row("P P")], "--min-pass-rate 1").exits(2).says("s / big / hardened");
    gate(&[row("P P").only(0..1)], &[row("P -").only(1..2)], "").exits(2).says("share no case");
}

#[test]
fn one_row_that_shares_no_case_is_not_measured() {
    let side = |kept| [row("P P"), row("P P").variant("b").only(kept)];
    gate(&side(0..1), &side(1..2), "").exits(3).says("s / tiny / b shares no case");
}

#[test]
fn a_baseline_row_that_the_run_lacks_is_not_measured() {
    let old = [row("P P"), row("P P").variant("b")];
    gate(&old, &[row("P P")], "").exits(3).says("the run lacks s / tiny / b");
    gate(&old, &[row("F F")], "").exits(3).says("FAILED max-drop");
}

#[test]
fn an_unfinished_run_on_either_side_is_not_measured() {
    compare("P P", "P -", "").exits(3).says("new0.jsonl is unfinished: 1 of 2 trials");
    compare("P -", "P P", "").exits(3).says("in the baseline, old0.jsonl is unfinished");
    compare("P P", "- -", "").exits(3);
    alone(row("F - -"), "--min-pass-rate 0.5").exits(3).says("not measured min-pass-rate");
}

#[test]
fn a_missing_shard_on_either_side_is_not_measured_and_removes_no_case() {
    let half = || [row("P P").only(0..1).shard(1, 2)];
    for ran in [gate(&[row("P P")], &half(), ""), gate(&half(), &[row("P P")], "")] {
        assert!(!ran.exits(3).says("shard 2/2 is missing").stdout.contains("Added and removed"));
    }
}

#[test]
fn a_loss_that_too_few_trials_cannot_prove_is_not_measured() {
    let sampled = |old, new| gate(&[row(old).sampled()], &[row(new).sampled()], "");
    for (old, new) in [("P*4", "F*4"), ("P*6", "F*5 P"), ("P*5", "F*2 P*3"), ("P", "F")] {
        sampled(old, new).exits(3).says("too few trials to tell a loss from chance");
    }
    sampled("P*6", "F*6").exits(1);
    sampled("P*4", "F P*3").exits(0);
    compare("P F F", "F F F", "").exits(3);
}

#[test]
fn errors_that_cannot_change_the_verdict_do_not_matter() {
    compare("P*20", "E P*19", "").exits(0);
    compare("E P*19", "F P*19", "").exits(0);
    compare("F*5 P*5", "E*5 P*5", "").exits(0);
    alone(row("E P*9"), "--min-pass-rate 0.9").exits(0);
}

#[test]
fn errors_that_could_change_the_verdict_are_not_measured() {
    compare("P*20", "E*2 P*18", "").exits(3).says("2 in the run, 0 in the baseline");
    compare("E*2 P*18", "F*2 P*18", "").exits(3).says("c0: error: in the baseline: no reply");
    compare("E*2 P*18", "E*2 P*18", "").exits(3);
    compare("F*2 P*18", "E*2 F*2 P*16", "").exits(3);
    alone(row("E P*8 F"), "--min-pass-rate 0.85").exits(3).says("between 80% and 90%");
    gate(&[row("PPPPP*4").sampled()], &[row("EEEFF PPPPP*3").sampled()], "").exits(3);
}

#[test]
fn a_failure_that_holds_whatever_the_errors_were_fails() {
    compare("P*20", "E*5 F*2 P*13", "").exits(1);
    alone(row("E F P"), "--min-pass-rate 0.7").exits(1);
    gate(&[], &[row("E E"), row("F F").variant("b")], "--min-pass-rate 0.5").exits(1);
}

#[test]
fn nothing_but_errors_never_passes() {
    alone(row("E E"), "--min-pass-rate 0").exits(3).says("No case was measured");
    compare("F F", "E E", "").exits(3).says("No case was measured in both runs");
}

#[test]
fn one_file_on_both_sides_is_refused_and_so_is_a_copy() {
    let project = Project::new();
    row("P").save(&project, "run");
    std::os::unix::fs::symlink("run", project.path("link")).unwrap();
    project.run("gate run --baseline ./link").exits(2).says("both the run and the baseline");
    project.write("copy", project.read("run"));
    project.run("gate run --baseline copy").exits(2).says("or a copy of it");
}

#[test]
fn a_baseline_that_cannot_be_read_is_bad_input() {
    let project = Project::new();
    row("P").save(&project, "run");
    project.run("gate run --baseline 'old/*.jsonl'").exits(2).says("cannot read the run old/*");
    project.write("empty", "").run("gate run --baseline empty").exits(2).says("is empty");
}
