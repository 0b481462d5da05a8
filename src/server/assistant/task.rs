//! Has a model do a [`Task`] on text of any length: at once if it fits the context, and otherwise
//! by taking notes on each piece and combining them. Start from [`perform`].

use std::collections::VecDeque;
use std::time::Duration;

use crate::model::{Backend, Message, Model, ModelError, Request, Role, Think};
use crate::server::{Caller, Failure, Reply};
use crate::text;

/// For a backend that does not tell its own.
const ASSUMED_CONTEXT: u32 = 4096;
const MAX_ANSWER_TOKENS: u32 = 2048;
/// For the instructions and the chat template.
const FRAME_TOKENS: u32 = 128;
/// Low for prose. Where it is still too high, the backend refuses and the piece is split.
const BYTES_PER_TOKEN: usize = 3;
const MIN_PIECE_BYTES: usize = 100;
/// Clients give up on a call that stays silent.
const HEARTBEAT: Duration = Duration::from_secs(5);

pub struct Task {
    pub system: Option<String>,
    pub text: String,
    /// What to do with the whole text. Empty where the text is itself the request.
    pub instruction: String,
    /// What the notes on a piece must keep.
    pub notes: String,
    /// What to make of the notes.
    pub conclusion: String,
}

struct Work<'a> {
    task: &'a Task,
    model: &'a dyn Model,
    caller: &'a Caller,
    answer_tokens: u32,
    piece_bytes: usize,
    /// Requests made so far, which is the progress.
    asked: usize,
    cut_off: usize,
}

pub async fn perform(task: &Task, model: &dyn Model, caller: &Caller) -> Reply {
    if task.text.trim().is_empty() {
        return Err(Failure::Refused("the text is empty".into()));
    }
    let context = model.info().context.unwrap_or(ASSUMED_CONTEXT);
    let answer_tokens = (context / 4).clamp(1, MAX_ANSWER_TOKENS);
    let room = context.saturating_sub(answer_tokens + FRAME_TOKENS) as usize;
    // Some OpenAI-compatible servers cut a long prompt and say nothing. No token is under a byte.
    let may_cut = model.info().backend == Backend::Openai;
    let room = if may_cut { room } else { room * BYTES_PER_TOKEN };
    let fixed = task.system.as_ref().map_or(0, String::len) + task.notes.len();
    let piece_bytes = room.saturating_sub(fixed).max(MIN_PIECE_BYTES);
    Work { task, model, caller, answer_tokens, piece_bytes, asked: 0, cut_off: 0 }.run().await
}

impl Work<'_> {
    async fn run(mut self) -> Reply {
        let task = self.task;
        let whole = match task.instruction.as_str() {
            "" => task.text.clone(),
            instruction => framed("text", &task.text, instruction),
        };
        if let Some(answer) = self.conclude(&task.text, whole).await? {
            return Ok(self.with_remarks(answer, None).into());
        }
        let first = self.take_notes(&task.text, "one piece of a longer text").await?;
        let mut notes = first.join("\n\n");
        let conclusion = format!(
            "These are notes on all the pieces of one long text, in order. {}",
            task.conclusion
        );
        loop {
            if let Some(answer) =
                self.conclude(&notes, framed("notes", &notes, &conclusion)).await?
            {
                return Ok(self.with_remarks(answer, Some(first.len())).into());
            }
            let shorter = self.take_notes(&notes, "a run of notes on a longer text").await?;
            let shorter = shorter.join("\n\n");
            if shorter.len() >= notes.len() {
                return Err(too_small());
            }
            notes = shorter;
        }
    }

    /// `None` if `text`, which `prompt` holds, does not fit.
    async fn conclude(&mut self, text: &str, prompt: String) -> Result<Option<String>, Failure> {
        if text.len() > self.piece_bytes {
            return Ok(None);
        }
        let answer = self.ask(prompt, self.answer_tokens, 0, "writing the answer").await?;
        if answer.as_ref().is_some_and(String::is_empty) {
            return Err(Failure::Unavailable(format!("{} said nothing", self.model.info().name)));
        }
        Ok(answer)
    }

    async fn take_notes(&mut self, text: &str, what: &str) -> Result<Vec<String>, Failure> {
        let instruction = format!("This is {what}. {} Be brief.", self.task.notes);
        let mut unread: VecDeque<&str> = pieces(text, self.piece_bytes).collect();
        let mut notes = Vec::new();
        while let Some(piece) = unread.pop_front() {
            let number = notes.len() + 1;
            let doing = format!("reading piece {number} of {}", number + unread.len());
            let prompt = framed("text", piece, &instruction);
            match self.ask(prompt, self.answer_tokens.div_ceil(2), unread.len() + 1, &doing).await?
            {
                Some(note) if note.is_empty() && !piece.trim().is_empty() => {
                    let model = &self.model.info().name;
                    return Err(Failure::Unavailable(format!("{model} said nothing on {doing}")));
                }
                Some(note) => notes.push(note),
                None if piece.len() <= MIN_PIECE_BYTES => return Err(too_small()),
                None => {
                    self.piece_bytes = self.piece_bytes.min(piece.len() * 2 / 3);
                    let rest = std::iter::once(piece).chain(unread);
                    unread = rest.flat_map(|piece| pieces(piece, self.piece_bytes)).collect();
                }
            }
        }
        Ok(notes)
    }

    /// `None` if the prompt and a reply do not fit the context. `later` requests are to follow.
    async fn ask(
        &mut self,
        prompt: String,
        max_tokens: u32,
        later: usize,
        doing: &str,
    ) -> Result<Option<String>, Failure> {
        let system = self.task.system.iter().map(|system| Message::new(Role::System, system));
        let messages: Vec<_> = system.chain([Message::new(Role::User, prompt)]).collect();
        let (think, stream) = (Think::Off, None);
        let request =
            Request { messages: &messages, tools: &[], think, seed: 0, max_tokens, stream };
        let (done, total) = (self.asked as f64, Some((self.asked + 1 + later) as f64));
        self.asked += 1;
        let mut chat = self.model.chat(request);
        let mut beats = 0.0;
        let reply = loop {
            self.caller.progress(done + beats / (beats + 10.0), total, doing).await;
            match tokio::time::timeout(HEARTBEAT, &mut chat).await {
                Ok(reply) => break reply,
                Err(_) => beats += 1.0,
            }
        };
        match reply {
            Ok(reply) => {
                self.cut_off += usize::from(reply.cut_off);
                Ok(Some(reply.content))
            }
            Err(ModelError::Overflow) => Ok(None),
            Err(error) => Err(Failure::unavailable(error)),
        }
    }

    fn with_remarks(&self, mut answer: String, pieces: Option<usize>) -> String {
        if let Some(pieces) = pieces {
            let pieces = text::count(pieces, "piece");
            answer += &format!("\n\n[The input was read in {pieces}, and the notes combined.]");
        }
        if self.cut_off > 0 {
            let replies = text::count(self.cut_off, "reply");
            answer += &format!("\n\n[{replies} of the model stopped at the length limit.]");
        }
        answer
    }
}

/// The instruction comes last, where a small model still has it in mind.
fn framed(tag: &str, text: &str, instruction: &str) -> String {
    format!("<{tag}>\n{text}\n</{tag}>\n\n{instruction}")
}

fn too_small() -> Failure {
    Failure::unavailable("the context is too small for this request; raise --context")
}

/// All of `text`, in pieces of at most `most` bytes that end with a line or a word where they can.
fn pieces(mut text: &str, most: usize) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let window = &text[..text.floor_char_boundary(most.max(char::MAX.len_utf8()))];
        let after = |end| window.rfind(end).map(|at| at + 1).filter(|at| *at > most / 2);
        let end = after('\n').or_else(|| after(' ')).filter(|_| window.len() < text.len());
        let piece;
        (piece, text) = text.split_at(end.unwrap_or(window.len()));
        (!piece.is_empty()).then_some(piece)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pieces_keep_every_byte_and_end_with_lines() {
        assert_eq!(pieces("one a\ntwo b\nend", 9).collect::<Vec<_>>(), ["one a\n", "two b\nend"]);
        for text in ["語".repeat(50), "a🙂 b\n\n".repeat(20), "x".repeat(99)] {
            for most in 4..40 {
                assert_eq!(pieces(&text, most).collect::<String>(), text);
                assert!(pieces(&text, most).all(|piece| piece.len() <= most));
            }
        }
    }
}
