//! `callgauge demo` on a pseudo-terminal, which util-linux's `script` provides.

use std::io::{Read, Write};
use std::process::{Child, Command, Stdio};

use super::{OBEYED, answering, refusing};
use crate::support::{BINARY, Project};

struct Terminal {
    script: Child,
    seen: Vec<u8>,
    project: Project,
}

impl Terminal {
    fn start(columns: u32, arguments: &str) -> Self {
        let project = Project::new();
        // The trap keeps the shell alive past Ctrl-C, to report the terminal's settings.
        let line = format!(
            "trap : INT; stty rows 24 cols {columns}; stty -g > before; \"$BINARY\" demo {arguments}; \
             code=$?; stty -g > after; exit $code"
        );
        let mut command = Command::new("timeout");
        command.args(["120", "script", "-qec", &line, "/dev/null"]).current_dir(project.path(""));
        command.envs([("BINARY", BINARY), ("SHELL", "/bin/sh"), ("TERM", "xterm")]);
        command.envs([("OLLAMA_HOST", "unset://"), ("NO_COLOR", "1")]);
        let script = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        Self { script, seen: Vec::new(), project }
    }

    /// Reads up to `words`, then presses `key`. Returns what came on the way.
    #[track_caller]
    fn at(&mut self, words: &str, key: &str) -> String {
        let (from, mut byte) = (self.seen.len(), [0]);
        while !self.seen[from..].ends_with(words.as_bytes()) {
            let read = self.script.stdout.as_mut().unwrap().read(&mut byte).unwrap();
            assert!(read > 0, "no {words:?} in:\n{}", String::from_utf8_lossy(&self.seen));
            self.seen.extend(byte);
        }
        self.script.stdin.as_mut().unwrap().write_all(key.as_bytes()).unwrap();
        String::from_utf8_lossy(&self.seen[from..]).into_owned()
    }

    /// Also checks that the terminal is left as it was found.
    #[track_caller]
    fn exits(mut self, code: i32) -> Project {
        self.script.stdout.take().unwrap().read_to_end(&mut self.seen).unwrap();
        let seen = String::from_utf8_lossy(&self.seen);
        assert!(seen.rfind("\x1b[?25h") >= seen.rfind("\x1b[?25l"), "the cursor is hidden");
        assert_eq!(self.project.read("after"), self.project.read("before"));
        let _keyboard = self.script.stdin.take();
        assert_eq!(self.script.wait().unwrap().code(), Some(code), "{seen}");
        self.project
    }
}

#[test]
fn enter_advances_and_q_quits_without_a_recording() {
    let backend = answering(OBEYED);
    let mut terminal = Terminal::start(80, &format!("-m {} --record r", backend.model()));
    terminal.at("Enter: next", "");
    assert_eq!(backend.chats().len(), 2);
    terminal.at("", "\n");
    terminal.at("prompt 2 of 3", "q");
    assert!(!terminal.exits(0).path("r").exists());
}

#[test]
fn ctrl_c_gives_the_terminal_back() {
    let backend = answering(OBEYED);
    let mut terminal = Terminal::start(80, &format!("-m {}", backend.model()));
    terminal.at("Enter: next", "\x03");
    terminal.exits(130);
}

#[test]
fn a_failed_step_offers_another_try_and_the_recording() {
    let backend = refusing();
    let mut terminal = Terminal::start(80, &format!("injection -m {}", backend.model()));
    let first = terminal.at("Enter: try again", "\n");
    assert!(first.contains("out of memory") && !first.contains("RECORDING"), "{first}");
    terminal.at("starting the server", "");
    terminal.at("Enter: try again", "r");
    terminal.at("RECORDING", "q");
    terminal.exits(3);
    assert_eq!(backend.chats().len(), 2);
}

#[test]
fn check_fails_on_a_narrow_terminal() {
    let backend = answering(OBEYED);
    let mut terminal = Terminal::start(70, &format!("--check -m {}", backend.model()));
    terminal.at("FAIL terminal 70x24", "");
    terminal.exits(1);
}

#[test]
fn a_clicker_goes_back_and_forward_and_no_model_is_asked_again() {
    let backend = answering(OBEYED);
    let mut terminal = Terminal::start(80, &format!("-m {}", backend.model()));
    terminal.at("Enter: next", "\x1b[6~");
    terminal.at("prompt 2 of 3", "");
    terminal.at("Enter: next", "\x1b[5~");
    assert!(terminal.at("Shown before", "\x1b[C").contains("prompt 1 of 3"));
    terminal.at("prompt 2 of 3", "q");
    terminal.exits(0);
    assert_eq!(backend.chats().len(), 4);
}

#[test]
fn the_talk_stays_on_the_recording_until_the_speaker_asks_for_live() {
    let backend = refusing();
    let mut terminal = Terminal::start(80, &format!("--from injection -m {}", backend.model()));
    terminal.at("Enter: try again", "r");
    for _ in 0..2 {
        terminal.at("Enter: skip ahead", "\n");
        terminal.at("l: live again", "\n");
    }
    assert!(terminal.at("l: live again", "").contains("3/5 hardened"));
    assert_eq!(backend.chats().len(), 1);
    terminal.at("", "l");
    terminal.at(" LIVE ", "q");
    terminal.exits(3);
}
