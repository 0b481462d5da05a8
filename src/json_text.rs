//! JSON as other programs write it. JavaScript and Python let a string hold half a surrogate pair,
//! as when an emoji is cut in two, and serde_json refuses the whole document for it.

use std::borrow::Cow;

/// The text of `bytes`, with U+FFFD for whatever is no character.
pub fn mend(bytes: &[u8]) -> Cow<'_, str> {
    let mut text = String::from_utf8_lossy(bytes);
    let unit = |text: &str, at: usize| {
        u16::from_str_radix(text.get(at..at + 6)?.strip_prefix("\\u")?, 16).ok()
    };
    let mut from = 0;
    while let Some(at) = text.get(from..).and_then(|rest| Some(from + rest.find('\\')?)) {
        from = match (unit(&text, at), unit(&text, at + 6)) {
            (Some(0xd800..=0xdbff), Some(0xdc00..=0xdfff)) => at + 12,
            (Some(0xd800..=0xdfff), _) => {
                text.to_mut().replace_range(at..at + 6, "\\ufffd");
                at + 6
            }
            _ => at + 2,
        };
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_is_no_character_is_replaced() {
        for (json, text) in [
            (&br#""a\ud83c""#[..], "a\u{fffd}"),
            (br#""\udf89\uD83C\ud83c\udf89""#, "\u{fffd}\u{fffd}🎉"),
            (br#""\\ud83c \\\ud83c\n""#, "\\ud83c \\\u{fffd}\n"),
            (b"\"\xf0\x9f\"", "\u{fffd}"),
        ] {
            assert_eq!(serde_json::from_str::<String>(&mend(json)).unwrap(), text);
        }
    }
}
