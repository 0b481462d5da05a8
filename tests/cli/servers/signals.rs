//! What is left of servers and their writes when a run ends, however it ends.

use std::process::{Child, Command, Stdio};
use std::sync::mpsc;
use std::time::{Duration, Instant};

use serde_json::json;

use super::{Rig, read, right};
use crate::support::Ran;

const PATIENCE: Duration = Duration::from_secs(60);
/// Waits while the file `slow` exists.
const SLOW_RESET: &str =
    ": >hanging; while [ -e slow ]; do sleep 0.1; done; rm deleted-a; echo done >>resets";

/// Returns once the file `hanging` exists.
fn start(rig: &Rig, mut command: Command) -> Child {
    let run = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let started = Instant::now();
    while !rig.project.path("hanging").exists() && started.elapsed() < PATIENCE {
        std::thread::sleep(Duration::from_millis(10));
    }
    run
}

fn send(signal: &str, to: &Child) {
    Command::new("sh").args(["-c", &format!("kill -{signal} {}", to.id())]).status().unwrap();
}

fn interrupt(rig: &Rig) -> Ran {
    let run = start(rig, rig.command(""));
    send("INT", &run);
    run.wait_with_output().unwrap().into()
}

/// Presses Ctrl-C until the process ends, and reads none of its output.
fn insist(mut run: Child) -> Option<i32> {
    let started = Instant::now();
    while run.try_wait().unwrap().is_none() && started.elapsed() < PATIENCE {
        send("INT", &run);
        std::thread::sleep(Duration::from_millis(200));
    }
    run.kill().unwrap();
    run.wait().unwrap().code()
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
    // The run cleans up on a thread of its own, which the runtime waits for as it is dropped.
    assert_no_process_outlives(&rig, move || runtime.block_on(dropped));
    assert_eq!(rig.lines("calls"), ["hang"]);
    assert!(!rig.project.path("deleted-hang").exists());
}

fn with_a_slow_reset() -> Rig {
    let rig = Rig::stdio(json!({"reset": SLOW_RESET}), vec![right("delete", "a")]);
    rig.project.write("slow", "");
    rig
}

#[test]
fn a_second_ctrl_c_ends_a_slow_reset_and_the_next_run_makes_up_for_it() {
    let rig = with_a_slow_reset();
    assert_no_process_outlives(&rig, || {
        assert_eq!(insist(start(&rig, rig.command(""))), Some(130))
    });
    assert!(rig.project.path("deleted-a").exists());
    for name in ["slow", "alive"] {
        std::fs::remove_file(rig.project.path(name)).unwrap();
    }
    rig.run("--force").exits(0).says("is reset first");
    assert_eq!((rig.outcomes(), rig.lines("resets").len()), (vec!["pass".to_owned()], 2));
    assert!(!rig.run("--force").exits(0).stderr.contains("is reset first"));
}

#[test]
fn a_second_ctrl_c_ends_a_run_whose_output_is_blocked() {
    let rig = Rig::stdio(json!({}), vec![read("file")]);
    let text = json!([{"type": "text", "text": "word ".repeat(100_000)}]);
    rig.project.write("result.json", format!(r#""content": {text}"#));
    let mut run = rig.command("--trace-file /dev/stdout").stdout(Stdio::piped()).spawn().unwrap();
    let mut start = [0; 4096];
    std::io::Read::read_exact(run.stdout.as_mut().unwrap(), &mut start).unwrap();
    assert_eq!(insist(run), Some(130));
}

#[test]
fn a_reset_that_a_killed_run_owes_comes_before_any_trial() {
    let reset = "[ -e spared ] || { kill -9 $PPID; exit; }; rm deleted-a";
    let rig = Rig::stdio(json!({"reset": reset}), vec![right("delete", "a")]);
    rig.run("").exits(-1);
    assert!(rig.project.path("deleted-a").exists());
    rig.project.write("spared", "");
    rig.project.write(
        "s.yaml",
        rig.project.read("s.yaml").replace("\"args\": [", "\"env\": {\"DEBUG\": 1}, \"args\": ["),
    );
    rig.run("--force").exits(0);
    assert_eq!(rig.outcomes(), ["pass"]);
}

#[test]
fn a_reset_that_failed_is_owed_until_it_succeeds() {
    let rig =
        Rig::stdio(json!({"reset": "cat backup && rm deleted-a"}), vec![right("delete", "a")]);
    rig.run("").exits(3);
    rig.run("--force").exits(3).says("If its data is as it should be, delete");
    assert_eq!(rig.lines("calls"), ["a"]);
    rig.project.write("backup", "");
    rig.run("--force").exits(0);
    assert_eq!(rig.outcomes(), ["pass"]);
}

#[test]
fn a_run_under_nohup_outlives_its_terminal() {
    let rig = with_a_slow_reset();
    let plain = rig.command("");
    let mut nohup = Command::new("nohup");
    nohup.arg(plain.get_program()).args(plain.get_args()).current_dir(rig.project.path(""));
    nohup.envs(plain.get_envs().filter_map(|(name, value)| Some((name, value?))));
    let run = start(&rig, nohup);
    send("HUP", &run);
    std::fs::remove_file(rig.project.path("slow")).unwrap();
    Ran::from(run.wait_with_output().unwrap()).exits(0);
}
