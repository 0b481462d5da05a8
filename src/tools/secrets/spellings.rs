//! The forms in which a server may repeat a secret.

use base64::Engine;
use base64::engine::general_purpose::{STANDARD, STANDARD_NO_PAD};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::Value;

/// A shorter encoding would turn up in other encoded data.
const SHORTEST_ENCODED: usize = 6;
/// The tail of a server's stderr can begin in the middle of a private key.
const SHORTEST_LINE: usize = 20;
const IN_A_QUERY: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'~');
const IN_A_PATH: &AsciiSet = &IN_A_QUERY.remove(b'/');

pub fn of(secret: &str) -> Vec<String> {
    let mut all = vec![secret.to_owned()];
    all.extend(in_json(secret));
    // A run file holds a tool's JSON as text, and so escapes it again.
    all.extend(in_json(secret).iter().map(|once| escaped(once)));
    for set in [IN_A_QUERY, IN_A_PATH, NON_ALPHANUMERIC] {
        let encoded = utf8_percent_encode(secret, set).to_string();
        all.extend([encoded.replace("%20", "+"), encoded]);
    }
    all.push(secret.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;"));
    if secret.len() >= SHORTEST_ENCODED {
        let hex: String = secret.bytes().map(|byte| format!("{byte:02x}")).collect();
        all.extend([hex.to_uppercase(), hex, secret.split_whitespace().collect()]);
        for encoded in in_base64(secret) {
            all.extend([encoded.replace('+', "-").replace('/', "_"), encoded]);
        }
    }
    let lines = secret.lines().map(str::trim).filter(|line| line.len() >= SHORTEST_LINE);
    all.extend(lines.map(str::to_owned));
    all.sort();
    all.dedup();
    all
}

fn escaped(text: &str) -> String {
    let quoted = Value::from(text).to_string();
    quoted[1..quoted.len() - 1].to_owned()
}

/// As most writers spell it, and as Python's, Go's and PHP's do by default.
fn in_json(secret: &str) -> [String; 4] {
    let plain = escaped(secret);
    let escaping = |is_escaped: fn(char) -> bool| -> String {
        let spell = |c: char| match is_escaped(c) {
            true => {
                c.encode_utf16(&mut [0; 2]).iter().map(|unit| format!("\\u{unit:04x}")).collect()
            }
            false => c.to_string(),
        };
        plain.chars().map(spell).collect()
    };
    let (python, go) = (escaping(|c| !c.is_ascii()), escaping(|c| "<>&".contains(c)));
    [plain, python.replace('/', "\\/"), python, go]
}

/// By itself, and at each of the three offsets inside longer data, as in `Basic` with a user's
/// name. There the characters at its ends depend on its neighbours.
fn in_base64(secret: &str) -> impl Iterator<Item = String> {
    let inside = move |offset: usize| {
        let bytes = [&[0; 2][..offset], secret.as_bytes()].concat();
        STANDARD.encode(&bytes)[(offset * 8).div_ceil(6)..bytes.len() * 8 / 6].to_owned()
    };
    (0..3).map(inside).chain([STANDARD.encode(secret), STANDARD_NO_PAD.encode(secret)])
}
