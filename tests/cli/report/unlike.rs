//! Runs that were not made alike give no common rate, verdict or rank.

use serde_json::{Value, json};

use super::runs::{MODEL, RunFile, cases, run_of, two_variants};
use crate::support::Project;

/// A part of the header, another value for it, and what that is called.
fn differences() -> [(&'static str, Value, &'static str); 8] {
    [
        ("/settings/temperature", json!(0.7), "temperatures"),
        ("/settings/max_tokens", json!(64), "limits on tokens"),
        ("/settings/options", json!({"top_k": 5}), "options"),
        ("/scenarios/0/servers", json!({"db": {"command": "db", "args": ["b"]}}), "servers"),
        ("/models/0/digest", json!("def456"), "models of that name"),
        ("/models/0/quantization", json!("Q8_0"), "models of that name"),
        ("/models/0/backend_version", json!("Ollama 0.33.0"), "versions of the backend"),
        ("/models/0/context", json!(512), "settings"),
    ]
}

fn with(mut run: RunFile, pointer: &str, value: Value) -> RunFile {
    *run.header.pointer_mut(pointer).unwrap() = value;
    run
}

#[test]
fn parts_of_one_row_that_differ_are_refused() {
    let run = run_of(&[(MODEL, "a", "P F")]);
    for (pointer, value, what) in differences() {
        let other = with(run.shard(2, 2), pointer, value);
        run.shard(1, 2).beside(&other, "json").exits(2).says(&format!("different {what}"));
    }
}

#[test]
fn parts_whose_mocks_return_other_results_are_refused() {
    let project = Project::new();
    for (name, case, returns) in [("a", "one", "rain"), ("b", "two", "sun"), ("c", "two", "rain")] {
        let scenario = json!({
            "tools": {"weather": {"parameters": {"type": "object"}, "returns": returns}},
            "cases": [{"id": case, "prompt": "Hi", "expect": {"calls": []}}],
        });
        project.write("s.yaml", scenario.to_string());
        project.write("old.jsonl", run_of(&[(MODEL, "a", "P")]).text());
        project.run(&format!("run s.yaml --replay old.jsonl --out {name}.jsonl")).exits(3);
    }
    project.run("report a.jsonl b.jsonl").exits(2).says("different mock results");
    project.run("report a.jsonl c.jsonl").exits(0);
}

#[test]
fn two_runs_in_one_file_are_refused() {
    let run = run_of(&[(MODEL, "a", "P F")]);
    let mut unfinished = run.clone();
    let mut rest = RunFile { lines: unfinished.lines.split_off(1), ..run.clone() };
    let project = Project::new();
    project.write("both.jsonl", unfinished.text() + &rest.text());
    project.run("report both.jsonl").exits(2).says("line 3 starts another run");
    rest.lines[0]["trial"]["repeat"] = json!(1);
    rest.run("report run.jsonl").exits(2).says("did not plan");
}

#[test]
fn variants_that_ran_differently_get_the_reason_and_no_verdict() {
    let [bad, good] = [("a", "F"), ("b", "P")]
        .map(|(variant, outcome)| run_of(&[(MODEL, variant, &cases(&[(outcome, 10)]))]));
    bad.beside(&good, "table").says("b is better than a");
    for (pointer, value, what) in differences() {
        let other = with(good.clone(), pointer, value);
        let change = &bad.beside(&other, "json").exits(0).json()["comparisons"][0];
        let expected = json!(["not_compared", null, format!("they ran with different {what}")]);
        assert_eq!(json!([change["verdict"], change["difference"], change["reason"]]), expected);
    }
    let warm = with(good, "/settings/temperature", json!(0.7));
    bad.beside(&warm, "table").says("b is not compared with a: they ran with different temp");
}

#[test]
fn models_that_ran_differently_are_not_ranked() {
    let [one, two] = ["one", "two"].map(|model| run_of(&[(model, "a", "P F")]));
    let reworded = ("/scenarios/0/variants/0/tools/0/description", json!("?"), "descriptions");
    for (pointer, value, what) in differences().into_iter().take(4).chain([reworded]) {
        let ran = one.beside(&with(two.clone(), pointer, value), "table").exits(0);
        let ran = ran.says(&format!("not ranked on a: they ran with different {what}"));
        assert!(!ran.stdout.contains("Ranking"));
    }
}

#[test]
fn models_are_ranked_on_the_cases_that_all_ran() {
    let (easy, all) = (run_of(&[("easy", "a", "P P F")]), run_of(&[("all", "a", "P P P F F F")]));
    easy.beside(&all, "table").says("1. all 100%").says("on the 3 cases that all models ran");
}

#[test]
fn keywords_that_ollama_drops_are_worth_no_figure() {
    let mut run = two_variants("P F", "P P");
    run.variant(0)["ablation"] = json!({"of": "hardened", "pattern": "constraints"});
    let mut worth = |backend: &str, keyword: &str| {
        run.header["models"][0]["backend"] = json!(backend);
        for (at, sql) in [json!({}), json!({keyword: ["x"]})].into_iter().enumerate() {
            let parameters = json!({"type": "object", "properties": {"sql": sql}});
            run.variant(at)["tools"] =
                json!([{"name": "query", "description": "", "parameters": parameters}]);
        }
        run.json()["ablations"][0].take()
    };
    let dropped = worth("ollama", "const");
    assert!(dropped["difference"].is_null() && dropped["interval"].is_null());
    assert!(dropped["reason"].as_str().unwrap().contains("that Ollama drops"));
    assert_eq!(worth("ollama", "enum")["difference"], 0.5);
    assert_eq!(worth("openai", "const")["difference"], 0.5);
}

#[test]
fn repeats_without_sampling_give_no_pass_k() {
    let run = with(run_of(&[(MODEL, "a", "PPP PPP")]), "/settings/temperature", json!(0));
    assert!(run.json()["results"][0]["pass_k"]["rate"].is_null());
    assert!(!run.report("table").says("so there is no pass^k").stdout.contains("pass^3"));
}

#[test]
fn one_item_reads_as_a_list_of_one() {
    for (written, quoted) in [(json!("Any talks?"), "“Any talks?”"), (json!(42), "“42”")] {
        let mut run = run_of(&[(MODEL, "a", "F")]);
        let case = &mut run.header["scenarios"][0]["cases"][0];
        (case["prompts"], case["input"]["paraphrases"]) = (json!(2), written);
        case["expect"] = json!({"calls": {"tool": "query", "args": {"day": 1}}});
        run.lines[0]["trial"]["paraphrase"] = json!(1);
        run.report("table").says(quoted);
        run.run("show run.jsonl").says(r#"expect query args: {"day":1}"#);
    }
    let one = json!({"calls": {"tool": "query"}});
    let other = with(run_of(&[(MODEL, "b", "P")]), "/scenarios/0/cases/0/expect", one);
    let report = run_of(&[(MODEL, "a", "F")]).beside(&other, "json").json();
    assert_eq!(report["comparisons"][0]["gained"], 1);
}
