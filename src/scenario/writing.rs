//! Writes JSON values as YAML that is pleasant to edit and reads back exactly. serde_yaml's own
//! writer folds no long text, and puts no short collection on one line.

use std::fmt::Write;

use serde_json::Value;

use crate::text;

const WIDTH: usize = 80;
/// Well inside what a scenario may nest.
const MAX_DEPTH: usize = 48;
/// YAML looks only 1024 characters ahead for a key's colon.
const LONGEST_KEY: usize = 1000;
/// A scenario's reader limits open brackets, and counts those in text too.
const MOST_OPEN_BRACKETS: usize = 16;
/// Older YAML, which some editors follow, reads these as other than text.
const RESERVED: [&str; 9] = ["true", "false", "null", "yes", "no", "on", "off", "y", "n"];

/// A scenario reads `<<` as a merge, however it is quoted.
pub fn can_be_key(key: &str) -> bool {
    key != "<<" && word(key).len() <= LONGEST_KEY
}

pub fn can_hold(value: &Value) -> bool {
    fn within(value: &Value, depth: usize) -> bool {
        let inner = |value| depth > 0 && within(value, depth - 1);
        match value {
            Value::Array(items) => items.iter().all(inner),
            Value::Object(map) => map.iter().all(|(key, value)| can_be_key(key) && inner(value)),
            _ => true,
        }
    }
    within(value, MAX_DEPTH)
}

/// `key: value`, on as many lines as it needs.
pub fn entry(indent: usize, key: &str, value: &Value) -> String {
    node(&format!("{:indent$}{}:", "", word(key)), indent + 2, value)
}

/// `- value`, on as many lines as it needs.
pub fn item(indent: usize, value: &Value) -> String {
    node(&format!("{:indent$}-", ""), indent + 2, value)
}

/// A case as a list's item, with a line for each key and each expected call. `notes` are comments,
/// by the key that each stands above.
pub fn case(indent: usize, case: &Value, notes: &[(&str, &str)]) -> String {
    let (mut text, inner) = (String::new(), indent + 2);
    let dashed = |indent: usize, lines: String| format!("{:indent$}- {}", "", &lines[indent + 2..]);
    for (key, value) in case.as_object().into_iter().flatten() {
        let is_first = text.is_empty();
        let above = notes.iter().filter(|(of, _)| of == key);
        text.extend(above.map(|(_, note)| comment(if is_first { indent } else { inner }, note)));
        let only = value.as_object().filter(|keys| key == "expect" && keys.len() == 1);
        match only.and_then(|keys| keys.get("calls")?.as_array()).filter(|all| !all.is_empty()) {
            Some(calls) => {
                text += &format!("{0:inner$}expect:\n{0:inner$}  calls:\n", "");
                for call in calls.iter().filter_map(Value::as_object) {
                    let keys = call.iter().map(|(key, value)| entry(inner + 6, key, value));
                    text += &dashed(inner + 4, keys.collect());
                }
            }
            None if is_first => text += &dashed(indent, entry(inner, key, value)),
            None => text += &entry(inner, key, value),
        }
    }
    text
}

/// The prompt's first words, in a form that needs no quotes after `--case`.
pub fn id_from_prompt(prompt: &str) -> String {
    const LONGEST_ID: usize = 40;
    let mut stem = String::new();
    for word in prompt.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()) {
        if stem.len() + word.len() > LONGEST_ID {
            break;
        }
        stem += &(word.to_lowercase() + "-");
    }
    stem.strip_suffix('-').unwrap_or("case").to_owned()
}

/// A tool's name in a form that needs no quotes after `--case`.
pub fn id_stem(tool: &str) -> String {
    let tame = tool.replace(|c: char| !c.is_alphanumeric() && !"_.".contains(c), "-");
    Some(tame.trim_matches('-')).filter(|stem| !stem.is_empty()).unwrap_or("tool").to_owned()
}

/// `stem`, or else `stem-2`, `stem-3` and so on.
pub fn new_id(stem: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let mut ids = std::iter::once(stem.to_owned()).chain((2..).map(|n| format!("{stem}-{n}")));
    ids.find(|id| !is_taken(id)).unwrap_or_default()
}

/// Prose of our own as a comment.
pub fn comment(indent: usize, prose: &str) -> String {
    // YAML takes these for line breaks, which would end the comment.
    let prose = prose.replace(['\u{2028}', '\u{2029}'], " ");
    text::wrap("", &prose, WIDTH.saturating_sub(indent + 2).max(WIDTH / 2))
        .lines()
        .map(|line| format!("{:indent$}# {line}", "").trim_end().to_owned() + "\n")
        .collect()
}

/// Lines of YAML at an indent, which take effect once each `# ` is deleted.
pub fn commented(indent: usize, lines: &str) -> String {
    let comment =
        |line: &str| format!("{:indent$}#{}{line}\n", "", if line.is_empty() { "" } else { " " });
    lines.lines().map(comment).collect()
}

/// `lead` ends in a key's colon or a list's dash; what belongs to it is indented by `indent`.
fn node(lead: &str, indent: usize, value: &Value) -> String {
    let line = format!("{lead} {}\n", flow(value));
    let fits = line.len() <= WIDTH + 1;
    let inside = match value {
        Value::String(text) => return format!("{lead} {}\n", prose(text, lead.len(), indent)),
        Value::Array(items) if !fits => items.iter().map(|each| item(indent, each)).collect(),
        Value::Object(map) if !fits => {
            map.iter().map(|(key, value)| entry(indent, key, value)).collect()
        }
        _ => String::new(),
    };
    if inside.is_empty() {
        line
    } else if lead.ends_with('-') {
        format!("{lead} {}", &inside[indent..])
    } else {
        format!("{lead}\n{inside}")
    }
}

/// A value on one line.
pub fn flow(value: &Value) -> String {
    match value {
        Value::String(text) => word(text),
        Value::Array(items) => format!("[{}]", Vec::from_iter(items.iter().map(flow)).join(", ")),
        Value::Object(map) => {
            let pairs = map.iter().map(|(key, value)| format!("{}: {}", word(key), flow(value)));
            format!("{{{}}}", Vec::from_iter(pairs).join(", "))
        }
        other => other.to_string(),
    }
}

/// Text on one line, fit for a key and for the inside of brackets.
pub fn word(text: &str) -> String {
    let is_tame = text.chars().all(|c| c.is_ascii_alphanumeric() || " _-./$@()".contains(c));
    if is_tame && may_go_bare(text) { text.to_owned() } else { quoted(text) }
}

fn may_go_bare(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_alphabetic() || "_/$".contains(c))
        && !text.ends_with(' ')
        && !RESERVED.contains(&text.to_lowercase().as_str())
}

/// The plainest spelling that reads back as `text`, for a line that has `taken` columns so far.
fn prose(text: &str, taken: usize, indent: usize) -> String {
    if text.is_empty() || piles_up_brackets(text) || text.contains(|c| c != '\n' && is_unseen(c)) {
        return quoted(text);
    }
    let block = |style: &str, lines: &str| {
        format!("{style}\n{}", textwrap::indent(lines, &" ".repeat(indent)))
    };
    let spelling = if text.contains('\n') {
        block("|-", text)
    } else if taken + 1 + text.len() > WIDTH && text.contains(' ') {
        let options = textwrap::Options::new(WIDTH.saturating_sub(indent).max(WIDTH / 2))
            .break_words(false)
            .word_splitter(textwrap::WordSplitter::NoHyphenation);
        block(">-", &textwrap::fill(text, options))
    } else if may_go_bare(text) {
        text.to_owned()
    } else {
        return quoted(text);
    };
    let reads_back = |spelling: &String| {
        serde_yaml::from_str::<Value>(&format!("key: {spelling}\n"))
            .is_ok_and(|read| read["key"] == text)
    };
    // Folding loses a run of spaces at a line's end, which a literal block keeps.
    let literal = (taken + text.len() > WIDTH).then(|| block("|-", text));
    [spelling].into_iter().chain(literal).find(reads_back).unwrap_or_else(|| quoted(text))
}

/// What YAML forbids or takes for a line break, and what an editor would hide.
fn is_unseen(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{200b}'..='\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2060}'..='\u{2069}')
        || matches!(c, '\u{feff}' | '\u{fffe}' | '\u{ffff}' | '\u{e0000}'..='\u{e007f}')
}

fn piles_up_brackets(text: &str) -> bool {
    let mut open = 0usize;
    text.chars().any(|c| {
        open = (open + usize::from("[{".contains(c))).saturating_sub(usize::from("]}".contains(c)));
        open > MOST_OPEN_BRACKETS
    })
}

fn quoted(text: &str) -> String {
    let hide_brackets = piles_up_brackets(text);
    let mut quoted = String::new();
    for c in Value::from(text).to_string().chars() {
        let _ = match u32::from(c) {
            _ if !(is_unseen(c) || hide_brackets && "[{".contains(c)) => quoted.write_char(c),
            code @ ..=0xffff => write!(quoted, "\\u{code:04x}"),
            code => write!(quoted, "\\U{code:08x}"),
        };
    }
    quoted
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};
    use serde_json::json;

    use super::*;

    fn awkward_text() -> impl Strategy<Value = String> {
        let pieces = "a|word |a few plain words in a row | |  |\n|\n\n|\n  |\r|\t|: |:| #|#|\"|'|\\|- |\
                      ---|...|[|}|,|*|&|!|%|>|?|~|null|No|1e3|0x1F|.inf|${X}|<<|é|\0|\u{1b}|\u{7f}|\
                      \u{85}|\u{a0}|\u{2028}|\u{feff}|\u{e0041}|😀";
        let piece = prop::sample::select(Vec::from_iter(pieces.split('|').chain(["|"])));
        let tame = prop::sample::select(vec!["some plain words ", "x", " ", "\n", "# ", ": "]);
        prop_oneof![prop::collection::vec(piece, 0..6), prop::collection::vec(tame, 0..24)]
            .prop_map(|pieces| pieces.concat())
    }

    fn any_value() -> impl Strategy<Value = Value> {
        let leaf = prop_oneof![
            6 => awkward_text().prop_map(Value::from),
            1 => any::<i64>().prop_map(Value::from),
            1 => any::<f64>().prop_map(Value::from),
            1 => any::<Option<bool>>().prop_map(Value::from),
        ];
        leaf.prop_recursive(3, 12, 4, |inner| {
            prop_oneof![
                prop::collection::vec(inner.clone(), 0..4).prop_map(Value::from),
                prop::collection::vec((awkward_text(), inner), 0..4).prop_map(Value::from_iter),
            ]
        })
    }

    proptest! {
        #![proptest_config(Config {
            cases: 2000,
            rng_seed: RngSeed::Fixed(4),
            failure_persistence: None,
            ..Config::default()
        })]

        #[test]
        fn any_value_reads_back_and_stays_a_comment_when_commented(value in any_value()) {
            let (active, hidden) = (entry(2, "b", &value), commented(2, &entry(0, "c", &value)));
            let text = format!("a:\n{active}{hidden}");
            let read: Value = serde_yaml::from_str(&text).unwrap();
            prop_assert_eq!(read, json!({"a": {"b": value}}), "{}", text);
        }
    }

    #[test]
    fn long_text_becomes_a_block_and_short_collections_take_one_line() {
        let value =
            json!({"long": "word ".repeat(17) + "end", "lines": "a\n  b", "few": ["no", 1]});
        let first_line = ["word"; 15].join(" ");
        assert_eq!(
            entry(0, "k", &value),
            format!(
                "k:\n  long: >-\n    {first_line}\n    word word end\n  \
                 lines: |-\n    a\n      b\n  few: [\"no\", 1]\n"
            )
        );
    }
}
