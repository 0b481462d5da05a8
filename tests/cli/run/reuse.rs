//! Runs that are never lost: reuse, resume, replay, shards and jobs.

use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;
use std::time::Duration;

use serde_json::json;

use super::{MOCKS, one_case, project, right_call, run, stored, verdict};
use crate::backend::{Backend, call, prompt, status, turn, words};
use crate::support::{BINARY, Project, Ran};

/// Two variants of six cases.
fn scenario() -> String {
    let case = |n| {
        format!(
            "  - {{id: c{n}, prompt: '{n}', expect: {{calls: [{{tool: light, args: {{room: hall}}}}]}}}}\n"
        )
    };
    format!(
        "variants: {{one: {{system: One}}, two: {{system: Two}}}}{MOCKS}{}",
        (0..6).map(case).collect::<String>()
    )
}

/// Misses once on case 0, and gives each call a new id, as Ollama does.
fn model() -> Backend {
    let ids = AtomicUsize::new(0);
    Backend::new(move |request| {
        let mut reply = if prompt(request) == "0" && turn(request) == 0 {
            call("light", json!({"room": "attic"}))
        } else {
            right_call()
        };
        reply["message"]["tool_calls"][0]["id"] =
            ids.fetch_add(1, Ordering::Relaxed).to_string().into();
        reply
    })
}

/// A project with a whole run of 14 replies in old.jsonl.
fn recorded() -> (Project, Backend) {
    let (project, backend) = (project(scenario()), model());
    run(&project, &backend, "").exits(0);
    std::fs::rename(project.path("r.jsonl"), project.path("old.jsonl")).unwrap();
    (project, backend)
}

fn asked(project: &Project, backend: &Backend, flags: &str) -> usize {
    let before = backend.chats().len();
    run(project, backend, &format!("--reuse old.jsonl {flags}")).exits(0);
    backend.chats().len() - before
}

#[test]
fn reuse_asks_only_for_what_changed() {
    let (project, backend) = recorded();
    assert_eq!(asked(&project, &backend, ""), 0);
    project.run("report r.jsonl").exits(0).says("14 of 14 replies");
    assert_eq!(asked(&project, &backend, "--repeats 2"), 14);
    for flags in [
        "--seed 1",
        "--temperature 0.5",
        "--context 4096",
        "--max-tokens 99",
        "--option top_k=1",
        "--think",
    ] {
        assert_eq!(asked(&project, &backend, flags), 14, "{flags}");
    }
    project.write("s.yaml", scenario().replace("Two", "Other"));
    assert_eq!(asked(&project, &backend, ""), 7);
    project.write("s.yaml", scenario());
    backend.set("/api/version", json!({"version": "0.25.0"}));
    assert_eq!(asked(&project, &backend, ""), 14);
    backend.set("/api/version", json!({"version": "0.24.0"}));
    backend.set("/api/tags", json!({"models": [{"name": "m", "digest": "retrained"}]}));
    assert_eq!(asked(&project, &backend, ""), 14);
}

#[test]
fn a_replay_grades_afresh_and_contacts_no_model() {
    let (project, backend) = recorded();
    let before = backend.requests().len();
    project.write("s.yaml", scenario().replace("room: hall", "room: {one_of: [hall, attic]}"));
    let report = project.run("run s.yaml --replay old.jsonl --format json").exits(0).json();
    assert_eq!(report["results"][0]["first_try_rate"], 1.0);
    project.run("run s.yaml -m m:latest --replay old.jsonl").exits(0).says("eplay");
    // One recorded reply is no second repeat.
    let ran = project
        .run("run s.yaml --replay old.jsonl --repeats 2 --format json")
        .exits(3)
        .says("the replay has no reply");
    assert_eq!(ran.json()["results"][0]["errors"], 6);
    project.run("run s.yaml -m other --replay old.jsonl").exits(2).says("no model `other`");
    assert_eq!(backend.requests().len(), before);
}

#[test]
fn an_error_is_never_reused() {
    let project = one_case();
    run(&project, &Backend::raw(|_| status(400, json!({"error": "no"}))), "").exits(3);
    std::fs::rename(project.path("r.jsonl"), project.path("old.jsonl")).unwrap();
    assert_eq!(asked(&project, &Backend::turns(vec![right_call()]), ""), 1);
}

#[test]
fn a_file_cut_off_anywhere_keeps_its_whole_trials() {
    let (project, backend) = recorded();
    let whole = project.read("old.jsonl");
    let ends: Vec<usize> = whole.match_indices('\n').map(|(at, _)| at).collect();
    // A header and a load time come first, and the first trial has two replies.
    for (length, missing) in
        [(ends[0] + 1, 14), (ends[2] - 1, 14), (ends[2], 12), (ends[3] + 9, 11), (ends[13] - 1, 1)]
    {
        project.write("old.jsonl", &whole[..length]);
        assert_eq!(asked(&project, &backend, ""), missing, "cut at {length}");
    }
    project.write("old.jsonl", &whole[..9]);
    run(&project, &backend, "--reuse old.jsonl").exits(2).says("holds no trial");
}

/// Sends `signal` while the fourth trial waits for its reply.
fn stopped_by(signal: &str) -> (Project, Backend, Ran) {
    let (waiting, is_waiting) = mpsc::channel();
    let requests = AtomicUsize::new(0);
    let backend = Backend::raw(move |_| match requests.fetch_add(1, Ordering::Relaxed) {
        3 => waiting
            .send(())
            .map(|()| status(200, right_call()).set_delay(Duration::from_secs(60)))
            .unwrap(),
        _ => status(200, right_call()),
    });
    let project = project(format!("servers: bundled\n{}", scenario()));
    let mut command = project.command(&format!("run s.yaml -m {} --out r.jsonl", backend.model()));
    let child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    is_waiting.recv_timeout(Duration::from_secs(60)).unwrap();
    assert!(
        Command::new("sh")
            .args(["-c", &format!("kill -{signal} {}", child.id())])
            .status()
            .unwrap()
            .success()
    );
    (project, backend, child.wait_with_output().unwrap().into())
}

#[test]
fn ctrl_c_keeps_finished_trials_and_prints_a_command_that_resumes() {
    let (project, backend, ran) = stopped_by("INT");
    let ran = ran.exits(130).says("3 finished trials");
    let command = ran.stderr.lines().last().unwrap().trim().strip_prefix(BINARY).unwrap();
    project.run(command).exits(0).says("Saved in r-2.jsonl");
    assert_eq!((backend.chats().len(), stored(&project).len()), (4 + 9, 3));
}

#[test]
fn kill_9_keeps_finished_trials() {
    let (project, backend, _) = stopped_by("KILL");
    project.run("report r.jsonl").exits(0).says("unfinished: 3 of 12 trials");
    std::fs::rename(project.path("r.jsonl"), project.path("old.jsonl")).unwrap();
    assert_eq!(asked(&project, &backend, ""), 9);
}

#[test]
fn a_file_that_cannot_grow_is_a_clear_error_and_stays_readable() {
    let (project, backend) = (project(scenario()), model());
    // The limit on a file's size fails a write as a full disk does.
    let script = format!(
        "trap '' XFSZ; ulimit -f 6; exec \"$0\" run s.yaml -m {} --out r.jsonl",
        backend.model()
    );
    let output =
        Command::new("bash").args(["-c", &script, BINARY]).current_dir(project.path("")).output();
    Ran::from(output.unwrap()).exits(3).says("cannot write to r.jsonl").says("--reuse r.jsonl");
    assert!((1..12).contains(&stored(&project).len()));
    project.run("report r.jsonl").exits(0).says("unfinished");
}

#[test]
fn no_input_and_no_earlier_run_is_overwritten() {
    let (project, backend) = recorded();
    let before = (project.read("old.jsonl"), project.read("s.yaml"));
    for (flags, message) in [
        ("--out old.jsonl", "pass --force"),
        ("--out ./old.jsonl --force --reuse old.jsonl", "is being read"),
        ("--out s.yaml --force", "is being read"),
        ("--trace-file new.jsonl --out new.jsonl", "name the same file"),
        ("--trace-file old.jsonl --reuse old.jsonl", "is being read"),
        ("--out s.yaml/r.jsonl", "cannot write"),
    ] {
        project.run(&format!("run s.yaml -m {} {flags}", backend.model())).exits(2).says(message);
    }
    assert_eq!((project.read("old.jsonl"), project.read("s.yaml")), before);
}

#[test]
fn shards_merge_into_the_whole() {
    let (project, backend) = recorded();
    let shard = |flags: &str, out: &str| {
        project
            .run(&format!(
                "run s.yaml -m {} --reuse old.jsonl --out {out} {flags}",
                backend.model()
            ))
            .exits(0)
    };
    for index in 1..=3 {
        shard(&format!("--shard {index}/3"), &format!("{index}.jsonl"));
    }
    shard("", "whole.jsonl");
    let report =
        |files: &str| project.run(&format!("report {files} --format json")).exits(0).json();
    let (merged, whole) = (report("3.jsonl 1.jsonl 2.jsonl"), report("whole.jsonl"));
    for key in ["results", "comparisons"] {
        assert_eq!(merged[key], whole[key]);
    }
    project.run("report 1.jsonl 3.jsonl").exits(0).says("shard 2/3 is missing");
    project.run("report 1.jsonl 2.jsonl 3.jsonl whole.jsonl").exits(2).says("overlap");
    shard("--shard 2/3 --seed 9", "other.jsonl");
    project.run("report 1.jsonl other.jsonl").exits(2).says("different plans");
}

#[test]
fn jobs_run_side_by_side_and_mark_the_latencies() {
    let project = project(scenario());
    let backend = Backend::raw(|request| {
        let delay = Duration::from_millis(if prompt(request) == "0" { 1500 } else { 0 });
        status(200, words("No.")).set_delay(delay)
    });
    run(&project, &backend, "--jobs 2 --variant one").exits(0);
    let trials = stored(&project);
    assert!(trials.len() == 6 && trials.iter().all(|line| verdict(line) == "no_call"));
    assert_ne!(trials[0]["trial"]["case"], "c0");
    project.run("report r.jsonl").exits(0).says("are in no latency or speed");
}

#[test]
fn a_reused_latency_keeps_the_mark_of_the_run_that_took_it() {
    let (project, backend) = (one_case(), model());
    for (flags, is_marked) in [
        ("--jobs 2 --out loaded", true),
        ("--reuse loaded --out again", true),
        ("--reuse again", true),
        ("--out idle", false),
        ("--jobs 2 --reuse idle", false),
    ] {
        let ran = project.run(&format!("run s.yaml -m {} --format json {flags}", backend.model()));
        assert_eq!(ran.exits(0).json()["results"][0]["under_load"], is_marked, "{flags}");
    }
}

#[test]
fn shards_from_two_versions_of_a_backend_do_not_merge() {
    let (project, backend) = (project(scenario()), model());
    for shard in [1, 2] {
        backend.set("/api/version", json!({"version": format!("0.{shard}.0")}));
        let line = format!("run s.yaml -m {} --shard {shard}/2 --out {shard}", backend.model());
        project.run(&line).exits(0);
    }
    project.run("report 1 2").exits(2).says("different versions of the backend");
}

#[test]
fn a_cut_last_line_is_left_out_even_after_an_editor_ended_it() {
    let (project, backend) = (project(scenario()), model());
    run(&project, &backend, "").exits(0);
    let whole = project.read("r.jsonl");
    project.write("cut", format!("{}\n", &whole[..whole.len() - 40]));
    project.run("report cut").exits(0).says("11 of 12 trials");
}
