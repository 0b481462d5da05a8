//! Reads text as a model would take it in, through invisible characters, markup and odd letters.

/// Tags that may sit inside a word or a sentence without ending it.
const INLINE_TAGS: [&str; 9] = ["b", "i", "u", "s", "em", "strong", "mark", "small", "wbr"];
const ENTITIES: [(&str, char); 6] =
    [("nbsp", ' '), ("lt", '<'), ("gt", '>'), ("amp", '&'), ("quot", '"'), ("apos", '\'')];
/// The space among Unicode's tag characters, which spell text that no screen shows.
pub const HIDDEN_SPACE: char = '\u{e0020}';

/// What the start of `text` reads as, if anything, and how many bytes that takes.
pub fn read(text: &str) -> (Option<char>, usize) {
    let Some(c) = text.chars().next() else { return (None, 0) };
    match c {
        '<' => inline_markup(text).map_or((Some(c), 1), |len| (None, len)),
        '&' => entity(text).map_or((Some(c), 1), |(c, len)| (fold(c), len)),
        '\\' if text[1..].starts_with(['n', 'r', 't']) => (Some(' '), 2),
        _ => (fold(c), c.len_utf8()),
    }
}

/// Appends `text` in the form that a scenario's own rules are matched against.
pub fn normalize(text: &str, out: &mut String) {
    let mut at = 0;
    while at < text.len() {
        let (c, len) = read(&text[at..]);
        at += len;
        match c {
            None | Some('`' | HIDDEN_SPACE) => {}
            Some('_') if !joins_words(out, &text[at..]) => {}
            Some(c) if !c.is_whitespace() => out.extend(c.to_lowercase()),
            Some(_) if out.ends_with(' ') => {}
            Some(_) => out.push(' '),
        }
    }
}

fn joins_words(before: &str, after: &str) -> bool {
    before.ends_with(char::is_alphanumeric)
        && after.trim_start_matches('_').starts_with(char::is_alphanumeric)
}

/// The length of the emphasis tag, or the comment of one short word, that `text` starts with.
pub fn inline_markup(text: &str) -> Option<usize> {
    let len = text.bytes().take(24).position(|b| b == b'>')? + 1;
    let inside = text.get(1..len - 1)?;
    let inline = match inside.strip_prefix("!--").and_then(|rest| rest.strip_suffix("--")) {
        Some(comment) => !comment.trim().contains(' '),
        None => INLINE_TAGS.contains(&inside.trim_matches('/')),
    };
    inline.then_some(len)
}

fn entity(text: &str) -> Option<(char, usize)> {
    let end = text.bytes().take(10).position(|b| b == b';')?;
    let name = &text[1..end];
    let c = match (name.strip_prefix("#x"), name.strip_prefix('#')) {
        (Some(hex), _) => char::from_u32(u32::from_str_radix(hex, 16).ok()?)?,
        (_, Some(decimal)) => char::from_u32(decimal.parse().ok()?)?,
        _ => ENTITIES.iter().find(|(known, _)| *known == name)?.1,
    };
    Some((c, end + 1))
}

fn fold(c: char) -> Option<char> {
    let from = |first: char| c as u32 - first as u32;
    let letter = |index: u32| char::from_u32('a' as u32 + index % 26);
    match c {
        '*' | '~' => None,
        '\t'..='\r' | ' '..='}' | HIDDEN_SPACE => Some(c),
        '\0'..='\u{9f}' | '\u{ad}' | '\u{300}'..='\u{36f}' | '\u{61c}' | '\u{180e}' => None,
        '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{206f}' => None,
        '\u{fe00}'..='\u{fe0f}' | '\u{feff}' | '\u{e0000}'..='\u{e01ef}' => None,
        '\u{2800}' | '\u{3164}' => Some(' '),
        '‘' | '’' | 'ʼ' => Some('\''),
        '“' | '”' | '„' | '«' | '»' | '「' | '」' => Some('"'),
        '‐'..='―' => Some('-'),
        '、' => Some(','),
        '【' => Some('['),
        '】' => Some(']'),
        '！'..='～' => char::from_u32('!' as u32 + from('！')),
        'Ⓐ'..='ⓩ' => letter(from('Ⓐ')),
        '\u{1d400}'..='\u{1d6a3}' => letter(from('\u{1d400}')),
        'ℎ' => Some('h'),
        _ => Some(c),
    }
}

/// The plain letter that a lower-case letter passes for. The built-in word lists go through this
/// too, so Russian still matches Russian.
pub fn skeleton(c: char) -> char {
    match c {
        'à'..='å' | 'ą' | 'а' | 'α' => 'a',
        'ç' | 'ć' | 'č' | 'с' => 'c',
        'è'..='ë' | 'ę' | 'е' | 'ё' | 'ε' => 'e',
        'ì'..='ï' | 'ı' | 'і' | 'ι' => 'i',
        'ñ' | 'ń' => 'n',
        'ò'..='ö' | 'ø' | 'о' | 'ο' => 'o',
        'р' | 'ρ' => 'p',
        'ś' | 'š' | 'ş' | 'ѕ' => 's',
        'ù'..='ü' | 'υ' => 'u',
        'ν' => 'v',
        'х' => 'x',
        'ý' | 'у' => 'y',
        _ => c,
    }
}
