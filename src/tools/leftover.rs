//! What must not outlive this process, for an exit that runs no destructor.

use std::path::PathBuf;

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
        leftovers().push(self.clone());
        Noted(self)
    }
}

impl Drop for Noted {
    fn drop(&mut self) {
        leftovers().retain(|leftover| *leftover != self.0);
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
