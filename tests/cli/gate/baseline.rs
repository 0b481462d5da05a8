//! `--baseline`: what counts as a drop, which rows pair, and what is said to have changed.

use super::*;

#[test]
fn a_drop_of_exactly_the_limit_passes_and_one_more_case_fails() {
    compare("P*20", "F P*19", "").exits(0).says("a drop of 5 points, within the 5 allowed");
    compare("P*20", "F*2 P*18", "").exits(1).says("lost c1: no_call: it only talked");
    compare("P*8 F*2", "P*5 F*5", "--max-drop 0.3").exits(0);
    compare("P*20", "F P*19", "--max-drop 0").exits(1);
}

#[test]
fn a_drop_just_over_the_limit_does_not_read_as_the_limit() {
    compare("P*399", "F*20 P*379", "").exits(1).says("5.01 points, more than the 5 allowed");
}

#[test]
fn gains_offset_losses_and_the_losses_are_still_named() {
    compare("P F P", "F P P", "").exits(0).says("(1 lost, 1 gained): no drop").says("lost c0");
}

#[test]
fn a_single_flip_passes_unless_a_limit_is_given() {
    compare("P*15", "F P*14", "").exits(0).says("a drop of 6.7 points, within the 6.7 allowed");
    compare("P*15", "F*2 P*13", "").exits(1);
    compare("P*15", "F P*14", "--max-drop 0.05").exits(1);
}

#[test]
fn added_cases_are_listed_and_count_for_nothing() {
    compare("P*4", "P*4 F*3", "").exits(0).says("on 4 shared").says("3 cases added: c4, c5, c6");
    compare("P*8", "F*2 P*99", "").exits(1).says("From 100% to 75%");
}

#[test]
fn a_sampled_drop_must_be_beyond_noise() {
    let sampled = |new| gate(&[row("PPPPP*4").sampled()], &[row(new).sampled()], "");
    sampled("PPPPF*2 PPPPP*2").exits(0).says("but within sampling noise (p = 0.250");
    sampled("FFFFF PPPPP*3").exits(1).says("(p = 0.0040)").says("c0 (0/5 passed, was 5/5)");
    compare("PPPPP*4", "PPPPF*2 PPPPP*2", "--max-drop 0.05").exits(1);
}

#[test]
fn a_significant_drop_within_the_limit_passes() {
    gate(&[row("PPPPP*40").sampled()], &[row("FFFFF*2 PPPPP*38").sampled()], "").exits(0);
}

#[test]
fn a_temperature_on_either_side_or_in_the_options_is_sampling() {
    let (old, new) = (|| row("P*10"), || row("F*2 P*8"));
    let warm = || json!({"temperature": 0.7});
    gate(&[old().sampled()], &[new()], "").exits(0);
    gate(&[old()], &[new().with("/settings/options", warm())], "").exits(0);
    gate(&[old()], &[new().with("/models/0/options", warm())], "").exits(0);
    gate(&[old()], &[new().with("/models/0/options", json!({"temperature": null}))], "").exits(0);
    let overridden = new().sampled().with("/settings/options", json!({"temperature": 0}));
    gate(&[old()], &[overridden], "").exits(1);
}

#[test]
fn p_values_are_corrected_across_the_sampled_rows() {
    let [old, new, other] = ["P*20", "F*6 P*14", "P*20"].map(|cases| row(cases).sampled());
    let (old, new) = ([old, other.clone().variant("b")], [new, other.variant("b")]);
    let both = gate(&old, &new, "--format json").exits(0).json();
    let p = |key: &str| both["results"][0]["baseline"][key].as_f64().unwrap();
    assert!(
        (p("p_value") - 1.0 / 64.0).abs() < 1e-12 && (p("p_adjusted") - 1.0 / 32.0).abs() < 1e-12
    );
    gate(&old, &new, "--variant hardened").exits(1);
}

#[test]
fn it_says_how_small_a_drop_it_can_detect() {
    compare("P*20", "P*20", "").exits(0).says("These cases detect a drop of 10 points");
    let sampled = |cases| gate(&[row(cases).sampled()], &[row(cases).sampled()], "").exits(0);
    sampled("PPPPP*40 PPFFF*20").says("detect a drop of about");
    sampled("P*4").says("can prove no drop");
}

fn at(url: &str, cases: &str) -> Row {
    row(cases).with("/models/0/url", url).with("/models/0/label", format!("tiny@{url}"))
}

#[test]
fn a_model_pairs_by_name_wherever_it_ran() {
    gate(&[at("http://b", "P P")], &[row("F F")], "").exits(1);
}

#[test]
fn a_name_that_one_run_has_twice_pairs_by_address() {
    let old = [at("http://a", "P P"), at("http://b", "F F")];
    gate(&old, &[at("http://b", "F F"), at("http://a", "P P")], "").exits(0);
    gate(&old, &[at("http://b", "P P"), at("http://a", "F F")], "").exits(1);
    gate(&old, &[row("P P")], "").exits(3).says("the run lacks s / tiny@http://b / hardened");
}

#[test]
fn a_row_that_only_the_run_has_is_listed_and_meets_the_fixed_limits() {
    let new = [row("P P"), row("F F").variant("draft")];
    gate(&[row("P P")], &new, "").exits(0).says("s / tiny / draft is not in the baseline");
    gate(&[row("P P")], &new, "--min-pass-rate 0.5").exits(1);
}

#[test]
fn shards_merge_on_both_sides() {
    let shards = |cases| [row(cases).only(0..2).shard(1, 2), row(cases).only(2..4).shard(2, 2)];
    let merged = gate(&shards("P*4"), &shards("P F P F"), "--format json").exits(1);
    assert_eq!(merged.json(), compare("P*4", "P F P F", "--format json").json());
    let [first, second] = shards("P*4");
    gate(&[], &[first.clone(), first.clone()], "--min-pass-rate 1").exits(2).says("overlap");
    gate(&[first, second.with("/plan", "q")], &[row("P*4")], "").exits(2).says("different plans");
}

#[test]
fn files_after_baseline_never_slip_to_the_run_s_side() {
    let project = Project::new();
    row("P P").only(0..1).save(&project, "a");
    row("P P").only(1..2).save(&project, "b");
    row("F F").save(&project, "new");
    project.run("gate new --baseline a b").exits(1);
    project.run("gate new --baseline a --baseline b").exits(1);
    project.run("gate --baseline a b new").exits(2).says("name the run first");
    project.run("gate --baseline b new").exits(2).says("name the run first");
}

#[test]
fn other_possible_causes_are_named() {
    let new = (row("P P P").with("/models/0/digest", "bbb"))
        .with("/models/0/backend_version", "Ollama 0.25.0")
        .with("/models/0/options", json!({"top_k": 5}))
        .with("/settings/seed", 7)
        .with("/scenarios/0/servers", json!({"conference": "bundled"}))
        .case(0, "expect", json!({"calls": [{"tool": "weather"}]}))
        .case(1, "input", json!({"prompt": "Rain?", "tools": {"clock": {}}}));
    (gate(&[row("P P P")], &[new], "").exits(0))
        .says("the descriptions may not be the cause")
        .says("tiny: the digest changed from aaa to bbb")
        .says("from Ollama 0.24.0 (ollama) to Ollama 0.25.0 (ollama)")
        .says("the option top_k changed from unset to 5")
        .says("--seed changed from 0 to 7")
        .says("s: the servers changed")
        .says("1 case with a changed expectation: c0")
        .says("1 case with a changed prompt or tools: c1")
        .says(r#"+ "clock": {}"#);
    let same = compare("P", "P", "").says("Descriptions and schemas are as in the baseline");
    assert!(!same.stdout.contains("changed"), "{}", same.stdout);
}

#[test]
fn the_diff_covers_all_that_the_model_was_shown_once_for_all_models() {
    let tool = |name: &str| json!({"name": name, "description": "d", "parameters": {}});
    let old = row("P").shown("tools", ["a", "b", "gone"].map(tool).to_vec());
    let new = (row("P").shown("tools", ["b", "a"].map(tool).to_vec()))
        .shown("system", "Be brief.")
        .shown("think", "on")
        .shown("sanitize", false);
    let two =
        |row: Row| [row.clone(), row.with("/models/0/name", "big").with("/models/0/label", "big")];
    let found = gate(&two(old), &two(new), "--format json").exits(0).json();
    let diffs = found["changes"]["diffs"].as_array().unwrap();
    let subjects: Vec<&str> = diffs.iter().map(|diff| diff["subject"].as_str().unwrap()).collect();
    let expected = [
        "system prompt (added)",
        "thinking",
        "sanitizing",
        "description of gone (removed)",
        "schema of gone (removed)",
        "order of tools",
    ];
    assert_eq!(subjects, expected.map(|part| format!("hardened: {part}")));
    assert_eq!(diffs[2]["lines"], json!(["-on", "+off"]));
}
