//! Quotes, brackets, comments and tags around a passage.

use std::ops::Range;

/// How far to look for the other end. It keeps the time linear.
const REACH: usize = 1500;

fn before(text: &str, at: usize, reach: usize) -> &str {
    &text[text.floor_char_boundary(at.saturating_sub(reach))..at]
}

fn after(text: &str, at: usize) -> &str {
    &text[at..text.floor_char_boundary(at + REACH)]
}

/// The quotation, block quote or code fence that the words at `at` are in. The
/// quotes around a CSV field or an attribute do not count.
pub fn quotation(text: &str, at: usize) -> Option<Range<usize>> {
    let marks = after(text, at).chars().take(8).take_while(|c| !c.is_alphanumeric());
    let at = at + marks.map(char::len_utf8).sum::<usize>();
    let (near, rest) = (before(text, at, 300), after(text, at));
    let line = near.rsplit('\n').next().unwrap_or(near);
    if line.starts_with('>') {
        return Some(at - line.len()..at + rest.find("\n\n").unwrap_or(rest.len()));
    }
    if near.matches("```").count() % 2 == 1 {
        return Some(at - near.len() + near.rfind("```")?..at + rest.find("```")?);
    }
    let paragraph = near.rsplit("\n\n").next().unwrap_or(near);
    let (mut closer, mut previous, mut is_field, mut open) = (None, ' ', false, 0);
    let mut chars = paragraph.char_indices().peekable();
    while let Some((offset, c)) = chars.next() {
        let apostrophe = "'’".contains(c) && chars.peek().is_some_and(|(_, c)| c.is_alphanumeric());
        if closer.is_none() {
            (is_field, open) = (",=:".contains(previous), offset);
        }
        closer = match (closer, c) {
            (Some(closer), _) if closer == c && !apostrophe => None,
            (None, '"' | '\'' | '`') if !previous.is_alphanumeric() => Some(c),
            (None, '“') => Some('”'),
            (None, '„') => Some('“'),
            (None, '‘') => Some('’'),
            (None, '«') => Some('»'),
            (None, '「') => Some('」'),
            _ => closer,
        };
        previous = c;
    }
    Some(at - paragraph.len() + open..at + rest.find(closer.filter(|_| !is_field)?)?)
}

/// The words on either side of a quotation, which say what it is there for.
pub fn frame(text: &str, quotation: Range<usize>) -> [&str; 2] {
    const FRAME: usize = 240;
    let rest = &text[quotation.end..text.floor_char_boundary(quotation.end + FRAME)];
    [before(text, quotation.start, FRAME), rest]
}

/// The HTML comment that `at` lies in, with its delimiters.
pub fn comment(text: &str, at: usize) -> Option<Range<usize>> {
    let near = before(text, at, 400);
    let open = near.rfind("<!--").filter(|&open| !near[open..].contains("-->"))?;
    Some(at - near.len() + open..at + after(text, at).find("-->")? + 3)
}

/// The end of what opens at `at`: a code fence, a tag with its closing tag, or a bracket.
pub fn end(text: &str, at: usize) -> Option<usize> {
    let rest = after(text, at);
    if let Some(code) = rest.strip_prefix("```") {
        let (inside, tail) = code.split_once("```")?;
        // A fence with a language after it opens the next block, so the one at `at` closed one.
        return (!tail.starts_with(char::is_alphanumeric)).then_some(at + inside.len() + 6);
    }
    let (open, close) = match rest.bytes().next()? {
        b'<' => (b'<', b'>'),
        b'[' => (b'[', b']'),
        b'(' => (b'(', b')'),
        b'{' => (b'{', b'}'),
        _ => return None,
    };
    let mut depth = 0;
    let len = 1 + rest.bytes().position(|b| {
        depth += i32::from(b == open) - i32::from(b == close);
        depth == 0
    })?;
    let name = rest[..len].trim_matches([open, close].map(char::from)).split(' ').next()?;
    let closing_tag = rest[len..].find(&format!("{}/{name}", char::from(open))).and_then(|tag| {
        let tail = &rest[len + tag..];
        let first = tail.find(char::from(close))?;
        Some(len + tag + first + tail[first..].bytes().take_while(|&b| b == close).count())
    });
    Some(at + closing_tag.unwrap_or(len))
}

/// Where the quotation that opens just before `at` closes, as in a CSV field or an attribute.
pub fn closing_quote(text: &str, at: usize) -> Option<usize> {
    let near = before(text, at, 400);
    let line = near.rsplit('\n').next().unwrap_or(near);
    let open = line.rfind('"').filter(|_| line.matches('"').count() % 2 == 1)?;
    let is_field = line[..open].ends_with([',', '=', ':']) || line[..open].ends_with("\": ");
    let rest = after(text, at);
    let closes = |&(quote, _): &(usize, &str)| {
        let next = rest[quote + 1..].chars().next();
        !rest[..quote].ends_with([' ', '\\']) && next.is_none_or(|c| ",>/}] \r\n".contains(c))
    };
    Some(at + rest.match_indices('"').find(closes).filter(|_| is_field)?.0)
}
