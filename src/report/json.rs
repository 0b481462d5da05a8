//! JSON that is safe to print to a terminal and to put inside a page.

use std::io::{self, Write};

use anyhow::Result;

use super::Summary;
use crate::text;

pub fn write(summary: &Summary<'_>, out: &mut dyn Write) -> Result<()> {
    serde_json::to_writer_pretty(Escaped { out, also: &[] }, summary)?;
    Ok(writeln!(out)?)
}

/// Spells as `\uXXXX` the controls that JSON lets through, and the characters in `also`. None of
/// them is part of JSON's syntax, and serde_json never splits a character between two writes.
pub struct Escaped<'a> {
    pub out: &'a mut dyn Write,
    pub also: &'a [u8],
}

impl Write for Escaped<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if bytes.iter().all(|byte| *byte < 0x7f && !self.also.contains(byte)) {
            return self.out.write_all(bytes).map(|()| bytes.len());
        }
        for c in str::from_utf8(bytes).map_err(io::Error::other)?.chars() {
            let mut buffer = [0; 4];
            let plain = &*c.encode_utf8(&mut buffer);
            if self.also.contains(&plain.as_bytes()[0]) || text::printable(plain) != plain {
                write!(self.out, "\\u{:04x}", u32::from(c))?;
            } else {
                self.out.write_all(plain.as_bytes())?;
            }
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
