//! The files that commands write: none takes another's place, and each can be read again.

use std::fs;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::process::{Command, Stdio};
use std::sync::{Mutex, mpsc};

use serde_json::json;

use crate::backend::{Backend, call, words};
use crate::support::{Project, Ran};

const SCENARIO: &str = "
tools: {save: {description: Saves., parameters: {type: object}}}
cases: [{id: a, prompt: Save it, expect: {calls: [{tool: save}]}}]";

fn project() -> Project {
    let project = Project::new();
    project.write("s.yaml", SCENARIO);
    project
}

fn saving() -> Backend {
    Backend::turns(vec![call("save", json!({}))])
}

fn run(backend: &Backend, flags: &str) -> String {
    format!("run s.yaml -m {} {flags}", backend.model())
}

#[test]
fn of_two_writers_one_wins_and_the_other_is_told() {
    let ((asked, is_asked), (answer, may_answer)) = (mpsc::channel(), mpsc::channel());
    let may_answer = Mutex::new(may_answer);
    let waiting = Backend::new(move |_| {
        asked.send(()).unwrap();
        may_answer.lock().unwrap().recv().unwrap()
    });
    let project = project();
    let mut first = project.command(&run(&waiting, "--out f --force"));
    let first = first.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    is_asked.recv().unwrap();
    project.run(&run(&saving(), "--out f --force")).exits(2).says("another callgauge is writing f");
    answer.send(words("The first.")).unwrap();
    Ran::from(first.wait_with_output().unwrap()).exits(0);
    project.run("show f").exits(0).says("The first.");
}

#[test]
fn a_call_of_any_depth_leaves_a_run_that_opens() {
    for depth in [100, 120, 122, 126, 400] {
        let deep = format!("{}1{}", r#"{"a":"#.repeat(depth), "}".repeat(depth));
        let body = call("save", json!("DEEP")).to_string().replace("\"DEEP\"", &deep);
        let backend = Backend::raw(move |_| {
            wiremock::ResponseTemplate::new(200).set_body_raw(body.clone(), "application/json")
        });
        let project = project();
        let code = project.run(&run(&backend, "--out f")).code;
        assert!(code == 0 || depth > 120, "{depth}");
        project.run("show f").exits(0);
        project.run("report f --format html").exits(0);
        project.run(&run(&backend, "--reuse f")).exits(code);
        assert!(code != 0 || backend.chats().len() == 1, "{depth}");
    }
}

#[test]
fn a_private_file_stays_private_when_it_is_replaced() {
    let (project, backend) = (project(), saving());
    project.run(&run(&backend, "--out first")).exits(0);
    for line in [
        &run(&backend, "--out private --force"),
        "report first --format html --out private",
        "init --from quickstart --out private --force",
    ] {
        project.write("private", "old");
        fs::set_permissions(project.path("private"), PermissionsExt::from_mode(0o600)).unwrap();
        project.run(line).exits(0);
        assert_ne!(project.read("private"), "old");
        assert_eq!(project.path("private").metadata().unwrap().mode() & 0o777, 0o600, "{line}");
    }
}

#[test]
fn no_trace_report_or_recording_takes_the_place_of_a_run() {
    let (project, backend) = (project(), saving());
    project.run(&run(&backend, "--out kept")).exits(0);
    project.run(&run(&backend, "--out other")).exits(0);
    let (kept, model) = (project.read("kept"), backend.model());
    for line in [
        run(&backend, "--trace-file kept"),
        format!("ask Hi -m {model} --trace-file kept"),
        format!("demo naive -m {model} --trace-file kept"),
        format!("demo naive -m {model} --record kept"),
        "report other --out kept".to_owned(),
    ] {
        project.run(&line).exits(2).says("another file");
        assert_eq!(project.read("kept"), kept, "{line}");
    }
}

#[test]
fn git_leaves_our_own_folder_out() {
    let project = project();
    project.run(&run(&saving(), "")).exits(0);
    let git = |line: &str| {
        let mut git = Command::new("git");
        Ran::from(git.args(line.split(' ')).current_dir(project.path("")).output().unwrap())
    };
    git("init").exits(0);
    git("add -A").exits(0);
    assert_eq!(git("ls-files").stdout, "s.yaml\n");
}
