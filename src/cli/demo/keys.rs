//! The speaker's keys, read as they are pressed and without an echo.

use std::io::{IsTerminal, Read, stdin, stdout};
use std::process::{Command, Stdio};

use tokio::sync::mpsc::{UnboundedReceiver, unbounded_channel};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    Next,
    Recording,
    Quit,
}

/// Gives the terminal its settings back when dropped.
pub struct Keys {
    pressed: UnboundedReceiver<Key>,
    settings: Option<String>,
}

impl Keys {
    /// `None` where nobody is at a terminal.
    pub fn open() -> Option<Self> {
        if !stdin().is_terminal() || !stdout().is_terminal() {
            return None;
        }
        // console's `read_key` restores the terminal only once a key comes, so a signal would
        // leave it raw. Without stty the keys still work, each followed by Enter.
        let settings = stty(&["-g"]);
        stty(&["-icanon", "-echo", "min", "1"]);
        let (sender, pressed) = unbounded_channel();
        std::thread::spawn(move || {
            let mut bytes = [0; 64];
            while let Ok(count @ 1..) = stdin().read(&mut bytes) {
                if key(&bytes[..count]).is_some_and(|key| sender.send(key).is_err()) {
                    break;
                }
            }
        });
        Some(Self { pressed, settings })
    }

    pub async fn next(&mut self) -> Key {
        self.pressed.recv().await.unwrap_or(Key::Quit)
    }
}

impl Drop for Keys {
    fn drop(&mut self) {
        if let Some(settings) = &self.settings {
            stty(&[settings.trim()]);
        }
    }
}

fn stty(args: &[&str]) -> Option<String> {
    let output = Command::new("stty").args(args).stdin(Stdio::inherit()).output().ok()?;
    String::from_utf8(output.stdout).ok().filter(|_| output.status.success())
}

fn key(bytes: &[u8]) -> Option<Key> {
    const CTRL_D: u8 = 4;
    match bytes {
        // A presenter's remote sends the right arrow or Page Down.
        [b'\n' | b'\r' | b' ', ..] | b"\x1b[C" | b"\x1b[6~" => Some(Key::Next),
        [b'r' | b'R', ..] => Some(Key::Recording),
        [b'q' | b'Q' | CTRL_D, ..] => Some(Key::Quit),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_remote_advances_and_a_function_key_does_not_quit() {
        let pressed: [&[u8]; 5] = [b"\n", b"\x1b[6~", b"r", b"q\n", b"\x1bOQ"];
        let meant = [Some(Key::Next), Some(Key::Next), Some(Key::Recording), Some(Key::Quit), None];
        assert_eq!(pressed.map(key), meant);
    }
}
