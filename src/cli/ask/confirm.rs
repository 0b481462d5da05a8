//! The question at the terminal before a call that may write.

use std::fs::File;
use std::io::{self, BufRead, BufReader, IsTerminal, Write, stderr, stdin};
use std::os::fd::{AsFd, BorrowedFd};
use std::sync::Arc;

use crate::ask::{Permission, WriteCall, Writes};
use crate::text;

pub fn writes(are_allowed: bool) -> Writes {
    match Terminal::find() {
        _ if are_allowed => Writes::Allowed,
        Some(terminal) => {
            Writes::Asked(Arc::new(move |call| terminal.ask(call).unwrap_or(Permission::No)))
        }
        None => Writes::Refused("allow a tool that writes, with --allow-write or at a terminal"),
    }
}

struct Terminal {
    keyboard: File,
    screen: File,
}

impl Terminal {
    /// Either stream may be redirected: a terminal is open for reading and writing on both.
    fn find() -> Option<Self> {
        let open = |streams: [BorrowedFd<'_>; 2]| {
            let terminal = streams.into_iter().find(IsTerminal::is_terminal)?;
            terminal.try_clone_to_owned().ok().map(File::from)
        };
        let (stdin, stderr) = (stdin(), stderr());
        let (input, output) = (stdin.as_fd(), stderr.as_fd());
        Some(Self { keyboard: open([input, output])?, screen: open([output, input])? })
    }

    fn ask(&self, call: &WriteCall) -> io::Result<Permission> {
        let (mut screen, tool) = (&self.screen, text::line(&call.tool, 100));
        writeln!(screen, "{tool} may change something. It would get:")?;
        // Whole and as JSON, so that no value can hide or pose as another.
        writeln!(screen, "{}", text::printable(&format!("{:#}", call.arguments)))?;
        loop {
            write!(screen, "Run {tool}? y: once, a: always for this tool, n: no [n] ")?;
            let mut answer = Vec::new();
            BufReader::new(&self.keyboard).read_until(b'\n', &mut answer)?;
            match &answer.trim_ascii().to_ascii_lowercase()[..] {
                b"y" | b"yes" | b"o" | b"once" => return Ok(Permission::Once),
                b"a" | b"always" => return Ok(Permission::Always),
                b"" | b"n" | b"no" => return Ok(Permission::No),
                _ => {}
            }
        }
    }
}
