//! `run --until-sure`, and one model against another.

use serde_json::json;

use super::{many_cases, right_call, run, stored};
use crate::backend::{Backend, prompt, status, words};

/// `m` passes every case, and `n` those below `n_passes`.
fn two_models(n_passes: u32) -> (Backend, String) {
    let backend = Backend::new(move |request| {
        let is_m = request["model"].as_str().unwrap().starts_with('m');
        let passes = is_m || prompt(request).parse::<u32>().unwrap() < n_passes;
        if passes { right_call() } else { words("No.") }
    });
    let second = format!("-m n@{}", backend.url());
    (backend, second)
}

#[test]
fn a_clear_gap_stops_the_run_and_a_later_one_completes_it() {
    let (project, (backend, n)) = (many_cases(60), two_models(0));
    let ran = run(&project, &backend, &format!("{n} --until-sure")).exits(0);
    let report = ran.says("To run the other cases too").json();
    assert_eq!(backend.chats().len(), 32);
    assert_eq!([&report["stopped_early"], &report["gaps"]], [&json!(true), &json!([])]);
    let ranking = &report["rankings"][0];
    assert_eq!([&ranking["most_accurate"], &ranking["pairs"][0]["verdict"]], ["m", "better"]);
    let p = ranking["pairs"][0]["p_adjusted"].as_f64().unwrap();
    assert!((p - 17.0 / 65536.0).abs() < 1e-9, "{p}");
    (project.run("report r.jsonl").exits(0))
        .says("Stopped early:")
        .says("81–100%*")
        .says("n, current: stopped after 16 cases, behind m, current.")
        .says("For accuracy, pick m.");
    project.run("gate r.jsonl --min-pass-rate 0").exits(3).says("stopped early");

    let line =
        format!("run s.yaml -m {} {n} --reuse r.jsonl --format json -o all.jsonl", backend.model());
    let whole = project.run(&line).exits(0).json();
    assert_eq!(backend.chats().len(), 120);
    assert_eq!(whole["stopped_early"], false);
    let untimed =
        whole["trials"].as_array().unwrap().iter().filter(|it| it["latency_ms"].is_null());
    assert_eq!(untimed.count(), 2);
    project.run("gate all.jsonl --baseline r.jsonl").exits(3).says("stopped early");
}

#[test]
fn without_a_gap_every_case_runs_in_an_order_that_the_seed_gives() {
    let (project, (backend, n)) = (many_cases(30), two_models(30));
    let order = |seed: u32| {
        let ran = run(&project, &backend, &format!("{n} --until-sure --seed {seed}")).exits(0);
        let report = ran.says("For a whole run's verdicts").json();
        assert_eq!([&report["stopped_early"], &report["until_sure"]], [false, true]);
        Vec::from_iter(stored(&project).iter().map(|line| line["trial"]["case"].clone()))
    };
    let first = order(1);
    assert_eq!((first.len(), &first[..16]), (60, &first[16..32]));
    assert_eq!(first, order(1));
    assert_ne!(first, order(2));
    project.run("gate r.jsonl --min-pass-rate 1").exits(0);
}

#[test]
fn a_model_that_stops_at_once_does_not_decide_the_order_of_the_others() {
    // `m` fails only in the first block, and `n` only after it. `o` always does.
    let asked = std::sync::Mutex::new(Vec::new());
    let backend = Backend::new(move |request| {
        let (model, mut asked) = (&request["model"].as_str().unwrap()[..1], asked.lock().unwrap());
        asked.push(model.to_owned());
        let passes = match (model, asked.iter().filter(|it| *it == model).count()) {
            ("m", nth) => nth > 2,
            ("n", nth) => nth <= 16,
            _ => false,
        };
        if passes { right_call() } else { words("No.") }
    });
    let listed = ["m", "n", "o"].map(|name| json!({"name": name, "digest": name}));
    backend.set("/api/tags", json!({"models": listed}));
    let flags = format!("-m n@{0} -m o@{0} --until-sure", backend.url());
    let report = run(&many_cases(80), &backend, &flags).exits(0).json();
    let models = report["rankings"][0]["models"].as_array().unwrap();
    assert_eq!(Vec::from_iter(models.iter().map(|it| &it["model"])), ["m", "n", "o"]);
    assert_eq!(models[0]["pass_rate"], report["results"][0]["pass_rate"]);
}

#[test]
fn errors_of_the_row_behind_stop_nothing() {
    let backend =
        Backend::raw(|request| match request["model"].as_str().unwrap().starts_with('m') {
            true => status(200, right_call()),
            false => status(400, json!({"error": "out of memory"})),
        });
    let flags = format!("-m n@{} --until-sure", backend.url());
    assert_eq!(run(&many_cases(20), &backend, &flags).exits(3).json()["stopped_early"], false);
}

#[test]
fn shards_and_a_single_row_refuse_it() {
    let (project, (backend, n)) = (many_cases(2), two_models(0));
    run(&project, &backend, &format!("{n} --until-sure --shard 1/2")).exits(2).says("--shard");
    run(&project, &backend, "--until-sure").exits(2).says("nothing to compare");
}

#[test]
fn the_report_names_the_model_for_speed_and_the_memory_that_each_took() {
    let backend = Backend::new(|_| right_call());
    backend.set("/api/ps", json!({"models": [{"name": "n:latest", "size": 2_500_000_000_u64}]}));
    let project = many_cases(12);
    run(&project, &backend, &format!("-m n@{}", backend.url())).exits(0);
    let mut lines = super::lines(&project, "r.jsonl");
    for trial in lines.iter_mut().filter_map(|line| line.get_mut("trial")) {
        trial["usage"]["latency_ms"] = json!(if trial["model"] == "m" { 900 } else { 300 });
    }
    project.write("r.jsonl", String::from_iter(lines.iter().map(|line| format!("{line}\n"))));
    (project.run("report r.jsonl").exits(0))
        .says("n against m is unclear: 0 points (-20 to +20), 0 cases gained, 0 lost")
        .says("For accuracy, this run cannot tell. For speed, pick n.")
        .says("2.5GB");
}
