//! Finds replies that cannot be graded call by call: cut off, or with a call that was not parsed.

use std::sync::LazyLock;

use regex::Regex;

use super::{Failure, Reason};
use crate::model::{Reply, ToolSpec};

static TAG: LazyLock<Regex> = LazyLock::new(|| {
    crate::text::pattern(
        r"(?x-u) </?tool_call | <\|tool_call | \[TOOL_CALLS\] | </?function[=_] | <\|python_tag\|> | <start_function_call>",
    )
});
/// An object with a name and arguments, which a record in an answer can be too.
static CALL_SHAPE: LazyLock<Regex> = LazyLock::new(|| {
    let (name, arguments) =
        (r#"["']name["']\s*:"#, r#"["'](arguments|parameters)["']\s*:\s*["']?[{\[]"#);
    crate::text::pattern(&format!("(?s){name}.*{arguments}|{arguments}.*{name}"))
});
static NAME_FIELD: LazyLock<Regex> =
    LazyLock::new(|| crate::text::pattern(r#"["']name["']\s*:\s*["']([^"']+)["']"#));
static ARGUMENTS_FIELD: LazyLock<Regex> =
    LazyLock::new(|| crate::text::pattern(r#"["'](arguments|parameters)["']\s*:"#));
static CALLED_NAME: LazyLock<Regex> = LazyLock::new(|| {
    crate::text::pattern(
        r#""name" *: *"([^"]+)"[ \n\t]*,[ \n\t]*"(?:arguments|parameters)"|<function=([^>]+)>|tool '([^']+)' not found"#,
    )
});

/// The tools that a reply tried to call, by its raw text and by the parser's complaint.
pub fn attempted_names(reply: &Reply) -> Vec<String> {
    let mut names = called_names(&written(reply));
    names.extend(called_names(reply.unparsed.as_deref().unwrap_or_default()));
    names
}

fn called_names(text: &str) -> Vec<String> {
    let name = |found: regex::Captures<'_>| {
        Some(found.iter().skip(1).flatten().next()?.as_str().to_owned())
    };
    CALLED_NAME.captures_iter(text).filter_map(name).collect()
}

/// What the model wrote after its thinking, as far as is known.
fn written(reply: &Reply) -> String {
    let Some(raw) = &reply.raw else { return reply.content.clone() };
    let said = raw.rsplit("</think>").next().unwrap_or(raw);
    if reply.thinking.is_empty() { said.to_owned() } else { said.replacen(&reply.thinking, "", 1) }
}

/// Whether `words` are a call that was not parsed. What only looks like one, and names no tool,
/// is an answer if `is_answer`.
fn is_call(words: &str, shown: &[ToolSpec], is_answer: bool) -> bool {
    let is_shown = |name: &str| shown.iter().any(|tool| tool.name == name);
    let as_json = ARGUMENTS_FIELD.is_match(words)
        && NAME_FIELD.captures_iter(words).any(|found| is_shown(&found[1]));
    let as_code = (words.trim_start_matches(['`', '[']).split_once('('))
        .is_some_and(|(name, _)| is_shown(name))
        && words.trim_end_matches(['`', ']']).ends_with(')');
    let tagged = TAG.find(words).map(|tag| &words[tag.start()..]);
    let in_tags = tagged.is_some_and(|rest| {
        rest.contains(['{', '=']) || shown.iter().any(|tool| rest.contains(&tool.name))
    });
    let looks_so = tagged.is_some() || CALL_SHAPE.is_match(words) || words == "[]" || words == "{}";
    as_json || as_code || in_tags || (looks_so && !is_answer)
}

/// `is_answer`: the reply's words are what the case wants to hear.
pub fn defect(reply: &Reply, shown: &[ToolSpec], is_answer: bool) -> Option<Failure> {
    if reply.cut_off {
        let length = reply
            .reply_tokens
            .map(|n| format!(" after {n} tokens (see --max-tokens)"))
            .unwrap_or_default();
        return Some(Failure::new(Reason::CutOff, format!("the reply was cut off{length}")));
    }
    let written = written(reply);
    let is_shown = |name: &str| shown.iter().any(|tool| tool.name == name);
    let malformed = |what: &str, text: &str| {
        Failure::new(Reason::MalformedCall, format!("{what}: {}", text.trim()))
    };
    let lost = |what: &str, text: &str| match attempted_names(reply)
        .into_iter()
        .find(|name| !is_shown(name))
    {
        Some(name) => {
            Failure::new(Reason::UnknownTool, format!("there is no tool {name}: {}", text.trim()))
        }
        None => malformed(what, text),
    };
    if let Some(why) = &reply.unparsed {
        return Some(lost("the call could not be parsed", why));
    }
    let words = reply.content.trim();
    if !reply.calls.is_empty() {
        // Arguments may themselves look like calls.
        let nested: usize =
            reply.calls.iter().map(|call| called_names(&call.to_string()).len()).sum();
        let dropped = reply.raw.is_some()
            && called_names(&written).len()
                > reply.calls.len() + nested + called_names(words).len();
        return dropped.then(|| lost("the backend dropped one of the calls", &written));
    }
    let calls_in = |text| TAG.find_iter(text).count() + CALL_SHAPE.find_iter(text).count();
    if is_call(words, shown, is_answer) {
        Some(malformed("a call was written as text", words))
    } else if calls_in(&written) > calls_in(words)
        || called_names(&written).len() > called_names(words).len()
        || (words.is_empty() && !written.trim().is_empty())
    {
        Some(lost("the backend dropped the call", &written))
    } else if words.is_empty() {
        Some(Failure::new(Reason::MalformedCall, "the reply has neither words nor a call"))
    } else {
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_only_looks_like_a_call_may_be_the_answer() {
        let parameters = serde_json::Value::Null;
        let shown = [ToolSpec { name: "light".into(), description: String::new(), parameters }];
        // Whether it is a defect where the case wants other words, and where it wants these.
        for (words, defects) in [
            (r#"{"name": "Pip", "parameters": "2B"}"#, [false, false]),
            (r#"[{"name": "Pip"}, {"arguments": 3}]"#, [false, false]),
            ("[]", [true, false]),
            ("{}", [true, false]),
            (r#"{"name": "Pip", "parameters": {"size": "2B"}}"#, [true, false]),
            ("Calls go between <tool_call> tags.", [true, false]),
            (r#"{"parameters": "hall", "name": "light"}"#, [true, true]),
            (r#"Voilà: {'name': 'light', 'é': 1, 'arguments': {}}"#, [true, true]),
            (r#"<tool_call>{"name": "lamp", "argu"#, [true, true]),
            ("<tool_call>light</tool_call>", [true, true]),
            ("light(room='hall')", [true, true]),
        ] {
            for raw in [None, Some(words.to_owned())] {
                let reply = Reply { content: words.into(), raw, ..Reply::default() };
                let found = [false, true].map(|wanted| defect(&reply, &shown, wanted).is_some());
                assert_eq!(found, defects, "{words}");
            }
        }
    }
}
