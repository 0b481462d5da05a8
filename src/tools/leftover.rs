//! What must not outlive this process, for an exit that runs no destructor.

use std::io::Write;
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};

use nix::sys::signal::{Signal, killpg};
use nix::unistd::Pid;
use parking_lot::{Mutex, MutexGuard};

static LEFTOVERS: Mutex<Vec<Leftover>> = Mutex::new(Vec::new());

/// Programs sort first, so that none writes into a folder that is being removed.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Leftover {
    ProcessGroup(u32),
    Folder(PathBuf),
}

/// Drop it once its owner has cleaned up by itself.
pub struct Noted(Leftover);

fn leftovers() -> MutexGuard<'static, Vec<Leftover>> {
    LEFTOVERS.lock()
}

impl Leftover {
    pub fn note(self) -> Noted {
        let mut leftovers = leftovers();
        leftovers.push(self.clone());
        tell_remover(&leftovers);
        Noted(self)
    }
}

impl Drop for Noted {
    fn drop(&mut self) {
        let mut leftovers = leftovers();
        leftovers.retain(|leftover| *leftover != self.0);
        tell_remover(&leftovers);
    }
}

/// While there is a folder, a shell waits for its pipe to close, which it does even if this process
/// is killed. It then runs the last line that it was told.
fn tell_remover(leftovers: &[Leftover]) {
    static REMOVER: Mutex<Option<Child>> = Mutex::new(None);
    let (mut remover, mut kills, mut removals) = (REMOVER.lock(), String::new(), String::new());
    for leftover in leftovers {
        match leftover {
            Leftover::ProcessGroup(id) => kills += &format!("kill -s KILL -- -{id}; "),
            Leftover::Folder(folder) => {
                let folder = folder.to_str().filter(|it| !it.contains('\n'));
                let folder = folder.and_then(|it| shlex::try_quote(it).ok());
                removals.extend(folder.map(|it| format!("chmod -R u+rwX {it}; rm -rf {it}; ")));
            }
        }
    }
    if removals.is_empty() {
        kills.clear();
    } else if remover.is_none() {
        let mut shell = Command::new("/bin/sh");
        shell.args(["-c", r#"while read -r line; do last=$line; done; eval "$last""#]);
        shell.env_clear().current_dir("/").process_group(0).stdin(Stdio::piped());
        *remover = shell.stdout(Stdio::null()).stderr(Stdio::null()).spawn().ok();
    }
    if let Some(pipe) = remover.as_mut().and_then(|shell| shell.stdin.as_mut()) {
        let _has_gone = pipe.write_all(format!("{kills}{removals}\n").as_bytes());
    }
    if let Some(mut idle) = remover.take_if(|_| removals.is_empty()) {
        let _closes_the_pipe_first = idle.wait();
    }
}

/// Kills every program and removes every temporary folder, without waiting for anything.
pub fn remove_leftovers() {
    let mut leftovers = leftovers();
    leftovers.sort();
    for leftover in leftovers.drain(..) {
        match leftover {
            Leftover::ProcessGroup(id) => {
                let _already_gone = killpg(Pid::from_raw(id.cast_signed()), Signal::SIGKILL);
            }
            Leftover::Folder(folder) => drop(std::fs::remove_dir_all(folder)),
        }
    }
}
