//! Cuts prose and names into words that can be compared.

/// Lower-case runs of letters and digits. In Chinese, Japanese and Thai, which have no spaces,
/// each character counts as a word.
pub fn words(text: &str) -> Vec<String> {
    let mut spaced = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            _ if !c.is_alphanumeric() => spaced.push(' '),
            '\u{e00}'..='\u{e7f}' | '\u{2e80}'..='\u{9fff}' => spaced.extend([' ', c, ' ']),
            _ => spaced.push(c),
        }
    }
    spaced.to_lowercase().split_whitespace().map(str::to_owned).collect()
}

/// The words of a name in snake case, kebab case or camel case.
pub fn name_words(name: &str) -> Vec<String> {
    words(&heck::AsSnakeCase(name).to_string())
}

/// The words of prose or of a name that say something, each without its English ending.
pub fn stems(text: &str) -> std::collections::HashSet<String> {
    let stem = |word: String| {
        let cut = ["ies", "ing", "ed", "es", "s", "y", "e"]
            .iter()
            .filter_map(|end| word.strip_suffix(end));
        cut.into_iter()
            .find(|stem| stem.len() > 2 && !word.ends_with("ss") || word == "ids" && *stem == "id")
            .unwrap_or(&word)
            .to_owned()
    };
    name_words(text).into_iter().filter(|word| !is_filler(word)).map(stem).collect()
}

/// Words with a space on both sides of each, so that `contains` finds only whole ones.
pub fn phrase(words: &[String]) -> String {
    format!(" {} ", words.join(" "))
}

pub fn is_filler(word: &str) -> bool {
    const FILLERS: &[&str] = &[
        "a", "an", "and", "are", "as", "at", "be", "by", "for", "given", "in", "is", "it", "its",
        "of", "or", "s", "that", "the", "their", "this", "tool", "with", "you", "your",
    ];
    FILLERS.contains(&word)
}

/// Whether four fifths of all that two sorted sets hold is in both.
pub fn are_alike<T: Ord>(a: &[T], b: &[T]) -> bool {
    let common = a.iter().filter(|item| b.binary_search(item).is_ok()).count();
    common > 0 && common * 5 >= (a.len() + b.len() - common) * 4
}

/// The most items of a set that another can lack and still be alike.
pub fn slack(items: usize) -> usize {
    items / 5
}

/// `` `a`, `b` ``.
pub fn quoted(names: &[impl AsRef<str>]) -> String {
    names.iter().map(|name| format!("`{}`", name.as_ref())).collect::<Vec<_>>().join(", ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_and_prose_are_cut_into_words() {
        assert_eq!(name_words("crm__getAndSetURL"), ["crm", "get", "and", "set", "url"]);
        assert_eq!(words("Météo, 天気!"), ["météo", "天", "気"]);
    }
}
