//! Turns search cases into shots. A model takes those for real history, so each value that the
//! request gives is replaced by one that names no record.

use serde_json::{Value, json};

use super::examples::right_call;
use super::{Edit, Focus};
use crate::model::Call;
use crate::tools::fixture::{PROJECT, change_texts};

pub const LABEL: &str = "shots";
const MOST: usize = 12;
const MADE_UP: [&str; 12] = [
    "lantern", "meadow", "quartz", "willow", "copper", "saffron", "juniper", "marble", "falcon",
    "tundra", "velvet", "cobalt",
];

/// Of the same form: a path keeps its extension, a name its capital, and a hash its digits.
fn made_up(real: &str, turn: usize) -> String {
    let word = |more: usize| MADE_UP[(turn + more) % MADE_UP.len()];
    let extension = real
        .rsplit_once('.')
        .map(|it| it.1)
        .filter(|it| (1..5).contains(&it.len()) && it.chars().all(char::is_alphabetic));
    let made = match extension {
        _ if real.len() > 6 && real.chars().all(|c| c.is_ascii_hexdigit()) => {
            crate::hash::hex(&turn)[..7].to_owned()
        }
        _ if real.contains(' ') => format!("{} and {}", word(0), word(5)),
        _ if real.contains('*') || real.starts_with(char::is_numeric) => return real.to_owned(),
        Some(extension) if real.contains('/') => format!("{}/{}.{extension}", word(5), word(0)),
        Some(extension) => format!("{}.{extension}", word(0)),
        None => word(0).to_owned(),
    };
    if real.starts_with(char::is_uppercase) { made[..1].to_uppercase() + &made[1..] } else { made }
}

/// One for each tool that fails, from its case with the fewest arguments.
pub fn propose(foci: &[Focus<'_>]) -> Option<Edit> {
    let evidence = foci.first()?.evidence;
    let (mut edit, turn) =
        (Edit { label: LABEL.to_owned(), ..Edit::default() }, std::cell::Cell::new(0));
    for focus in foci.iter().filter(|focus| !focus.failing.is_empty()).take(MOST) {
        edit.aims_at.extend(&focus.failing);
        let usable = (0..evidence.cases.len())
            .filter(|&at| evidence.can_go(at) && evidence.cases[at].opening(None, 0).len() == 1);
        let calls = usable.filter_map(|at| Some((at, right_call(focus, at)?)));
        let Some((at, arguments)) = calls.min_by_key(|(at, arguments)| {
            (arguments.len(), evidence.cases[*at].prompts()[0].len())
        }) else {
            continue;
        };
        let call = Call { id: String::new(), name: focus.spec.name.clone(), arguments };
        let mut args = Value::from(evidence.toolbox.route(&call)?.arguments);
        let (prompt, schema) = (
            std::cell::RefCell::new(evidence.cases[at].prompts()[0].clone()),
            focus.tool.schema.to_string(),
        );
        change_texts(&mut args, false, &|text| {
            let said = text.strip_prefix(PROJECT).map_or(text, |rest| rest.trim_start_matches('/'));
            let is_a_choice =
                schema.contains(&format!("\"{said}\"")) || schema.contains(&format!("'{said}'"));
            if said.is_empty() || is_a_choice || !prompt.borrow().contains(said) {
                return text.to_owned();
            }
            let new = made_up(said, turn.replace(turn.get() + 1));
            prompt.replace_with(|prompt| prompt.replace(said, &new));
            text[..text.len() - said.len()].to_owned() + &new
        });
        let found =
            format!("{}, {}", MADE_UP[at % MADE_UP.len()], MADE_UP[(at + 7) % MADE_UP.len()]);
        let (returns, answer) = match focus.tool.is_harmless() {
            true => (found.clone(), format!("Here it is: {found}.")),
            false => ("ok".to_owned(), "Done.".to_owned()),
        };
        let call = json!({"tool": focus.tool.name, "args": args, "returns": returns});
        edit.shots.push(json!({"prompt": prompt.take(), "calls": [call], "answer": answer}));
        edit.quotes.push(at);
    }
    edit.shots.reverse();
    // Without it, every request before the real one was met with a call.
    let chat = json!({"prompt": "Which colour do blue and yellow make?", "answer": "Green."});
    edit.shots.insert(edit.shots.len() / 2, chat);
    (!edit.quotes.is_empty()).then_some(edit)
}
