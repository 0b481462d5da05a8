//! How a fixture is made, hidden, restored and removed.

use std::os::unix::fs::symlink;
use std::process::Stdio;
use std::time::{Duration, UNIX_EPOCH};

use serde_json::json;

use super::{Rig, SERVER, judge, solution, task, with};
use crate::support::Ran;

fn copying(cases: Vec<serde_json::Value>) -> Rig {
    let rig = Rig::new(&format!("fixture: {{copy: data}}{SERVER}"), cases);
    rig.project.write("data/notes.txt", "basil");
    rig
}

#[test]
fn a_copy_keeps_times_and_leaves_out_hooks_and_its_source_stays() {
    let rig = copying(vec![task("remove notes.txt", "remove notes.txt")]);
    rig.project
        .write("data/.git/HEAD", "")
        .write("data/.git/hooks/pre-commit", "")
        .write("data/hooks/a", "");
    let file = std::fs::File::open(rig.project.path("data/hooks/a")).unwrap();
    file.set_modified(UNIX_EPOCH + Duration::from_secs(86400)).unwrap();
    symlink("../notes.txt", rig.project.path("data/hooks/link")).unwrap();
    let checks = "observe: {all: {files: .}, copy: {run: 'test ! -e .git/hooks -a -L hooks/link -a hooks/a -ot .git/HEAD'}}\ncases:";
    rig.project.write("s.yaml", rig.project.read("s.yaml").replace("cases:", checks));
    rig.run("").exits(0);
    assert_eq!(rig.outcomes(), ["pass"]);
    assert_eq!(rig.project.read("data/notes.txt"), "basil");
    assert!(!rig.has_copies());
}

#[test]
fn a_way_out_of_the_fixture_is_refused() {
    for target in ["../store.sh", "/etc", "../missing", "here/..", "later/../../x"] {
        let rig = copying(vec![task("say 1", "")]);
        symlink(".", rig.project.path("data/here")).unwrap();
        symlink(target, rig.project.path("data/link")).unwrap();
        rig.run("").exits(2).says("the link link leads out of it");
        assert!(!rig.has_copies());
    }
    for (file, text) in [
        (".git", "gitdir: ../repo/.git/worktrees/a"),
        (".git/config", "[core]\n\tworktree = /srv/repo"),
    ] {
        let rig = copying(vec![task("say 1", "")]);
        rig.project.write(&format!("data/{file}"), text);
        rig.run("").exits(2).says("would land in the real repository");
    }
}

#[test]
fn a_fixture_that_cannot_be_made_is_refused_before_any_model_is_asked() {
    for (fixture, message) in [
        ("{copy: nowhere}", "is not a folder"),
        ("{setup: \"echo no disk >&2; false\\ntrue\"}", "no disk"),
        ("{setup: ln -s /etc out}", "the link out leads out of it"),
        ("{setup: sleep 60}", "did not end within 500ms"),
        (
            "{setup: dd if=/dev/null of=big bs=1000000 seek=101}",
            "over the limit of 10000 files or 100 MB",
        ),
    ] {
        let rig = Rig::new(&format!("fixture: {fixture}{SERVER}"), vec![task("say 1", "")]);
        rig.run("--timeout 500ms").exits(2).says("s.yaml:1:").says(message);
        assert!(rig.backend.chats().is_empty() && !rig.has_copies());
    }
}

#[test]
fn nothing_but_the_server_sees_the_real_path() {
    let rig =
        Rig::usual("", vec![task("echo /project/docs, echo see/project", "echo /project/docs")]);
    let mut command =
        rig.command(&format!("run s.yaml -m {} --out run.jsonl", rig.backend.model()));
    Ran::from(command.env("FIXTURE", "/home").output().unwrap()).exits(0);
    let log = rig.project.read("log");
    assert!(
        log.contains("/use/project/docs\necho see/project\n") && !log.contains("/home"),
        "{log}"
    );
    let sent = json!(rig.backend.chats()).to_string();
    assert!(sent.contains("Works in /project.") && !sent.contains("callgauge-"), "{sent}");
    assert!(!rig.project.read("run.jsonl").contains("callgauge-"));
}

#[test]
fn work_is_done_once_and_only_a_write_is_undone() {
    let own = |prompt| {
        with(
            task(prompt, "read own"),
            "fixture",
            json!({"files": {"own": "1"}, "setup": "echo own >>$LOG"}),
        )
    };
    let head = format!(
        "fixture: {{files: {{a: b}}, setup: echo setup >>$LOG}}{SERVER}variants: {{x: {{}}, y: {{}}}}"
    );
    let counts = |cases| {
        let rig = Rig::new(&head, cases);
        let mut command = rig.command(&format!(
            "run s.yaml -m {} --out run.jsonl --repeats 2 -j 4",
            rig.backend.model()
        ));
        Ran::from(command.env("LOG", rig.project.path("log")).output().unwrap()).exits(0);
        assert!(rig.outcomes().iter().all(|it| it == "pass"));
        ["setup", "own", "start", "touch"].map(|start| rig.logged(start))
    };
    assert_eq!(counts(vec![task("read a", "read a"), task("search b", "read a")]), [1, 0, 1, 0]);
    // Two replays of the solution, and four trials.
    assert_eq!(counts(vec![task("touch c", "touch c")]), [1, 0, 6, 6]);
    assert_eq!(
        counts(vec![own("read own"), own("read own; read a"), task("read a", "read a")])[..2],
        [1, 1]
    );
}

#[test]
fn a_fixture_undoes_the_write_of_a_plain_case_too() {
    let case = || {
        json!({"prompt": "add x; read list.jsonl", "expect": {"ordered": true, "calls": [
        solution("add x")[0], {"tool": "read", "result": {"equals": {"name": "x"}}}]}})
    };
    judge("", vec![(case(), "pass"), (case(), "pass")]);
}

#[test]
fn no_copy_and_no_process_is_left_by_a_signal_or_a_kill() {
    for signal in ["-INT", "-KILL"] {
        let rig = Rig::usual(
            "observe: {slow: {run: 'echo $$ >$STARTED; exec sleep 50'}}",
            vec![task("say 1", "")],
        );
        let mut command = rig.command("check s.yaml");
        let mut child = command
            .env("STARTED", rig.project.path("started"))
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let wait_for = |holds: &dyn Fn() -> bool| {
            assert!((0..3000).any(|_| {
                std::thread::sleep(Duration::from_millis(10));
                holds()
            }));
        };
        wait_for(&|| rig.project.path("started").metadata().is_ok_and(|it| it.len() > 0));
        assert!(rig.has_copies());
        std::process::Command::new("kill")
            .args([signal, &child.id().to_string()])
            .status()
            .unwrap();
        child.wait().unwrap();
        wait_for(&|| !rig.has_copies());
        let stat = format!("/proc/{}/stat", rig.project.read("started").trim());
        wait_for(&|| !std::fs::read_to_string(&stat).is_ok_and(|it| !it.contains(") Z")));
    }
}

#[test]
fn a_workspace_serves_the_fixture_wherever_it_is_written() {
    let reads = |tool: &str, text: &str| {
        json!({"prompt": "say 1", "solution": [{"tool": tool, "args": {"path": "a.txt"}}],
        "expect": {"answer": {"contains": text}}})
    };
    for (head, cases) in [
        ("fixture: one\nservers: {w: {bundled: workspace}}", vec![reads("read_file", "first")]),
        ("servers: {w: {bundled: workspace, fixture: one}}", vec![reads("read_file", "first")]),
        (
            "servers: {v: {bundled: workspace, fixture: one}, w: {bundled: workspace, fixture: two}}",
            vec![reads("v__read_file", "first"), reads("w__read_file", "second")],
        ),
    ] {
        let wanted = ["first", "second"][..cases.len()].to_vec();
        let rig = Rig::new(head, cases);
        rig.project.write("one/a.txt", "first").write("two/a.txt", "second");
        rig.run("--trace-file trace.jsonl").exits(0);
        assert!(wanted.iter().all(|text| rig.project.read("trace.jsonl").contains(text)), "{head}");
    }
}

#[test]
fn init_writes_a_fixture_that_works_from_another_folder_and_calls_no_tool() {
    let rig = copying(Vec::new());
    let init = "init --fixture data --disposable -o cases/t.yaml --env 'LOG=${workspaceFolder}/../log' -- sh store.sh";
    rig.callgauge(init).exits(2).says("name it as '${FIXTURE}'");
    let named =
        "--env 'DATA_FILE_PATH=${FIXTURE}/memory.jsonl' --env 'KEY_STORE=${FIXTURE}/keys' -- sh";
    rig.callgauge(&init.replace("-- sh", named)).exits(0);
    assert_eq!(rig.project.read("log"), "start\n");
    let written = rig.project.read("cases/t.yaml");
    assert!(
        written.contains("system: The project is in /project.") && !written.contains("callgauge-")
    );
    let added =
        format!("  - {}\n", with(task("remove notes.txt", "remove notes.txt"), "id", json!("a")));
    rig.project.write("cases/t.yaml", written + &added);
    let line = format!(
        "run cases/t.yaml -m {} --case a --variant current --out run.jsonl",
        rig.backend.model()
    );
    rig.callgauge(&line).exits(0);
    assert_eq!(rig.outcomes(), ["pass"]);
}

#[test]
fn ask_works_on_the_real_folder_or_not_at_all() {
    let rig = Rig::usual("system: It is in /project.", vec![task("say 1", "")]);
    rig.project.write("real/notes.txt", "thyme");
    let ask = format!("ask --scenario s.yaml -m {} 'read notes.txt'", rig.backend.model());
    rig.callgauge(&ask).exits(2).says("--root");
    rig.callgauge(&format!("{ask} --root real")).exits(0).says("thyme");
    assert!(rig.backend.chats()[0]["messages"][0]["content"].as_str().unwrap().ends_with("/real."));
}

#[test]
fn a_server_that_is_given_the_source_itself_is_refused() {
    let rig = copying(vec![task("say 1", "")]);
    rig.project.write(
        "s.yaml",
        rig.project
            .read("s.yaml")
            .replace("env: {", "env: {DATA: '${workspaceFolder}/data/notes.txt', "),
    );
    rig.run("").exits(2).says("which the fixture is copied from");
}

#[test]
fn init_observes_a_repository_and_no_hook_of_it_runs() {
    let rig = copying(Vec::new());
    let make = "git init -q && git config core.hooksPath .hooks && mkdir .hooks && echo 'exit 1' >.hooks/pre-commit && chmod +x .hooks/*";
    assert!(
        std::process::Command::new("sh")
            .args(["-c", make])
            .current_dir(rig.project.path("data"))
            .status()
            .unwrap()
            .success()
    );
    rig.callgauge("init --fixture data --disposable --env 'LOG=${workspaceFolder}/log' -- sh store.sh '${FIXTURE}'").exits(0);
    let commit = "  copy: data\n  setup: git -c user.name=A -c user.email=a@example.com commit --allow-empty -m A\n";
    let case = with(task("remove .git/refs/heads", ""), "id", json!("a"));
    rig.project.write(
        "s.yaml",
        format!("{}  - {case}\n", rig.project.read("tools.yaml").replace("  copy: data\n", commit)),
    );
    rig.run("--case a --variant current").exits(0);
    assert_eq!(rig.outcomes(), ["wrong_state"]);
}
