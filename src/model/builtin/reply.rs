//! Tells the words from the `<tool_call>` blocks in what the model wrote.

use serde_json::{Deserializer, Map, Value};

use crate::model::{Call, Reply};

const OPEN: &str = "<tool_call>";
const CLOSE: &str = "</tool_call>";

/// Fills `content`, `calls`, `unparsed` and `raw`. A block that does not parse stays in `content`.
pub fn parse(raw: String) -> Reply {
    let mut reply = Reply::default();
    let mut content = String::new();
    let mended = crate::json_text::mend(raw.as_bytes()).into_owned();
    let mut rest = mended.as_str();
    while let Some((words, block)) = rest.split_once(OPEN) {
        content.push_str(words);
        rest = match read_block(block) {
            Ok((call, after)) => {
                reply.calls.push(call);
                after
            }
            Err(reason) => {
                reply.unparsed.get_or_insert(reason);
                content.push_str(OPEN);
                block
            }
        };
    }
    content.push_str(rest);
    let words = crate::text::trim_keeping_indent(&content);
    let words = if reply.calls.is_empty() { words } else { words.trim_start() };
    Reply { content: words.to_owned(), raw: Some(raw), ..reply }
}

/// Reads the JSON before it looks for the closing tag, which an argument may contain.
fn read_block(block: &str) -> Result<(Call, &str), String> {
    let mut values = Deserializer::from_str(block.trim_start()).into_iter::<Value>();
    let value = values.next().ok_or("the call is empty")?;
    let value = value.map_err(|error| format!("the call is not valid JSON: {error}"))?;
    let after = block.trim_start()[values.byte_offset()..].trim_start();
    // Other backends, too, take a whole call that ends the reply without its closing tag.
    let after = after.strip_prefix(CLOSE).or(after.is_empty().then_some(after));
    Ok((read_call(value)?, after.ok_or("text follows the call's JSON")?))
}

fn read_call(value: Value) -> Result<Call, &'static str> {
    let Value::Object(mut fields) = value else { return Err("the call is not a JSON object") };
    let Some(Value::String(name)) = fields.remove("name") else {
        return Err("the call has no `name`");
    };
    let arguments = match fields.remove("arguments") {
        Some(Value::Object(arguments)) => Some(arguments),
        Some(Value::String(json)) => serde_json::from_str(&json).ok(),
        None | Some(Value::Null) if fields.is_empty() => Some(Map::new()),
        None => return Err("the call has no `arguments`"),
        Some(_) => None,
    };
    let arguments = arguments.ok_or("the call's `arguments` are not a JSON object")?;
    Ok(Call { id: String::new(), name, arguments })
}

/// Picks the words out of a reply that is still being written.
#[derive(Default)]
pub struct Words {
    /// Text whose meaning depends on what follows: blanks, the start of a tag, an open block.
    held: String,
    begun: bool,
}

impl Words {
    /// The words that `piece` adds.
    pub fn push(&mut self, piece: &str) -> String {
        self.held.push_str(piece);
        while let Some(block) = self.first_block() {
            self.held.replace_range(block, "");
        }
        let half_tag = (1..OPEN.len()).find(|&n| self.held.ends_with(&OPEN[..n])).unwrap_or(0);
        self.release(self.held.find(OPEN).unwrap_or(self.held.len() - half_tag))
    }

    pub fn finish(mut self) -> String {
        self.release(self.held.find(OPEN).unwrap_or(self.held.len()))
    }

    fn first_block(&self) -> Option<std::ops::Range<usize>> {
        let start = self.held.find(OPEN)?;
        Some(start..start + self.held[start..].find(CLOSE)? + CLOSE.len())
    }

    fn release(&mut self, end: usize) -> String {
        let end = self.held[..end].trim_end().len();
        let words: String = self.held.drain(..end).collect();
        let words = if self.begun { words } else { words.trim_start().to_owned() };
        self.begun |= !words.is_empty();
        words
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn block(json: &str) -> String {
        format!("{OPEN}\n{json}\n{CLOSE}")
    }

    fn calls(reply: &Reply) -> Vec<String> {
        reply.calls.iter().map(Call::to_string).collect()
    }

    #[test]
    fn calls_are_taken_out_of_the_words() {
        let first = block(r#"{"name": "a", "arguments": {"x": "</tool_call>"}}"#);
        let second = block(r#"{"name": "b", "arguments": "{\"y\": 2}"}"#);
        let raw = format!("Looking.\n{first}\n{second}\n{OPEN}{{\"name\": \"c\"}}");
        let reply = parse(raw.clone());
        assert_eq!(calls(&reply), [r#"a {"x":"</tool_call>"}"#, r#"b {"y":2}"#, "c {}"]);
        assert_eq!((&*reply.content, reply.unparsed, reply.raw), ("Looking.", None, Some(raw)));
    }

    #[test]
    fn a_broken_block_is_reported_and_kept_beside_the_good_ones() {
        for (json, reason) in [
            ("", "not valid JSON"),
            (r#"{"name": "a", "arguments": {"x": 1}"#, "not valid JSON"),
            (r#"{"name": "a", "arguments": {}}}"#, "text follows"),
            (r#"[{"name": "a"}]"#, "the call is not a JSON object"),
            (r#"{"arguments": {}}"#, "no `name`"),
            (r#"{"name": "a", "parameters": {"x": 1}}"#, "no `arguments`"),
            (r#"{"name": "a", "arguments": "x=1"}"#, "`arguments` are not"),
            (r#"{"name": "a", "arguments": [1]}"#, "`arguments` are not"),
        ] {
            let reply = parse(block(json) + &block(r#"{"name": "b", "arguments": {}}"#));
            assert!(reply.unparsed.as_ref().is_some_and(|why| why.contains(reason)), "{reply:?}");
            assert_eq!((calls(&reply), reply.content), (vec!["b {}".to_owned()], block(json)));
        }
    }

    #[test]
    fn a_call_that_was_cut_off_is_unparsed() {
        for raw in [OPEN.to_owned(), format!("{OPEN}\n{{\"name\": \"a")] {
            assert!(parse(raw).unparsed.is_some());
        }
    }

    #[test]
    fn streamed_words_leave_out_calls_however_the_text_is_split() {
        let call = block(r#"{"name": "a", "arguments": {}}"#);
        for (raw, expected) in [
            (format!("\nIs 1 < 2? Ça va.\n{call}Yes <tool"), "Is 1 < 2? Ça va.\nYes <tool"),
            (format!("{call}\n{call}\n{OPEN}{{\"na"), ""),
        ] {
            let characters: Vec<char> = raw.chars().collect();
            for size in 1..=characters.len() {
                let mut words = Words::default();
                let pieces = characters.chunks(size).map(String::from_iter);
                let shown: String = pieces.map(|piece| words.push(&piece)).collect();
                assert_eq!(shown + &words.finish(), expected, "in pieces of {size}");
            }
        }
    }
}
