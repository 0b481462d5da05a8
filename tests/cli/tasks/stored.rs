//! Tasks in what comes after a run: reuse, replay, shards, the gate, reports and the library.

use serde_json::{Value, json};

use super::{Rig, task};

const IGNORE: &str = "ignore: ['id-[0-9]+']";

fn keep(rig: &Rig, name: &str) {
    std::fs::rename(rig.project.path("run.jsonl"), rig.project.path(name)).unwrap();
}

#[test]
fn a_reply_is_reused_unless_it_holds_a_stale_id_which_a_replay_renews() {
    let rig =
        Rig::usual(IGNORE, vec![task("stamp a; say Done.", "stamp a"), task("stamp b", "stamp b")]);
    rig.run("").exits(0);
    keep(&rig, "old.jsonl");
    rig.run("--reuse old.jsonl").exits(0);
    assert_eq!(
        json!(Vec::from_iter(rig.trials().iter().map(|it| &it["reused_replies"]))),
        json!([2, 1])
    );

    rig.callgauge("run s.yaml --replay old.jsonl --out run.jsonl --force").exits(0);
    assert_eq!(rig.outcomes(), ["pass", "pass"]);
    let last: Value =
        serde_json::from_str(rig.project.read("run.jsonl").lines().last().unwrap()).unwrap();
    let turns = &last["transcript"]["turns"];
    assert_eq!(
        turns[1]["reply"]["content"].as_str(),
        turns[0]["results"][0]["content"].as_str().map(str::trim)
    );
}

#[test]
fn shards_prove_their_own_tasks_and_merge_only_on_one_fixture() {
    let rig = Rig::usual(
        "",
        Vec::from_iter(
            ["a", "b", "c", "d"].map(|it| task(&format!("touch {it}"), &format!("touch {it}"))),
        ),
    );
    for shard in [1, 2] {
        rig.run(&format!("--shard {shard}/2")).exits(0);
        keep(&rig, &format!("{shard}.jsonl"));
    }
    assert_eq!(rig.logged("touch"), 4 * 3);
    assert_eq!(
        rig.callgauge("report 1.jsonl 2.jsonl --format json").exits(0).json()["results"][0]["passed"],
        4
    );
    rig.project.write("s.yaml", rig.project.read("s.yaml").replace("sorrel", "thyme"));
    rig.run("--shard 2/2").exits(0);
    rig.callgauge("report 1.jsonl run.jsonl").exits(2).says("different servers");
}

#[test]
fn the_gate_names_the_tool_of_lost_tasks_and_every_format_has_the_difference() {
    let rig = Rig::usual(
        "",
        Vec::from_iter(
            ["a", "b", "c"].map(|it| task(&format!("touch {it}"), &format!("touch {it}"))),
        ),
    );
    rig.run("").exits(0);
    keep(&rig, "old.jsonl");
    let swapped = "variants: {current: {tools: {touch: {calls: add, description: Adds.}}}}\ncases:";
    rig.project.write("s.yaml", rig.project.read("s.yaml").replace("cases:", swapped));
    rig.run("").exits(0);
    rig.callgauge("gate run.jsonl --baseline old.jsonl").exits(1).says("touch");
    for format in ["table", "markdown", "json", "csv", "junit", "html"] {
        rig.callgauge(&format!("report run.jsonl --format {format}")).exits(0).says("a is missing");
    }
}

#[test]
fn harden_proves_a_repair_on_tasks_and_its_file_runs_from_another_folder() {
    let case = |n| serde_json::json!({"prompt": format!("Make file{n}"), "solution": super::solution(&format!("touch file{n}"))});
    let rig =
        Rig::new(&format!("fixture: data{}", super::SERVER), Vec::from_iter((0..16).map(case)));
    rig.project.write("data/a", "");
    let backend = crate::backend::Backend::new(|request| {
        let name = crate::backend::prompt(request).trim_start_matches("Make ");
        match request["tools"].to_string().contains("Examples:")
            && crate::backend::turn(request) == 0
        {
            true => crate::backend::call("touch", json!({"name": name})),
            false => crate::backend::words("Done."),
        }
    });
    rig.callgauge(&format!("harden s.yaml -m {} --out other/better.yaml", backend.model()))
        .exits(0);
    let file: serde_json::Value =
        serde_yaml::from_str(&rig.project.read("other/better.yaml")).unwrap();
    let examples = file["variants"]["improved"]["tools"]["touch"]["examples"].to_string();
    assert!(examples.contains("Make ") && !examples.contains("file"), "a real name in {examples}");
    let run = format!("run other/better.yaml -m {} --tag unseen --format json", backend.model());
    let results = rig.callgauge(&run).exits(0).json()["results"].take();
    assert_eq!([&results[0]["passed"], &results[1]["passed"]], [0, 8]);
}

#[test]
fn the_library_runs_a_task_and_times_each_call_of_its_solution() {
    let rig = Rig::usual("", vec![task("touch a", "touch b, remove b, touch c")]);
    tokio::runtime::Runtime::new().unwrap().block_on(async {
        let model = callgauge::Model::new(rig.backend.model()).load().await.unwrap();
        let mut open =
            callgauge::Scenario::load(rig.project.path("s.yaml")).unwrap().open().await.unwrap();
        let prompt = open.prompts().remove(0);
        let (trial, transcript) = open.trial(&model, "current", &prompt).await.unwrap();
        assert_eq!((trial.reason.as_deref(), trial.step), (Some("wrong_state"), Some(1)));
        assert_eq!(transcript.difference, ["files: a should not be there", "files: c is missing"]);
        let calls = open.tool_calls().unwrap();
        assert_eq!(
            Vec::from_iter(calls.iter().map(|call| &*call.tool)),
            ["touch", "remove", "touch"]
        );
        open.call(&calls[1]).await.unwrap();
        open.close().await;
    });
    assert!(rig.project.read("log").ends_with("start\ntouch b\nremove b\n"));
}
