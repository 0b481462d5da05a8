//! Checks `--option` before a run, since backends ignore what they do not know without a word.

use serde_json::{Map, Value};

use super::BadSetting;
use crate::text;

/// Options that take a number, under the names that the usual servers know them by.
const NUMBERS: &[&str] = &[
    "temperature",
    "seed",
    "max_tokens",
    "top_k",
    "top_p",
    "top_a",
    "min_p",
    "typical_p",
    "repeat_last_n",
    "repeat_penalty",
    "repetition_penalty",
    "presence_penalty",
    "frequency_penalty",
    "min_tokens",
];
const OTHERS: &[&str] =
    &["stop", "chat_template_kwargs", "reasoning_effort", "parallel_tool_calls", "logit_bias"];

/// `only` is all that the backend reads, where that is known.
pub fn check(
    options: &Map<String, Value>,
    backend: &str,
    only: Option<&[&str]>,
) -> Result<(), BadSetting> {
    let usual = [NUMBERS, OTHERS].concat();
    let known = only.unwrap_or(&usual);
    for (key, value) in options {
        let is_near = |name: &&str| {
            let plain = |text: &str| text.to_lowercase().replace(['-', '_', ' '], "");
            strsim::damerau_levenshtein(&plain(key), &plain(name)) <= 1
        };
        let shown = text::line(key, 60);
        if !known.contains(&key.as_str()) && (only.is_some() || known.iter().any(is_near)) {
            let hint = text::suggest(key, known.iter().copied());
            return Err(BadSetting(format!("{backend} would ignore --option {shown}; {hint}")));
        }
        if NUMBERS.contains(&key.as_str()) && !value.is_number() && !value.is_null() {
            return Err(BadSetting(format!("--option {shown} takes a number, and not {value}")));
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_near_miss_is_refused_and_a_servers_own_option_is_not() {
        let checked = |key: &str, value| {
            check(&Map::from_iter([(key.to_owned(), value)]), "it", None).map_err(|why| why.0)
        };
        for key in ["top-k", "topK", "TOP_K", "tpo_k", "temprature", "max-tokens"] {
            assert!(checked(key, json!(1)).unwrap_err().contains("would ignore"), "{key}");
        }
        for key in ["top_k", "top_a", "dry_multiplier", "xtc_probability"] {
            assert_eq!(checked(key, json!(1)), Ok(()));
        }
        assert!(checked("top_p", json!("0,9")).unwrap_err().contains("takes a number"));
    }
}
