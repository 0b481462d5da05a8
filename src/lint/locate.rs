//! The lines of many places from one parse of each file; `Place::line` costs a parse for each.
//! The parser lends keys straight from the text, so a key's address tells where it stands.

use std::borrow::Cow;
use std::cell::Cell;
use std::fmt;
use std::sync::Arc;

use serde::Deserialize;
use serde::de::{DeserializeSeed, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};

use crate::scenario::Place;

/// For each place, the line of the last key on its path that the file has.
pub fn lines(places: &[&Place]) -> Vec<usize> {
    let paths: Vec<Vec<String>> = places.iter().map(|place| place.path()).collect();
    let offsets = vec![Cell::new(0); places.len()];
    for (at, Place { source, .. }) in places.iter().enumerate() {
        let is_here = |place: &&Place| Arc::ptr_eq(&place.source, source);
        if !places[..at].iter().any(is_here) {
            let here = (at..places.len()).filter(|&at| is_here(&places[at]));
            let goals = here.map(|at| (&paths[at][..], &offsets[at])).collect();
            // The file was parsed before. Should this fail, the places keep their nearest keys.
            let _ = Walk { text: &source.text, goals }
                .deserialize(serde_yaml::Deserializer::from_str(&source.text));
        }
    }
    places.iter().zip(offsets).map(|(place, at)| place.source.position(at.get()).0).collect()
}

#[derive(Deserialize)]
struct Key<'a>(#[serde(borrow)] Cow<'a, str>);

struct Walk<'a> {
    text: &'a str,
    /// What is left of each path, and the offset of the last key found on it.
    goals: Vec<(&'a [String], &'a Cell<usize>)>,
}

impl Walk<'_> {
    fn enter(&self, step: &str) -> Self {
        let goals = self.goals.iter().filter_map(|&(path, offset)| {
            let (first, rest) = path.split_first()?;
            (first == step).then_some((rest, offset))
        });
        Self { text: self.text, goals: goals.collect() }
    }
}

impl<'de> DeserializeSeed<'de> for Walk<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<(), D::Error> {
        if self.goals.iter().all(|(path, _)| path.is_empty()) {
            IgnoredAny::deserialize(from).map(drop)
        } else {
            from.deserialize_any(self)
        }
    }
}

impl<'de> Visitor<'de> for Walk<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a part of a scenario")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<(), A::Error> {
        while let Some(Key(key)) = entries.next_key()? {
            let inner = self.enter(&key);
            if self.text.as_bytes().as_ptr_range().contains(&key.as_ptr()) {
                let offset = key.as_ptr().addr() - self.text.as_ptr().addr();
                inner.goals.iter().for_each(|(_, found)| found.set(offset));
            }
            entries.next_value_seed(inner)?;
        }
        Ok(())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        let mut index = 0_usize;
        while items.next_element_seed(self.enter(&index.to_string()))?.is_some() {
            index += 1;
        }
        Ok(())
    }

    /// Such as `servers: .mcp.json`.
    fn visit_str<E>(self, _: &str) -> Result<(), E> {
        Ok(())
    }

    fn visit_bool<E>(self, _: bool) -> Result<(), E> {
        Ok(())
    }

    fn visit_unit<E>(self) -> Result<(), E> {
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scenario::Source;

    #[test]
    fn each_place_gets_its_line_or_the_nearest() {
        let text = "# 日本語の長いコメントです\r\na: &x\r\n  'b': text\r\nlist:\n- {id: 1}\n- id: 2\nc: *x\n";
        let root =
            Place::root(Arc::new(Source { name: "s".into(), path: None, text: text.into() }));
        let places = [
            &root.key("a").key("b").key("deeper"),
            &root.key("list").index(1).key("id"),
            &root.key("list").index(0).key("absent"),
            &root.key("c").key("b"),
            &root,
        ];
        assert_eq!(lines(&places), [3, 6, 4, 3, 1]);
    }
}
