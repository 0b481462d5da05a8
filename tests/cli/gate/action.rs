//! The shell steps of `action.yml`, run as GitHub runs them.

use std::path::Path;
use std::process::Command;

use super::*;
use crate::support::BINARY;

pub fn steps() -> Vec<Value> {
    let action: Value = serde_yaml::from_str(include_str!("../../../action.yml")).unwrap();
    action["runs"]["steps"].as_array().unwrap().clone()
}

/// The step's variables are empty, as for inputs that were left out, unless `env` sets them.
fn step(project: &Project, id: &str, env: &[(&str, &str)]) -> Ran {
    let step = steps().into_iter().find(|step| step["id"] == id).unwrap();
    let mut bash = shell(project, &step, &project.path(""));
    bash.envs(step["env"].as_object().unwrap().keys().map(|name| (name, "")));
    bash.envs(env.iter().copied()).output().unwrap().into()
}

/// Runs a step in `workspace`, with the runner's own files in `project`.
pub fn shell(project: &Project, step: &Value, workspace: &Path) -> Command {
    let mut bash = Command::new("bash");
    bash.args(["--noprofile", "--norc", "-eo", "pipefail", "-c", step["run"].as_str().unwrap()])
        .current_dir(workspace)
        .env("PATH", format!("{}:/usr/bin:/bin", Path::new(BINARY).parent().unwrap().display()))
        .envs([("OLLAMA_HOST", "unset://"), ("OFFLINE_MODE", "1"), ("no_proxy", "127.0.0.1")])
        .env("RUNNER_TEMP", project.path(""))
        .env("GITHUB_OUTPUT", project.path("output"))
        .env("GITHUB_STEP_SUMMARY", project.path("summary"));
    bash
}

#[test]
fn no_script_holds_an_expression() {
    assert!(steps().iter().all(|step| !step["run"].as_str().unwrap().contains("${{")));
}

#[test]
fn the_gate_step_writes_the_summary_and_junit_and_keeps_the_exit_code() {
    for (cases, code, title) in
        [("P P", 0, "passed"), ("F F", 1, "failed"), ("E E", 3, "could not")]
    {
        let project = Project::new();
        row("P P").only(0..1).shard(1, 2).save(&project, "old runs/1.jsonl");
        row("P P").only(1..2).shard(2, 2).save(&project, "old runs/2.jsonl");
        row(cases).save(&project, "new.jsonl");
        let env = [("RUNS", "new.jsonl\n"), ("BASELINE", "old runs/*.jsonl"), ("MAX_DROP", "0.1")];
        step(&project, "gate", &env).exits(code);
        assert!(project.read("summary").starts_with(&format!("## The gate {title}")));
        let output = project.read("output");
        let junit = output.strip_prefix(&format!("exit-code={code}\njunit=")).unwrap();
        assert!(project.read(junit.trim()).contains("<testsuites"));
    }
}

#[test]
fn inputs_are_never_run_as_code() {
    let project = Project::new();
    row("P").save(&project, "new.jsonl");
    for input in ["BASELINE", "VARIANTS", "MIN_PASS_RATE", "MAX_P95"] {
        step(&project, "gate", &[("RUNS", "new.jsonl"), (input, "$(touch ran); touch ran")])
            .exits(2);
    }
    assert!(!project.path("ran").exists());
    step(&project, "gate", &[]).exits(2).says("nothing to gate");
}

#[test]
fn callgauge_is_built_only_when_missing_and_with_its_model_only_when_named() {
    let project = Project::new();
    let install = |models, path: Option<&str>| {
        let cargo = ("BASH_FUNC_cargo%%", r#"() { echo cargo "$@"; }"#);
        let mut env = vec![cargo, ("SOURCE", "here"), ("MODELS", models)];
        env.extend(path.map(|path| ("PATH", path)));
        step(&project, "install", &env).exits(0).stdout
    };
    let bare = Some("/usr/bin:/bin");
    assert_eq!(install("tiny builtin", bare), "cargo install --locked --path here\n");
    assert_eq!(
        install("builtin:7b", bare),
        "cargo install --locked --path here --no-default-features\n"
    );
    assert!(!install("tiny", None).contains("cargo install"));
}
