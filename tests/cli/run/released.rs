//! Files that the first release wrote, on a real model. They must never be rewritten.

use serde_json::Value;

use super::{lines, project, stored, verdict};

fn released(name: &str) -> String {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/format-1");
    std::fs::read_to_string(format!("{folder}/{name}")).unwrap()
}

#[test]
fn a_run_of_format_1_opens_whole() {
    let project = project("");
    project.write("old.jsonl", released("run.jsonl"));
    let report = project.run("report old.jsonl --format json").exits(0).json();
    assert_eq!([0, 1].map(|row| report["results"][row]["passed"].clone()), [2, 8]);
    project
        .run("show old.jsonl --case top-three-models")
        .exits(0)
        .says("no such table: tool_calls");
    assert_eq!(lines(&project, "old.jsonl")[0]["format_version"], 1);
}

#[test]
fn runs_of_format_1_replay_to_the_same_verdicts_with_the_same_keys() {
    let essence = |line: &Value| {
        let turns = line["transcript"]["turns"].as_array().unwrap();
        let keys = Vec::from_iter(turns.iter().map(|turn| turn["request"].clone()));
        let trial =
            ["variant", "case", "paraphrase", "injection"].map(|key| line["trial"][key].clone());
        (trial, verdict(line).to_owned(), keys)
    };
    for (scenario, run) in
        [("scenario", "run"), ("workspace", "workspace"), ("injection", "injection")]
    {
        let project = project(released(&format!("{scenario}.yaml")));
        project.write("old.jsonl", released(&format!("{run}.jsonl")));
        project.run("run s.yaml --replay old.jsonl --out r.jsonl").exits(0);
        let old = lines(&project, "old.jsonl");
        let old = Vec::from_iter(old.iter().filter(|line| line.get("trial").is_some()));
        let new = stored(&project);
        assert_eq!(new.len(), old.len());
        new.iter().zip(old).for_each(|(new, old)| assert_eq!(essence(new), essence(old)));
    }
}
