//! A scenario's `ignore`: times and ids, which differ from one run to the next.

use std::borrow::Cow;
use std::collections::HashMap;

use regex::{Captures, NoExpand, Regex};
use serde_json::Value;

use crate::model::{Message, Reply};

pub const MASK: &str = "[ignored]";

#[derive(Clone, Debug, Default)]
pub struct Masks(Option<Regex>);

impl Masks {
    pub fn new(patterns: &[String]) -> Result<Self, regex::Error> {
        let any =
            Vec::from_iter(patterns.iter().map(|pattern| format!("(?mR:{pattern})"))).join("|");
        Ok(Self((!patterns.is_empty()).then(|| Regex::new(&any)).transpose()?))
    }

    pub fn and(&self, more: &[String]) -> Result<Self, regex::Error> {
        Self::new(&Vec::from_iter(self.0.iter().map(Regex::to_string).chain(more.iter().cloned())))
    }

    pub fn text<'a>(&self, text: &'a str) -> Cow<'a, str> {
        self.0.as_ref().map_or(text.into(), |any| any.replace_all(text, NoExpand(MASK)))
    }

    /// A pattern may also name a field, as in `"id": \d+`.
    pub fn data(&self, value: &mut Value) {
        let Some(any) = &self.0 else { return };
        match value {
            Value::String(text) => *text = self.text(text).into_owned(),
            Value::Number(number)
                if any.find(&number.to_string()).is_some_and(|it| it.start() == 0) =>
            {
                *value = MASK.into()
            }
            Value::Array(items) => items.iter_mut().for_each(|item| self.data(item)),
            Value::Object(fields) => {
                for (name, mut field) in std::mem::take(fields) {
                    let key = Value::from(&*name).to_string();
                    let is_named = |gap: &&str| {
                        let entry = format!("{key}:{gap}{field}");
                        any.find(&entry)
                            .is_some_and(|it| it.start() < key.len() && it.end() > key.len())
                    };
                    if !field.is_object() && !field.is_array() && ["", " "].iter().any(is_named) {
                        field = MASK.into();
                    }
                    self.data(&mut field);
                    let mut name = self.text(&name).into_owned();
                    while fields.contains_key(&name) {
                        name.push('\'');
                    }
                    fields.insert(name, field);
                }
            }
            _ => {}
        }
    }

    /// As they count for a request's key. The first `kept` are the case's own, and stay.
    pub(super) fn messages<'a>(&self, messages: &'a [Message], kept: usize) -> Cow<'a, [Message]> {
        let mut masked = Cow::Borrowed(messages);
        for at in (kept..messages.len()).filter(|_| self.0.is_some()) {
            let Message { content, calls, .. } = &mut masked.to_mut()[at];
            *content = self.text(content).into_owned();
            calls
                .iter_mut()
                .flat_map(|call| call.arguments.values_mut())
                .for_each(|it| self.data(it));
        }
        masked
    }

    fn found<'a>(&self, messages: &'a [Message]) -> Vec<&'a str> {
        let texts = messages.iter().map(|message| &*message.content);
        texts
            .flat_map(|text| self.0.iter().flat_map(|any| any.find_iter(text)))
            .map(|it| it.as_str())
            .collect()
    }

    /// `reply` answered `then`, which differs from `now` in masked text alone. If it holds such a
    /// text, and that is stale, this is the reply with the text that has taken its place.
    pub fn renewed(&self, reply: &Reply, then: &[Message], now: &[Message]) -> Option<Reply> {
        let any = self.0.as_ref()?;
        let successors =
            HashMap::<_, _>::from_iter(self.found(then).into_iter().zip(self.found(now)));
        let swap = |text: &str| {
            let each =
                |old: &Captures<'_>| successors.get(&old[0]).map_or(&old[0], |new| new).to_owned();
            any.replace_all(text, each).into_owned()
        };
        let mut renewed = Reply { content: swap(&reply.content), ..reply.clone() };
        for call in &mut renewed.calls {
            let swapped = swap(&Value::from(call.arguments.clone()).to_string());
            call.arguments = serde_json::from_str(&swapped).unwrap_or(call.arguments.clone());
        }
        (renewed != *reply).then_some(renewed)
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::model::Role;

    #[test]
    fn each_stale_id_gets_its_own_successor() {
        let masks = Masks::new(&["id[0-9]".to_owned()]).unwrap();
        let [then, now] = ["id5 id6", "id6 id7"].map(|text| [Message::new(Role::Tool, text)]);
        let reply = Reply { content: "id5, then id6".to_owned(), ..Reply::default() };
        assert_eq!(masks.renewed(&reply, &then, &now).unwrap().content, "id6, then id7");
        assert_eq!(masks.renewed(&reply, &then, &then), None);
    }

    #[test]
    fn a_number_is_masked_by_its_start_or_by_its_field() {
        let mut data = json!({"at": 1767225600.5, "sum": 0.30000000000000004, "id": 7, "n": 7});
        Masks::new(&[r"\d{10}".to_owned(), r#""id": \d+"#.to_owned()]).unwrap().data(&mut data);
        assert_eq!(data, json!({"at": MASK, "sum": 0.30000000000000004, "id": MASK, "n": 7}));
    }
}
