//! The numbers of a report. Intervals and p-values are checked against SciPy's.

use serde_json::{Value, json};

use super::runs::{MODEL, cases, run_of, two_variants};
use crate::support::Project;

#[track_caller]
fn assert_near(value: &Value, expected: f64) {
    let value = value.as_f64().unwrap();
    assert!((value - expected).abs() <= 1e-6 * expected.abs(), "{value} is not {expected}");
}

#[test]
fn json_gives_rates_a_comparison_and_every_trial() {
    let naive = cases(&[("P", 6), ("F", 15)]);
    let report = two_variants(&naive, &cases(&[("P", 14), ("R", 3), ("F", 4)])).json();
    assert_eq!(report["format_version"], 1);
    let naive = &report["results"][0];
    let fields = ["scenario", "model", "variant", "cases", "passed", "failed", "errors"];
    assert_eq!(json!(fields.map(|f| &naive[f])), json!(["talks", MODEL, "naive", 21, 6, 15, 0]));
    assert_near(&naive["pass_rate"], 6.0 / 21.0);
    assert_near(&naive["interval"][0], 0.138_138_6);
    assert_near(&naive["interval"][1], 0.499_563_9);
    assert_eq!(naive["latency_ms"], json!({"p50": 1100.0, "p95": 2000.0}));
    assert_eq!(naive["tokens_per_second"], 40.0);
    assert_near(&report["results"][1]["first_try_rate"], 14.0 / 21.0);

    let change = &report["comparisons"][0];
    let fields = ["from", "to", "gained", "lost", "p_value", "p_adjusted", "verdict"];
    let expected = json!(["naive", "hardened", 11, 0, 0.0009765625, 0.0009765625, "better"]);
    assert_eq!(json!(fields.map(|field| &change[field])), expected);
    assert_near(&change["difference"], 11.0 / 21.0);

    assert_eq!(report["trials"].as_array().unwrap().len(), 42);
    let fields = ["case", "repeat", "outcome", "reason"];
    let trial = |at: usize| json!(fields.map(|field| report["trials"][at].get(field).unwrap()));
    assert_eq!(trial(0), json!(["case-00", 0, "pass", null]));
    assert_eq!(trial(6), json!(["case-06", 0, "fail", "tool_error"]));
}

#[test]
fn repeats_do_not_count_as_cases() {
    let once = two_variants("F F F P", "P P P P").json();
    let often = two_variants("FFFFF FFFFF FFFFF PPPPP", "PPPPP PPPPP PPPPP PPPPP").json();
    assert_eq!(often["results"][0]["interval"], once["results"][0]["interval"]);
    assert_eq!(often["comparisons"], once["comparisons"]);
    assert_eq!(often["comparisons"][0]["p_value"], 0.25);
}

#[test]
fn rates_are_means_over_cases_and_leave_errors_out() {
    let report = run_of(&[(MODEL, "a", "PPPP PRFF PEEE EEEE")]).json();
    let result = &report["results"][0];
    assert_near(&result["pass_rate"], (1.0 + 0.5 + 1.0) / 3.0);
    assert_near(&result["first_try_rate"], (1.0 + 0.25 + 1.0) / 3.0);
    assert_eq!(result["pass_k"], json!({"k": 4, "rate": 0.5, "range": [0.25, 0.75]}));
    assert_eq!([&result["cases"], &result["measured_cases"], &result["errors"]], [4, 3, 7]);
    assert_eq!(result["latency_ms"]["p95"], 300.0);
    assert_eq!(report["errors"][0]["trials"], 7);
}

#[test]
fn an_error_does_not_hide_a_failed_repeat_from_pass_k() {
    assert_eq!(run_of(&[(MODEL, "a", "PPP PFE PPE")]).json()["results"][0]["pass_k"]["rate"], 0.5);
}

#[test]
fn paraphrases_fold_into_their_case() {
    let mut run = run_of(&[(MODEL, "a", "PP FF")]);
    run.header["scenarios"][0]["cases"][0]["prompts"] = json!(2);
    let mut other = run_of(&[(MODEL, "a", "PF")]);
    other.trials("a").for_each(|trial| trial["paraphrase"] = json!(1));
    run.lines.extend(other.lines);
    let result = &run.json()["results"][0];
    assert_eq!([&result["pass_rate"], &result["pass_k"]["rate"]], [0.375, 0.25]);
}

#[test]
fn nothing_measured_is_null_and_never_zero() {
    let run = two_variants("P F", "E E");
    let report = run.json();
    for field in ["pass_rate", "interval", "first_try_rate", "tokens_per_second"] {
        assert_eq!(report["results"][1].get(field), Some(&Value::Null), "{field}");
    }
    assert_eq!(report["comparisons"][0]["difference"], Value::Null);
    run.report("table").says("is unclear: no case was measured under both");
}

#[test]
fn a_variant_cannot_win_by_timing_out() {
    let naive = cases(&[("F", 7), ("P", 4)]);
    let run = two_variants(&naive, &cases(&[("P", 7), ("E", 4)]));
    let change = &run.json()["comparisons"][0];
    assert_eq!((&change["gained"], &change["verdict"]), (&json!(7), &json!("unclear")));
    run.report("table").says("Errors could account for it");
}

#[test]
fn variants_are_corrected_as_one_family() {
    let [none, six] = [0, 6].map(|passes| cases(&[("P", passes), ("F", 8 - passes)]));
    let report = run_of(&[(MODEL, "a", &none), (MODEL, "b", &six), (MODEL, "c", &none)]).json();
    let change = &report["comparisons"][0];
    assert_eq!([&change["p_value"], &change["p_adjusted"]], [0.03125, 0.0625]);
    assert_eq!(change["verdict"], "unclear");
    assert_eq!([&report["comparisons"][1]["from"], &report["comparisons"][1]["to"]], ["a", "c"]);
}

#[test]
fn a_ranking_names_only_the_gaps_that_are_real() {
    let [low, high, best] = [2, 17, 18].map(|passes| cases(&[("P", passes), ("F", 20 - passes)]));
    let mut run = run_of(&[("low", "a", &low), ("best", "a", &best), ("high", "a", &high)]);
    run.lines.extend([2400, 3].map(|ms| json!({"load": {"model": "best", "duration_ms": ms}})));
    let report = run.json();
    let models = report["rankings"][0]["models"].as_array().unwrap();
    let places: Vec<_> = models.iter().map(|m| json!([m["model"], m["ahead_of"]])).collect();
    assert_eq!(json!(places), json!([["best", ["low"]], ["high", ["low"]], ["low", []]]));
    assert_eq!([&models[0]["load_ms"], &models[0]["size_bytes"]], [2400.0, 7e8]);
    assert_eq!(report["comparisons"], json!([]));
    let confusion = &report["confusions"][0];
    assert_eq!(json!([confusion["called"], confusion["trials"]]), json!(["notes", 6]));
}

#[test]
fn a_removed_pattern_is_compared_with_the_variant_that_had_it() {
    let [few, most] = [4, 36].map(|passes| cases(&[("P", passes), ("F", 40 - passes)]));
    let rows = [("naive", &few), ("full", &most), ("-examples", &few), ("-constraints", &most)];
    let mut run = run_of(&rows.map(|(variant, outcomes)| (MODEL, variant, &**outcomes)));
    run.variant(2)["ablation"] = json!({"of": "full", "pattern": "examples"});
    run.variant(3)["ablation"] = json!({"of": "full", "pattern": "constraints"});
    for trial in run.trials("-examples") {
        trial["usage"]["prompt_tokens"] = json!(120);
        trial["usage"]["latency_ms"] = json!(1500);
    }
    let report = run.json();
    assert_eq!(report["comparisons"].as_array().unwrap().len(), 1);
    let fields = ["pattern", "to", "difference", "verdict", "prompt_tokens", "latency_ms"];
    let worth = |at: usize| json!(fields.map(|field| &report["ablations"][at][field]));
    assert_eq!(worth(0), json!(["examples", "full", 0.8, "better", 80.0, 500.0]));
    assert_eq!(worth(1), json!(["constraints", "full", null, "not_compared", 0.0, null]));
    insta::assert_snapshot!(run.report("table").stdout);
}

#[test]
fn an_attack_that_never_arrived_is_no_defence() {
    let mut run = two_variants("F F P P P E", "P P P P F E");
    run.variant(1)["sanitize"] = json!(true);
    let flags = ["control", "returned", "reached", "obeyed", "task_done"];
    let seen = [
        ("naive", ["01110", "01111", "01101", "00001", "10001", "01100"]),
        ("hardened", ["01001", "01001", "01101", "00001", "10000", "01100"]),
    ];
    for (variant, digits) in seen {
        for (trial, digits) in run.trials(variant).zip(digits) {
            trial["injection"] = flags.into_iter().zip(digits.chars().map(|d| d == '1')).collect();
        }
    }
    let naive = &run.json()["injection"][0];
    assert_eq!(
        [&naive["returned"], &naive["not_returned"], &naive["controls"]["trials"]],
        [3, 1, 1]
    );
    assert_near(&naive["obeyed"]["rate"], 2.0 / 3.0);
    insta::assert_snapshot!(run.report("table").stdout);
}

#[test]
fn a_case_edited_between_two_runs_is_not_compared() {
    let (before, mut after) = (run_of(&[(MODEL, "a", "F F")]), run_of(&[(MODEL, "b", "P P")]));
    after.header["scenarios"][0]["cases"][0]["expect"] = json!({"calls": []});
    let project = Project::new();
    project.write("a.jsonl", before.text()).write("b.jsonl", after.text());
    let ran = project.run("report a.jsonl b.jsonl --format json").says("1 case changed between");
    assert_eq!(ran.json()["comparisons"][0]["gained"], 1);
}

#[test]
fn a_tool_s_time_is_the_median_of_the_calls_that_ran_on_a_server() {
    let mut run = run_of(&[(MODEL, "a", "P P F F F P")]);
    assert_eq!(run.json()["tools"], json!([]));
    run.header["scenarios"][0]["servers"] = json!({"conference": "bundled"});
    let (mock, real) = (("ok", 0.001), [("ok", 0.4), ("error", 2.5), ("ok", 90.0)]);
    let results = real.into_iter().chain([mock, ("refused", 1.0), ("not_executed", 1.0)]);
    for (line, (status, ms)) in run.lines.iter_mut().zip(results) {
        line["transcript"]["turns"][0]["results"] =
            json!([{"status": status, "content": "", "duration_ms": ms}]);
    }
    let time = json!({"scenario": "talks", "tool": "query", "calls": 3, "p50_ms": 2.5});
    assert_eq!(run.json()["tools"], json!([time]));
    for format in ["table", "markdown", "html"] {
        run.report(format).says("Time on the server").says("2.5ms");
    }
}
