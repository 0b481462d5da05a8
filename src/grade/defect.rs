//! Finds replies that cannot be graded call by call: cut off, or with a call that was not parsed.

use std::sync::LazyLock;

use regex::Regex;

use super::{Failure, Reason};
use crate::model::{Reply, ToolSpec};

fn fixed(pattern: &str) -> Regex {
    Regex::new(pattern).expect("a fixed pattern")
}

static MARKUP: LazyLock<Regex> = LazyLock::new(|| {
    fixed(
        r#"(?x-u) </?tool_call | <\|tool_call | \[TOOL_CALLS\] | </?function[=_] | <\|python_tag\|> | <start_function_call>
        | ["']name["']\s*:[\x00-\x7f]*["'](arguments|parameters)["']\s*:
        | ["']arguments["']\s*:[\x00-\x7f]*["']name["']\s*:"#,
    )
});
static CALLED_NAME: LazyLock<Regex> = LazyLock::new(|| {
    fixed(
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

pub fn defect(reply: &Reply, shown: &[ToolSpec]) -> Option<Failure> {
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
    let as_code = words
        .trim_start_matches(['`', '['])
        .split_once('(')
        .is_some_and(|(name, _)| is_shown(name))
        && words.trim_end_matches(['`', ']']).ends_with(')');
    if MARKUP.is_match(words) || as_code || words == "[]" || words == "{}" {
        Some(malformed("a call was written as text", words))
    } else if MARKUP.is_match(&written) || (words.is_empty() && !written.trim().is_empty()) {
        Some(lost("the backend dropped the call", &written))
    } else if words.is_empty() {
        Some(Failure::new(Reason::MalformedCall, "the reply has neither words nor a call"))
    } else {
        None
    }
}
