//! Servers that hang, die or never start, and what is left of them after Ctrl-C.

use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::time::{Duration, Instant};

use serde_json::json;

use super::{Rig, read, right};
use crate::support::Ran;

const PATIENCE: Duration = Duration::from_secs(60);

#[test]
fn a_death_costs_one_error_with_the_tail_of_stderr() {
    let rig = Rig::stdio(json!({}), vec![read("a"), read("die"), read("b")]);
    let ran = rig.run("").exits(3);
    assert_eq!(rig.outcomes(), ["pass", "error", "pass"]);
    let detail = rig.detail(1);
    assert!(detail.contains("exit status: 7") && detail.contains("out of memory"), "{detail}");
    assert!(!(ran.stdout + &ran.stderr).contains('\x1b'));
    assert_eq!(rig.lines("starts").len(), 2);
}

#[test]
fn a_hang_costs_one_error_with_the_tail_of_stderr() {
    let rig = Rig::stdio(json!({"timeout": "3s"}), vec![read("a"), read("hang"), read("b")]);
    rig.run("").exits(3);
    assert_eq!(rig.outcomes(), ["pass", "error", "pass"]);
    assert!(rig.detail(1).contains("within 3s; its stderr ends: stuck on a lock"));
}

#[test]
fn a_fault_takes_no_other_job_with_it() {
    let cases = ["hang", "a", "die", "b", "c"].map(read).to_vec();
    let rig = Rig::stdio(json!({"timeout": "3s"}), cases);
    rig.run("--jobs 5").exits(3);
    assert_eq!(rig.outcomes(), ["error", "pass", "error", "pass", "pass"]);
}

#[test]
fn a_server_that_cannot_start_says_why() {
    for (entry, why) in [
        (json!({"args": ["-c", "echo no licence >&2; exit 9"]}), "its stderr ends: no licence"),
        (json!({"command": "no-such-program"}), "is it installed and on PATH?"),
        (json!({"command": "sh fake.sh"}), "the rest goes in `args`"),
    ] {
        let rig = Rig::stdio(entry, vec![read("a")]);
        rig.run("").exits(3).says("server `fake` did not start").says(why);
        assert!(rig.backend.chats().is_empty());
    }
}

/// Presses Ctrl-C once the file `hanging` exists.
fn interrupt(rig: &Rig) -> Ran {
    let run = rig.command("").stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let started = Instant::now();
    while !rig.project.path("hanging").exists() && started.elapsed() < PATIENCE {
        std::thread::sleep(Duration::from_millis(10));
    }
    Command::new("sh").args(["-c", &format!("kill -INT {}", run.id())]).status().unwrap();
    run.wait_with_output().unwrap().into()
}

/// The FIFO ends when the last process that holds it does.
fn assert_no_process_outlives(rig: &Rig, run: impl FnOnce()) {
    let fifo = rig.project.path("alive");
    assert!(Command::new("mkfifo").arg(&fifo).status().unwrap().success());
    let (ended, end) = mpsc::channel();
    std::thread::spawn(move || ended.send(std::fs::read(fifo).is_ok()));
    run();
    assert_eq!(end.recv_timeout(PATIENCE), Ok(true), "a process was left behind");
}

#[test]
fn a_finished_run_leaves_no_process() {
    let rig = Rig::stdio(json!({}), vec![read("a")]);
    assert_no_process_outlives(&rig, || _ = rig.run("").exits(0));
}

#[test]
fn ctrl_c_during_a_write_resets_and_leaves_no_process() {
    let rig =
        Rig::stdio(json!({"reset": "rm deleted-*"}), vec![read("a"), right("delete", "hang")]);
    assert_no_process_outlives(&rig, || _ = interrupt(&rig).exits(130));
    assert_eq!(rig.outcomes(), ["pass"]);
    assert_eq!(rig.lines("calls"), ["a", "hang"]);
    assert!(!rig.project.path("deleted-hang").exists());
}

#[test]
fn ctrl_c_during_a_reset_runs_it_again() {
    let reset = "[ -e hanging ] || { : >hanging; sleep 120; }; rm deleted-a";
    let rig = Rig::stdio(json!({"reset": reset}), vec![right("delete", "a")]);
    interrupt(&rig).exits(130);
    assert!(!rig.project.path("deleted-a").exists());
}

#[test]
fn ctrl_c_during_the_start_lets_the_server_clean_up() {
    let script = "exec 3>alive; trap ': >cleaned; exit' TERM; sleep 120 & : >hanging; wait";
    let rig = Rig::stdio(json!({"args": ["-c", script]}), vec![read("a")]);
    assert_no_process_outlives(&rig, || _ = interrupt(&rig).exits(130));
    assert!(rig.project.path("cleaned").exists());
}

#[test]
fn a_run_that_the_library_drops_resets_and_leaves_no_process() {
    let rig = Rig::stdio(json!({"reset": "rm deleted-*"}), vec![right("delete", "hang")]);
    let scenario = callgauge::Scenario::load(rig.project.path("s.yaml")).unwrap();
    let hanging = async {
        while !rig.project.path("hanging").exists() {
            tokio::time::sleep(Duration::from_millis(10)).await;
        }
    };
    let dropped = async {
        tokio::select! {
            _ = scenario.run(rig.backend.model()) => panic!("the run ended"),
            () = hanging => {}
        }
    };
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
    assert_no_process_outlives(&rig, || runtime.block_on(dropped));
    assert_eq!(rig.lines("calls"), ["hang"]);
    assert!(!rig.project.path("deleted-hang").exists());
}
