//! The speaker's keys, read as they are pressed and without an echo.

use std::io::{IsTerminal, Read, stdin, stdout};

use rustix::termios::{self, LocalModes, OptionalActions, SpecialCodeIndex, Termios};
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
    settings: Termios,
}

impl Keys {
    /// `None` where nobody is at a terminal.
    pub fn open() -> Option<Self> {
        if !stdin().is_terminal() || !stdout().is_terminal() {
            return None;
        }
        // Not raw mode, which would also take away Ctrl-C and the return at each line's end.
        let settings = termios::tcgetattr(stdin()).ok()?;
        let mut at_once = settings.clone();
        at_once.local_modes -= LocalModes::ICANON | LocalModes::ECHO;
        at_once.special_codes[SpecialCodeIndex::VMIN] = 1;
        termios::tcsetattr(stdin(), OptionalActions::Now, &at_once).ok()?;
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
        let _terminal_has_gone = termios::tcsetattr(stdin(), OptionalActions::Now, &self.settings);
    }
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
