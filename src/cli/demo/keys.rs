//! The speaker's keys, read as they are pressed and without an echo.

use std::io::{IsTerminal, Read, stdin, stdout};

use rustix::termios::{self, LocalModes, OptionalActions, SpecialCodeIndex, Termios};
use tokio::sync::mpsc::{UnboundedReceiver, unbounded_channel};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    Next,
    Back,
    Recording,
    Live,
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
                if keys(&bytes[..count]).into_iter().any(|key| sender.send(key).is_err()) {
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

/// A quick hand, or a remote, can put several keys into one read.
fn keys(mut bytes: &[u8]) -> Vec<Key> {
    const CTRL_D: u8 = 4;
    const BACKSPACE: u8 = 0x7f;
    let mut keys = Vec::new();
    while !bytes.is_empty() {
        let length = match bytes {
            [0x1b, b'[' | b'O', rest @ ..] => {
                rest.iter().position(|it| *it >= b'@').map_or(bytes.len(), |at| at + 3)
            }
            [b'\r', b'\n', ..] => 2,
            _ => 1,
        };
        let key;
        (key, bytes) = bytes.split_at(length);
        // A presenter's remote sends the arrows, or Page Down and Page Up.
        keys.extend(match key {
            [b'\n' | b'\r' | b' ', ..] | [0x1b, _, b'B' | b'C'] | b"\x1b[6~" => Some(Key::Next),
            [BACKSPACE] | [0x1b, _, b'A' | b'D'] | b"\x1b[5~" => Some(Key::Back),
            b"r" | b"R" => Some(Key::Recording),
            b"l" | b"L" => Some(Key::Live),
            [b'q' | b'Q' | CTRL_D] => Some(Key::Quit),
            _ => None,
        });
    }
    keys
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_remote_goes_both_ways_and_a_function_key_does_not_quit() {
        assert_eq!(keys(b"\x1b[6~\x1b[C\x1bOB\r\n"), [Key::Next; 4]);
        assert_eq!(keys(b"\x1b[5~\x1b[D\x1bOA"), [Key::Back; 3]);
        assert_eq!(keys(b"\x1bOQ\x1b[15~\x1b[q"), []);
        assert_eq!(keys(b"rlq"), [Key::Recording, Key::Live, Key::Quit]);
    }
}
