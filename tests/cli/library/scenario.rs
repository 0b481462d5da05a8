//! Running scenarios, and reading runs.

use callgauge::{Error, Finding, Model, Outcome, Run, Scenario};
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

#[test]
fn a_run_takes_several_models_and_gives_its_transcripts() {
    let backend = Backend::turns(vec![call("get_weather", json!({"city": "Oslo"})), words("Wet")]);
    let scenario =
        Scenario::load("quickstart").unwrap().variants(["hardened"]).cases(["two-cities"]);
    let [m, n] = ["m", "n"].map(|name| Model::new(name).host(backend.url()));
    let (run, unlike) = spawned(async move {
        let run = scenario.run_models([m.clone(), n.clone()]).await.unwrap();
        (run, scenario.run_models([m, n.temperature(1.0)]).await.unwrap_err())
    });
    assert!(unlike.to_string().contains("the same settings"));
    let trials = Vec::from_iter(run.trials());
    assert_eq!(Vec::from_iter(trials.iter().map(|trial| &trial.model)), ["m", "n"]);
    let transcript = run.transcript(&trials[1]).unwrap();
    assert_eq!(transcript.opening.last().unwrap().role, "user");
    assert_eq!((transcript.turns.len(), &*transcript.turns[1].text), (2, "Wet"));
    assert_eq!(
        (transcript.calls[0].turn, &transcript.calls[0].arguments),
        (1, &json!({"city": "Oslo"}))
    );
}

#[test]
fn an_open_scenario_times_one_trial_or_call_and_takes_the_calls_from_its_cases() {
    let backend = Backend::turns(vec![words("You are welcome.")]);
    let model = Model::new(backend.model());
    spawned(async move {
        let mut open = Scenario::load("quickstart").unwrap().open().await.unwrap();
        let calls = open.tool_calls().unwrap();
        let tools = std::collections::BTreeSet::from_iter(calls.iter().map(|call| &*call.tool));
        assert_eq!(Vec::from_iter(tools), ["get_weather", "query_database", "search_notes"]);
        for call in &calls {
            assert!(!open.call(call).await.unwrap().is_zero());
        }
        let (model, prompts) = (model.load().await.unwrap(), open.prompts());
        let thanks = prompts.iter().find(|prompt| prompt.case == "thanks").unwrap();
        let (trial, transcript) = open.trial(&model, "naive", thanks).await.unwrap();
        assert_eq!(
            (trial.outcome, trial.latency),
            (Outcome::Pass, Some(transcript.turns[0].latency))
        );
        assert!(open.trial(&model, "naïve", thanks).await.is_err());
        open.close().await;
    });
}

#[test]
fn a_write_that_nothing_undoes_is_not_timed() {
    let scenario =
        "cases: [{id: a, prompt: Save hi, expect: {calls: [{tool: save, args: {text: hi}}]}}]";
    let save = callgauge::Tool::new("save", "Saves a text.", async |super::Say { text }| Ok(text));
    let scenario = Scenario::from_yaml(scenario).unwrap().tools("mine", &tools_of([save]));
    assert_eq!(spawned(async move { scenario.open().await?.tool_calls() }).unwrap(), []);
}
