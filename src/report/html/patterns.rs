//! A verdict's regular expressions, said in words. The transcript's expectation has them as written.

use std::sync::LazyLock;

use regex::{Captures, Regex};

/// As a matcher prints one, or as much of it as a shortened detail keeps.
static QUOTED: LazyLock<Regex> = LazyLock::new(|| {
    let one = r"matching /.*?(?:/|…$)";
    let pattern =
        format!(r"(?s)matching /(.*?)(?:/|…$)((?: and not {one})*)($|[,:}}] |\}}| and | or )");
    Regex::new(&pattern).expect("a valid pattern")
});
/// Plain words or numbers, of which one is to occur.
static CHOICE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"^(?:\(\?i\))?(?:\\b)?([\w ]+(?:\|[\w ]+)*)(?:\\b|\(\\D\|\$\))?$")
        .expect("a valid pattern")
});

pub fn in_words(detail: &str) -> String {
    let say = |found: &Captures<'_>| {
        let words = match CHOICE.captures(&found[1]) {
            Some(choice) => format!("containing \"{}\"", choice[1].replace('|', "\" or \"")),
            None => "in the form that the case names".to_owned(),
        };
        let but = if found[2].is_empty() { "" } else { ", outside the case's exceptions" };
        format!("{words}{but}{}", &found[3])
    };
    QUOTED.replace_all(detail, say).into_owned()
}

#[cfg(test)]
mod tests {
    #[test]
    fn no_pattern_is_left() {
        for (detail, said) in [
            (
                r#"query matching /(?i)pick|choos/, got "a/b""#,
                r#"query containing "pick" or "choos", got "a/b""#,
            ),
            (r"an answer matching /\b48(\D|$)/, got: 22", r#"an answer containing "48", got: 22"#),
            (
                r"path matching /^(\./)?docs/a\.md$/, got 1",
                "path in the form that the case names, got 1",
            ),
            (
                r"gave an answer matching /walrus/ and not matching /s(ay)?/ and not matching /^\W…",
                r#"gave an answer containing "walrus", outside the case's exceptions"#,
            ),
        ] {
            assert_eq!(super::in_words(detail), said);
        }
    }
}
