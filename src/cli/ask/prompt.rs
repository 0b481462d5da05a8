//! The prompt of `ask`: its argument, and the text that is piped in.

use std::io::{BufRead, IsTerminal, Read, stdin};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use crate::cli::output;
use crate::text;

/// Far more than any context holds.
const LONGEST_MIB: u64 = 16;
/// Many programs give what they start a stdin that stays open and silent.
const PATIENCE: Duration = Duration::from_secs(3);
const TO_WAIT: &str = "to wait for it, put `-` after the prompt";

pub struct Prompt {
    pub text: String,
    /// Hears whether a stdin that was left out had text after all.
    late: Option<Receiver<bool>>,
}

impl Prompt {
    pub fn read(argument: Option<&str>, must_wait: bool) -> Result<Self> {
        let must_wait = must_wait || argument == Some("-");
        let (question, mut late) = (argument.filter(|&argument| argument != "-"), None);
        if question.is_some() && !must_wait && !stdin().is_terminal() {
            let (sender, has_text) = mpsc::channel();
            std::thread::spawn(move || {
                sender.send(stdin().lock().fill_buf().is_ok_and(|start| !start.is_empty()))
            });
            if has_text.recv_timeout(PATIENCE).is_err() {
                output::note(format_args!(
                    "Nothing came on stdin in {} s, so it is left out; {TO_WAIT}.",
                    PATIENCE.as_secs()
                ));
                late = Some(has_text);
            }
        }
        let is_piped = must_wait || (late.is_none() && !stdin().is_terminal());
        let piped = if is_piped { read_stdin()? } else { String::new() };
        let parts = [question.unwrap_or_default().trim(), text::trim_keeping_indent(&piped)];
        let text = Vec::from_iter(parts.into_iter().filter(|part| !part.is_empty())).join("\n\n");
        ensure!(!text.is_empty(), "give a prompt, as an argument or on stdin");
        Ok(Self { text, late })
    }

    /// An answer that was given without the text would pass for one about it.
    pub fn check_was_whole(&self) -> Result<()> {
        let came_late = self.late.as_ref().is_some_and(|has_text| has_text.try_recv() == Ok(true));
        ensure!(!came_late, "text came on stdin after the model was asked; {TO_WAIT}");
        Ok(())
    }
}

fn read_stdin() -> Result<String> {
    let (mut bytes, longest) = (Vec::new(), LONGEST_MIB << 20);
    let read = stdin().take(longest + 1).read_to_end(&mut bytes);
    let length = read.context("cannot read stdin")? as u64;
    ensure!(length <= longest, "the text on stdin is over {LONGEST_MIB} MiB");
    let text = text::decode(&bytes).ok().filter(|text| !text.contains('\0'));
    Ok(text.context("what is on stdin is not UTF-8 text")?.replace("\r\n", "\n"))
}
