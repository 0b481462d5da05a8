//! Running scenarios, and reading runs.

use callgauge::{Error, Finding, Outcome, Run, Scenario};
use serde_json::json;

use super::{echo, spawned, tools_of};
use crate::backend::{Backend, call, words};
use crate::support::Project;

#[test]
fn the_library_sends_and_reports_what_the_command_does() {
    let project = Project::new();
    let backend =
        Backend::turns(vec![call("get_weather", json!({"city": "Mumbai"})), words("Wet")]);
    let line = format!("run quickstart -m {} --format json --out cli.jsonl", backend.model());
    let theirs = project.run(&line).exits(0).json();
    let sent = backend.chats();

    let scenario = Scenario::load("quickstart").unwrap().out(project.path("lib.jsonl"));
    let (model, again) = (backend.model(), scenario.clone());
    let run = spawned(async move { scenario.run(model).await }).unwrap();
    assert_eq!(backend.chats()[sent.len()..], sent);
    let summary = run.summary().unwrap();
    assert_eq!(summary.json["comparisons"], theirs["comparisons"]);
    assert_eq!(summary.results[0].pass_rate, theirs["results"][0]["pass_rate"].as_f64());
    assert_eq!(summary.comparisons[0].verdict, Finding::Unclear);
    assert_eq!(summary.to_string(), project.run("report lib.jsonl").exits(0).stdout.trim_end());
    assert_eq!(Run::open(project.path("cli.jsonl")).unwrap().summary().unwrap().json, theirs);

    let model = backend.model();
    let refusal = spawned(async move { again.run(model).await }).unwrap_err();
    assert!(refusal.to_string().contains("lib.jsonl exists"));
}

#[test]
fn own_tools_replace_a_server_and_a_replay_notices_that_they_changed() {
    let scenario = Scenario::from_yaml(
        "servers: {mine: {command: ./not-built}}
cases:
  - {id: right, prompt: Say hi, expect: {calls: [{tool: echo, result: hi}]}}
  - {id: wrong, prompt: Say nothing, expect: {calls: []}}",
    );
    let scenario = scenario.unwrap().tools("mine", &tools_of([echo("echo")]));
    let backend = Backend::turns(vec![call("echo", json!({"text": "hi"}))]);
    let model = backend.model();
    let [live, replayed, changed] = spawned(async move {
        let live = scenario.run(model).await.unwrap();
        let replayed = scenario.replay(live.path()).await.unwrap();
        let changed = scenario.tools("mine", &tools_of([echo("echo"), echo("more")]));
        let changed = changed.replay(live.path()).await.unwrap();
        [live, replayed, changed]
    });
    let outcomes = |run: &Run| Vec::from_iter(run.trials().map(|trial| trial.outcome));
    assert_eq!(outcomes(&live), [Outcome::Pass, Outcome::Fail]);
    assert_eq!(live.trials().last().unwrap().reason.unwrap(), "unwanted_call");
    assert_eq!((outcomes(&replayed), backend.chats().len()), (outcomes(&live), 2));
    assert_eq!(outcomes(&changed), [Outcome::Error; 2]);
    let path = live.path().to_owned();
    drop(live);
    assert!(!path.exists());
}

#[test]
fn bad_input_is_invalid_and_says_where() {
    let error = Scenario::from_yaml("cases:\n  - {id: a, promt: Hi}").unwrap_err();
    assert!(matches!(&error, Error::Invalid(why) if why.starts_with("scenario:2:")), "{error}");
    assert!(matches!(Run::open("no/such.jsonl"), Err(Error::Invalid(_))));
    let scenario = Scenario::load("quickstart").unwrap().variants(["hardend"]);
    let error = spawned(async move { scenario.replay("unread.jsonl").await }).unwrap_err();
    assert!(error.to_string().contains("did you mean `hardened`?"), "{error}");
}
