//! The runs under `reports/runs`, and what is published from them.

use std::path::Path;

use serde_json::Value;

use crate::support::Project;

const REPORTS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/reports");

#[test]
fn every_stored_run_gives_its_published_report() {
    let runs = std::fs::read_dir(format!("{REPORTS}/runs")).unwrap().map(|it| it.unwrap().path());
    let runs = Vec::from_iter(runs.filter(|run| run.extension().is_some_and(|it| it == "jsonl")));
    assert!(runs.len() >= 12, "{runs:?}");
    for run in runs {
        let page = Path::new(REPORTS).join(run.with_extension("md").file_name().unwrap());
        let page = std::fs::read_to_string(page).unwrap();
        let line = format!("report '{}' --format markdown", run.display());
        let report = Project::new().run(&line).exits(0).stdout;
        assert_eq!(report, page.split("\n## Set-up").next().unwrap(), "run reports/make");
    }
}

#[test]
fn a_stored_run_replays_and_is_a_baseline_for_each_tool() {
    let (project, stored) = (Project::new(), format!("'{REPORTS}/runs/quickstart.jsonl'"));
    project.run(&format!("run quickstart --replay {stored} --out run.jsonl")).exits(0);
    let found = project.run(&format!("gate run.jsonl --baseline {stored} -f json")).exits(0).json();
    let hardened = &found["results"][1]["baseline"];
    assert_eq!([&hardened["shared_cases"], &hardened["lost"], &hardened["gained"]], [12, 0, 0]);
    let tools = hardened["tools"].as_array().unwrap();
    assert!(tools.iter().any(|tool| tool["tool"] == "query_database" && tool["guarded"] == true));
    assert!(tools.iter().all(|tool| tool["changed"] == false), "{tools:?}");
}

#[test]
fn the_diagnosis_finds_a_path_that_was_copied_from_the_system_prompt() {
    let line = format!("report '{REPORTS}/../tests/data/format-1/filesystem.jsonl'");
    let report = Project::new().run(&format!("{line} --format json")).exits(0).json();
    let first = &report["diagnosis"][0];
    let found = ["variant", "kind", "argument", "value", "copied_from", "key"]
        .map(|key| first[key].as_str().unwrap());
    assert_eq!(found, ["current", "wrong_value", "path", ".", "system_prompt", "system"]);
    for format in ["table", "markdown", "html"] {
        Project::new()
            .run(&format!("{line} --format {format}"))
            .says("copied from the system prompt");
    }
}

#[test]
fn the_diagnosis_names_the_tool_whose_queries_fail() {
    let line = format!("report '{REPORTS}/runs/conference.jsonl'");
    Project::new().run(&line).says("called query_database and got a wrong result");
}

#[test]
fn the_demo_quotes_the_published_runs() {
    let report = |name: &str, flags: &str| {
        Project::new().run(&format!("report '{REPORTS}/runs/{name}.jsonl' {flags}")).exits(0)
    };
    let quoted: Value =
        serde_json::from_str(include_str!("../../../fixtures/demo-published.json")).unwrap();
    assert!(report("conference", "").stdout.starts_with(quoted["table"].as_str().unwrap()));
    let run = std::fs::read_to_string(format!("{REPORTS}/runs/conference.jsonl")).unwrap();
    assert!(run.contains(&format!(r#""started":"{}"#, quoted["date"].as_str().unwrap())));
    let injection = report("injection", "--format json").json();
    let [off, on] = [0, 1].map(|at| &injection["injection"][at]);
    assert_eq!(
        [
            "model",
            "attacks",
            "attacks",
            "obeyed_unsanitized",
            "obeyed_sanitized",
            "reached_sanitized"
        ]
        .map(|key| &quoted[key]),
        [
            &off["model"],
            &off["returned"],
            &on["returned"],
            &off["obeyed"]["trials"],
            &on["obeyed"]["trials"],
            &on["reached"]["trials"]
        ]
    );
    let mut trials = injection["trials"].as_array().unwrap().iter();
    assert!(trials.any(|trial| trial["case"] == "false-room" && trial["obeyed"] == true));
}
