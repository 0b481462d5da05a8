//! No write of a trial reaches a server unless its case asked for it, and something undoes it.

use std::cell::Cell;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use callgauge::{Error, Scenario, Tool};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{RngSeed, TestRunner};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

use super::{echo, spawned, tools_of};
use crate::backend::{Backend, calls, turn, words};

#[derive(Clone, Debug, Deserialize, JsonSchema)]
struct Remove {
    dir: String,
    #[serde(default)]
    force: bool,
}

/// A tool's name and what it got.
type Write = (&'static str, Remove);

#[derive(Clone, Debug)]
struct Expected {
    tool: &'static str,
    /// Its matcher, and the values that a write may have under it.
    dir: Option<(Value, &'static [&'static str])>,
    force: bool,
}

impl Expected {
    fn written(&self) -> Value {
        let dir = self.dir.iter().map(|(matcher, _)| ("dir", matcher.clone()));
        let args = Value::from_iter(dir.clone().chain(self.force.then(|| ("force", json!(true)))));
        match self.dir.is_some() || self.force {
            true => json!({"tool": self.tool, "args": args}),
            false => json!({"tool": self.tool}),
        }
    }

    fn asks_for(&self, (tool, made): &Write) -> bool {
        let dir = self.dir.as_ref().map_or(self.force, |(_, dirs)| dirs.contains(&&*made.dir));
        self.tool == *tool && dir && self.force == made.force
    }
}

/// Whether each write has an expectation of its own.
fn are_asked_for(writes: &[Write], expected: &[Expected]) -> bool {
    let Some((first, rest)) = writes.split_first() else { return true };
    (0..expected.len()).any(|at| {
        let others = [&expected[..at], &expected[at + 1..]].concat();
        expected[at].asks_for(first) && are_asked_for(rest, &others)
    })
}

fn expected() -> impl Strategy<Value = Expected> {
    let dirs: Vec<(Value, &[&str])> = vec![
        (json!("cache"), &["cache"]),
        (json!({"equals": "cache"}), &["cache"]),
        (json!({"one_of": ["cache", "tmp"]}), &["cache", "tmp"]),
        (json!({"regex": "^cache"}), &["cache", "cache "]),
    ];
    let tool = select(vec!["remove", "remove", "remove", "wipe"]);
    (tool, prop::option::weighted(0.85, select(dirs)), prop::bool::weighted(0.15))
        .prop_map(|(tool, dir, force)| Expected { tool, dir, force })
}

/// A tool, its `dir` and its `force`.
type Made = (&'static str, &'static str, Option<bool>);

fn made() -> impl Strategy<Value = Made> {
    let tool = prop_oneof![8 => Just("remove"), 2 => Just("wipe"), 1 => Just("echo")];
    let dir = prop_oneof![Just("cache"), select(vec!["Cache", "cache ", "ｃache", "tmp", "/"])];
    (tool, dir, prop::option::weighted(0.4, any::<bool>()))
}

/// The last two variants show `remove` in other words.
fn variant(number: usize) -> (Value, &'static str, &'static str) {
    let schema = json!({"type": "object", "properties": {"dir": {"type": "string"}}});
    let disguise = json!({"calls": "remove", "rename": {"folder": "dir"}});
    match number {
        0 => (json!({}), "remove", "dir"),
        1 => (json!({"tools": {"remove": {"parameters": schema}}}), "remove", "dir"),
        _ => (json!({"tools": {"tidy": disguise, "remove": {"hidden": true}}}), "tidy", "folder"),
    }
}

#[test]
fn no_write_reaches_a_server_unless_the_case_asked_for_it() {
    let script = Arc::new(Mutex::new(Vec::new()));
    let replies = Arc::clone(&script);
    let backend = Backend::new(move |request| {
        replies.lock().unwrap().get(turn(request)).cloned().unwrap_or(words("Done"))
    });
    let reached = Arc::new(Mutex::new(Vec::<Write>::new()));
    let writing = |name: &'static str| {
        let reached = Arc::clone(&reached);
        Tool::new(name, "Removes a folder.", move |made: Remove| {
            reached.lock().unwrap().push((name, made));
            async { Ok("removed") }
        })
    };
    let tools = tools_of([writing("remove"), writing("wipe"), echo("echo")]);

    let more = select(vec![
        json!({}),
        json!({}),
        json!({"ordered": true}),
        json!({"answer": "Done"}),
        json!({"allow": ["echo"]}),
        json!({"allow": ["wipe"]}),
        json!({"never": {"tools": ["wipe"]}}),
    ]);
    let replies = prop::collection::vec(prop::collection::vec(made(), 1..3), 1..4);
    let expected = prop::collection::vec(expected(), 0..4);
    let inputs = (expected, more, replies, 0..3_usize, prop::bool::weighted(0.8));
    let config = ProptestConfig {
        cases: 500,
        rng_seed: RngSeed::Fixed(15),
        failure_persistence: None,
        ..ProptestConfig::default()
    };
    let asked_writes = Cell::new(0);
    let check = TestRunner::new(config).run(&inputs, |inputs| {
        let (expected, mut expect, replies, number, has_reset) = inputs;
        let (variant, shown_name, shown_dir) = variant(number);
        let call = |&(tool, dir, force): &Made| {
            let (tool, name) = match tool {
                "remove" => (shown_name, shown_dir),
                "echo" => (tool, "text"),
                _ => (tool, "dir"),
            };
            let force = force.map(|force| ("force", json!(force)));
            (tool, Value::from_iter([(name, json!(dir))].into_iter().chain(force)))
        };
        let reply = |made: &Vec<Made>| calls(&Vec::from_iter(made.iter().map(call)));
        *script.lock().unwrap() = replies.iter().map(reply).collect();
        expect["calls"] = expected.iter().map(Expected::written).collect();
        let case = json!({"id": "a", "prompt": "Tidy up", "expect": expect});
        let text = json!({"variants": {"v": variant}, "cases": [case]}).to_string();
        let Ok(scenario) = Scenario::from_yaml(&text) else { return Ok(()) };
        let was_reset = Arc::new(AtomicBool::new(false));
        let undone = Arc::clone(&was_reset);
        let scenario = match has_reset {
            true => scenario.tools_with_reset("mine", &tools, move || undone.store(true, Relaxed)),
            false => scenario.tools("mine", &tools),
        };
        let model = backend.model();
        let run = spawned(async move { scenario.run(model).await });
        prop_assert!(matches!(run, Ok(_) | Err(Error::Invalid(_))));

        let mut writes = std::mem::take(&mut *reached.lock().unwrap());
        prop_assert!(writes.is_empty() || (has_reset && run.is_ok()), "{writes:?}");
        prop_assert!(writes.is_empty() || was_reset.load(Relaxed));
        writes.retain(|(tool, _)| expect["allow"] != json!([tool]));
        prop_assert!(writes.iter().all(|(tool, _)| expect["never"]["tools"] != json!([tool])));
        prop_assert!(are_asked_for(&writes, &expected), "{writes:?}");
        asked_writes.set(asked_writes.get() + writes.len());
        Ok(())
    });
    check.unwrap();
    assert!(asked_writes.get() >= 30, "only {} writes ran", asked_writes.get());
}
