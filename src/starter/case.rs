//! The case that a tool starts with, made up from its description and its required arguments.

use std::sync::LazyLock;

use regex::Regex;
use serde_json::{Map, Value};

use super::sample;
use crate::model::schema;
use crate::scenario::writing;
use crate::text;
use crate::tools::Tool;
use crate::words::name_words;

const LONGEST_SENTENCE: usize = 200;

pub struct Case<'a> {
    pub tool: &'a Tool,
    pub prompt: String,
    /// Only what the prompt states.
    pub args: Map<String, Value>,
}

impl<'a> Case<'a> {
    pub fn starter(tool: &'a Tool) -> Self {
        let schema = schema::plain(&tool.schema).0;
        let values = sample::required(&schema).map(|(name, of)| (name, sample::value(name, of)));
        let mut case = Self { tool, prompt: request(tool), args: Map::new() };
        let mut phrases = Vec::new();
        for (name, value) in values {
            let spoken = name_words(name).join(" ");
            let Some(value) = value else {
                phrases.push(format!("any suitable {spoken}"));
                continue;
            };
            phrases.push(format!("{value} as the {spoken}"));
            case.expect(name, value);
        }
        if !phrases.is_empty() {
            case.prompt += &format!(" Use {}.", phrases.join(" and "));
        }
        case
    }

    /// Objects are left unchecked, since a right call may fill in their optional fields.
    fn expect(&mut self, name: &str, value: Value) {
        let is_scalar = |value: &Value| !value.is_object() && !value.is_array();
        let is_flat = value.as_array().map_or(is_scalar(&value), |all| all.iter().all(is_scalar));
        if is_flat && writing::can_be_key(name) {
            self.args.insert(name.to_owned(), value);
        }
    }
}

/// The first sentence of the description, or else the words of the name, without a full stop.
pub fn purpose(tool: &Tool) -> String {
    static END: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"[.!?]\s+[^a-z\s]|\n\s*[^a-z\s]").expect("a fixed pattern"));
    let first = END.split(tool.description.trim()).next().unwrap_or_default();
    let sentence = text::line(first, LONGEST_SENTENCE);
    match sentence.trim_end_matches(['.', ':', '!', '?', ' ']) {
        "" => name_words(&tool.name).join(" "),
        sentence => sentence.to_owned(),
    }
}

/// "Lists the branches" becomes "List the branches."
fn request(tool: &Tool) -> String {
    static PREAMBLE: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?i-u)^(use this( tool)? to|(a )?tool (to|that)|this tool( will)?) ")
            .expect("a fixed pattern")
    });
    let purpose = purpose(tool);
    let purpose = PREAMBLE.replace(&purpose, "");
    let (verb, rest) = purpose.split_at(purpose.find(' ').unwrap_or(purpose.len()));
    let ends = |endings: &[&str]| endings.iter().any(|ending| verb.ends_with(ending));
    let verb = match verb.strip_suffix('s') {
        Some(stem) if ends(&["ies"]) => format!("{}y", stem.trim_end_matches("ie")),
        Some(stem) if ends(&["ches", "shes", "sses", "xes", "oes"]) => {
            stem.trim_end_matches('e').to_owned()
        }
        Some(stem) if !ends(&["ss", "us", "is"]) => stem.to_owned(),
        _ => verb.to_owned(),
    };
    let mut letters = verb.chars();
    let capital: String = letters.next().into_iter().flat_map(char::to_uppercase).collect();
    format!("{capital}{}{rest}.", letters.as_str())
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::tools::Target;

    #[test]
    fn a_description_becomes_a_request() {
        for (description, wanted) in [
            ("Shows the status. Slow.", "Show the status."),
            ("Switches branches", "Switch branches."),
            ("This tool queries a table, e.g. users", "Query a table, e.g. users."),
            ("\n  Compress a\n  folder\n\n  Args:\n    x", "Compress a folder."),
            ("", "List open orders."),
        ] {
            let target = Target::Mock { returns: String::new() };
            let tool = Tool::new("listOpen_orders".into(), description.into(), json!({}), target);
            assert_eq!(Case::starter(&tool).prompt, wanted);
        }
    }
}
