//! The rules that need no baseline, and `--variant`.

use super::*;

#[test]
fn a_pass_rate_at_the_minimum_passes() {
    alone(row("PPPPPPPFFF*3"), "--min-pass-rate 0.7").exits(0);
    alone(row("P*7 F*3"), "--min-pass-rate 70%").exits(0);
    alone(row("P*7 F*3"), "--min-pass-rate 0.71").exits(1).says("c7: no_call: it only talked");
}

#[test]
fn a_limit_that_makes_no_sense_is_refused() {
    alone(row("P"), "--min-pass-rate 80").exits(2).says("for 80 percent write 0.8 or 80%");
    for bad in ["NaN", "inf", "-0.1", "101%", "0,8", "''"] {
        alone(row("P"), &format!("--min-pass-rate {bad}")).exits(2).says("from 0 to 1");
        compare("P", "P", &format!("--max-drop {bad}")).exits(2).says("from 0 to 1");
    }
    alone(row("P"), "--max-p95 2000").exits(2).says("with its unit");
    alone(row("P"), "--min-pass-rate 1 --max-drop 0.1").exits(2).says("--baseline");
}

#[test]
fn a_required_case_is_a_rule_and_fails_on_any_trial() {
    let required = |cases| row(cases).case(0, "required", true);
    alone(required("PPP FFF"), "").exits(0);
    alone(required("PFP PPP"), "").exits(1).says("c0 (2/3 passed): no_call");
    alone(required("EFP PPP"), "").exits(1);
    alone(required("PEP PPP"), "").exits(3).says("c0: error: no reply within 1m");
    gate(&[required("F P")], &[required("F P")], "").exits(1);
}

#[test]
fn a_case_is_named_with_its_most_frequent_reason() {
    let run = row("FFF").trial(1, "/reason", "wrong_args").trial(2, "/reason", "wrong_args");
    alone(run, "--min-pass-rate 1").exits(1).says("c0 (0/3 passed): wrong_args");
}

#[test]
fn p95_is_the_nearest_rank_and_may_equal_the_limit() {
    let one_slow = || row("P*20").trial(0, "/usage/latency_ms", 1500.2);
    alone(one_slow(), "--max-p95 100ms").exits(0);
    let two_slow = one_slow().trial(1, "/usage/latency_ms", 1500.2);
    alone(two_slow, "--max-p95 1.5s").exits(1).says("is 1501 ms; it may be at most 1500 ms");
}

#[test]
fn timeouts_that_could_push_p95_over_measure_nothing() {
    alone(row("E P*19"), "--max-p95 1s").exits(0);
    alone(row("E*2 P*18"), "--max-p95 1s").exits(3).says("2 trials got no reply");
    alone(row("E*2 P*18"), "--max-p95 50ms").exits(1);
    alone(row("E E"), "--max-p95 1s").exits(3).says("is not known");
}

#[test]
fn the_times_of_an_earlier_run_decide_nothing() {
    let reused = |cases| row(cases).trial(0, "/usage/reused", 1);
    for limit in ["--max-p95 1s", "--max-p95 1ms"] {
        alone(reused("P"), limit).exits(3).says("1 trial had the time of an earlier run");
        alone(row("P P").with("/replay", true), limit).exits(3).says("2 trials had the time");
    }
    alone(reused("P*20"), "--max-p95 1s").exits(0);
    alone(reused("P P"), "--max-p95 1ms").exits(1).says("is 100 ms or more");
}

#[test]
fn a_time_under_load_is_the_most_that_a_reply_took() {
    let loaded = || row("P P").with("/settings/jobs", 8);
    alone(loaded(), "--max-p95 1s").exits(0).says("is 100 ms or less");
    alone(loaded(), "--max-p95 50ms").exits(3).says("run without --jobs");
}

#[test]
fn variant_limits_every_rule_and_the_rows_that_are_demanded() {
    let naive = row("F F").variant("naive").case(0, "required", true);
    let old = [row("P P"), row("P P").variant("naive"), row("P P").variant("retired")];
    let new = [row("P P"), naive.trial(0, "/usage/latency_ms", 9000)];
    let rules = "--min-pass-rate 1 --max-p95 1s";
    gate(&old, &new, &format!("{rules} --variant hardened")).exits(0);
    gate(&old, &new, &format!("{rules} --variant hardened --variant naive")).exits(1);
    gate(&old, &new, "--variant hardened --variant retired").exits(3);
    gate(&old, &new, "--variant retired").exits(2).says("share no case");
    gate(&old, &new, "--variant hardened --variant naiv").exits(2).says("did you mean `naive`?");
    gate(&[], &new, "--variant hardened").exits(2).says("no rule");
}
