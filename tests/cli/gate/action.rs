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

/// A repository `shop/callgauge` whose version 1.2.3 is released for Linux, and the commit of that.
fn release(project: &Project) -> String {
    project.write("source/Cargo.toml", "[package]\nversion = \"1.2.3\"\n");
    let script = r"
        git init -q shop/callgauge && cd shop/callgauge
        git='git -c user.name=Shop -c user.email=shop@example.com'
        $git commit -q --allow-empty -m Start && $git tag -a v1.2.3 -m Release && git rev-parse HEAD
        mkdir -p releases/download/v1.2.3 && cd releases/download/v1.2.3
        printf '#!/bin/sh\necho released\n' > callgauge && chmod +x callgauge
        name=callgauge-x86_64-unknown-linux-gnu
        tar -czf $name.tar.gz callgauge && shasum -a 256 $name.tar.gz > $name.sha256";
    let mut bash = shell(project, &serde_json::json!({"run": script}), &project.path(""));
    Ran::from(bash.output().unwrap()).exits(0).stdout.trim().to_owned()
}

fn install(project: &Project, env: &[(&str, &str)]) -> Ran {
    let server = format!("file://{}", project.path("").display());
    let usual = [
        ("BASH_FUNC_cargo%%", r#"() { echo cargo "$@"; }"#),
        ("PATH", "/usr/bin:/bin"),
        ("GITHUB_SERVER_URL", &server),
        ("GITHUB_PATH", "path"),
        ("RUNNER_OS", "Linux"),
        ("RUNNER_ARCH", "X64"),
        ("SOURCE", "source"),
        ("REPOSITORY", "shop/callgauge"),
        ("REF", "v1.2.3"),
    ];
    step(project, "install", &[&usual, env].concat())
}

#[test]
fn a_release_is_taken_as_a_binary_by_its_tag_or_its_commit() {
    let project = Project::new();
    for named in ["v1.2.3", &release(&project)] {
        let said = install(&project, &[("REF", named)]).exits(0).stdout;
        assert!(said.ends_with("released\n"), "{said}");
        let path = project.read("path");
        assert!(Path::new(path.lines().last().unwrap()).join("callgauge").is_file());
    }
}

#[test]
fn a_binary_without_its_checksum_is_never_run() {
    let project = Project::new();
    release(&project);
    let sum = "shop/callgauge/releases/download/v1.2.3/callgauge-x86_64-unknown-linux-gnu.sha256";
    let wrong = format!("{}{}", "0".repeat(64), &project.read(sum)[64..]);
    for text in [&wrong, ""] {
        project.write(sum, text);
        let said = install(&project, &[]).exits(1).says("published checksum").stdout;
        assert!(!said.contains("released") && !project.path("path").exists());
    }
}

#[test]
fn callgauge_is_compiled_only_where_no_release_fits_and_with_its_model_only_when_named() {
    let project = Project::new();
    release(&project);
    for other in [("REF", "main"), ("REPOSITORY", ""), ("RUNNER_ARCH", "ARM64")] {
        let said = |models| install(&project, &[other, ("MODELS", models)]).exits(0).stdout;
        assert!(said("tiny builtin").ends_with("cargo install --locked --path source\n"));
        assert!(said("builtin:7b").ends_with("--path source --no-default-features\n"));
    }
    assert!(!step(&project, "install", &[]).exits(0).stdout.contains("cargo install"));
}
