//! `harden` on questions whose answer no case checks.

use serde_json::{Map, Value, json};

use super::{Rig, SERVER, task};
use crate::backend::{Backend, call, prompt, words};
use crate::support::Ran;

/// Without shots the model reads two files of three. With them it reads all, and for the prompts
/// that `says_nothing` picks it then gives no more than a lead-in.
fn harden(says_nothing: impl Fn(&str) -> bool + Send + Sync + 'static) -> (Rig, Ran) {
    let files = Map::from_iter((10..70).map(|n| (format!("f{n}.txt"), json!(format!("herb{n}")))));
    let cases = files.keys().map(|name| format!("read {name}")).map(|it| task(&it, &it)).collect();
    let rig = Rig::new(&format!("fixture: {}{SERVER}", json!({"files": files})), cases);
    let backend = Backend::new(move |request| {
        let (messages, asked) = (request["messages"].as_array().unwrap(), prompt(request));
        let has_shots = messages.iter().filter(|it| it["role"] == "user").count() > 1;
        let last = messages.last().unwrap();
        match last["role"] == "tool" {
            true if has_shots && says_nothing(asked) => words(&format!("Here is {}:", &asked[5..])),
            true => words(last["content"].as_str().unwrap()),
            false if has_shots || asked[6..8].parse::<u32>().unwrap() % 3 > 0 => {
                call("read", json!({"name": &asked[5..]}))
            }
            false => words("I cannot."),
        }
    });
    let line = format!("harden s.yaml -m {} --for app --out better.yaml", backend.model());
    let ran = rig.project.run(&line);
    (rig, ran)
}

#[test]
fn an_edit_that_gains_cases_by_emptying_answers_is_no_repair() {
    let (rig, ran) = harden(|_| false);
    ran.exits(0).says("kept    shots");
    let written: Value = serde_yaml::from_str(&rig.project.read("better.yaml")).unwrap();
    let unseen = written["cases"].as_array().unwrap().iter().filter(|it| it["tags"][0] == "unseen");
    let unseen = Vec::from_iter(unseen.map(|it| it["prompt"].clone()));

    harden(|_| true).1.exits(1).says("dropped shots").says("but more answers were empty");
    let (rig, ran) = harden(move |asked| unseen.contains(&json!(asked)));
    ran.exits(1).says("what it read go from 0 of").says("no improvement");
    assert!(!rig.project.path("better.yaml").exists());
}
