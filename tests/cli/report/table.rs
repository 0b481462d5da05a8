//! The report on a terminal.

use serde_json::json;

use super::runs::{MODEL, cases, run_of, two_variants};

#[test]
fn a_small_run_fits_one_screen() {
    let run = two_variants("P F F P F F P F F F P F", "P P P P R P P P F P P P");
    insta::assert_snapshot!(run.report("table").stdout);
}

#[test]
fn several_models_with_repeats_and_errors() {
    let weak = cases(&[("PPP", 8), ("PFF", 10), ("FFF", 14)]);
    let strong = cases(&[("PPP", 26), ("PPF", 3), ("FFF", 3)]);
    let flaky = cases(&[("PPP", 10), ("PEF", 4), ("FFF", 18)]);
    let run = run_of(&[
        ("granite4:350m", "naive", &weak),
        ("granite4:350m", "hardened", &strong),
        ("smollm2:1.7b", "naive", &weak),
        ("smollm2:1.7b", "hardened", &flaky),
    ]);
    insta::assert_snapshot!(run.report("table").stdout);
}

#[test]
fn long_names_stay_whole_within_80_columns() {
    let stem = "hf.co/some-organisation/A-Very-Long-Model-Name-Instruct-2507-GGUF";
    let models = [format!("{stem}:Q4_K_M"), format!("{stem}:Q4_K_S")];
    let variants = ["with-examples-and-constraints-1", "with-examples-and-constraints-2", "短い"];
    let rows =
        models.iter().flat_map(|model| variants.map(|variant| (&**model, variant, "PF FF PP")));
    let mut run = run_of(&rows.collect::<Vec<_>>());
    let tags: Vec<String> = (0..7).map(|n| format!("quite-a-long-tag-{n}")).collect();
    run.header["scenarios"][0]["cases"][0]["tags"] = json!(tags);
    let table = run.report("table").stdout;
    assert!(table.lines().all(|line| console::measure_text_width(line) <= 80), "{table}");
    let results = table.split("\n\n").nth(1).unwrap();
    assert!(models.iter().all(|model| results.matches(model).count() == 1), "{results}");
    assert!(variants.iter().all(|variant| results.matches(variant).count() == 2), "{results}");
    assert!(tags.iter().all(|tag| table.contains(tag)), "{table}");
}

#[test]
fn what_weakens_a_figure_is_said() {
    let mut run = two_variants("P F", "P P");
    run.header["replay"] = json!(true);
    run.header["settings"]["jobs"] = json!(4);
    run.variant(1)["think"] = json!("on");
    for line in &mut run.lines[1..] {
        line["trial"]["usage"]["reused"] = json!(1);
        line["trial"]["usage"]["thought"] = json!(true);
    }
    for format in ["table", "markdown", "html"] {
        (run.report(format).says("Replay:").says("3 of 4 replies reused").says("only 2 cases"))
            .says("hardened (thinking)")
            .says("tiny:1b thought in 1 trial although thinking was off")
            .says("are in no latency or speed");
    }
    assert!(!run.report("table").stdout.contains("00ms"));
    let result = &run.json()["results"][0];
    assert_eq!(result["latency_ms"], json!({"p50": null, "p95": null}));
    assert_eq!(result["latency_under_load_ms"], json!({"p50": 100.0, "p95": 200.0}));
    assert!(result["tokens_per_second"].is_null());
}

#[test]
fn each_model_is_named_with_its_backend() {
    let mut run = run_of(&[("one", "a", "P"), ("two", "a", "P")]);
    run.header["models"][1]["backend_version"] = json!("llama-server b7000");
    run.report("table").says("one on Ollama 0.24.0 · two on llama-server b7000");
}

#[test]
fn an_unclear_verdict_says_what_would_settle_it() {
    let [naive, hardened] = [6, 9].map(|passes| cases(&[("P", passes), ("F", 12 - passes)]));
    let table = |hardened| two_variants(&naive, hardened).report("table");
    table(&hardened).says("3 cases gained, 0 lost (p=0.25). About 37 cases would settle it.");
    table(&naive).says("would settle a gap of 5 points");
    run_of(&[(MODEL, "a", &cases(&[("P", 6)])), (MODEL, "b", &cases(&[("F", 6)]))])
        .report("table")
        .says("b is worse than a: -100 points, 0 cases gained, 6 lost (p=0.031).");
}
