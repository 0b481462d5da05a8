//! Scenario files as people save them, and bad ones.

use serde_json::json;

use super::{MOCKS, ONE_CASE, one_case, project, right_call, run, stored, verdict};
use crate::backend::{Backend, call, words};

#[test]
fn a_bad_scenario_points_at_its_line_before_any_model_is_asked() {
    let case = |expect: &str| {
        format!(
            "servers: {{conference: bundled}}\ncases:\n  - id: a\n    prompt: Go\n    expect: {expect}\n"
        )
    };
    let rows = |sql: &str| {
        case(&format!("{{calls: [{{tool: query_database, same_rows_as: {{sql_query: {sql}}}}}]}}"))
    };
    let fine = case("{calls: []}");
    let backend = Backend::turns(vec![words("Hi.")]);
    for (text, message) in [
        (String::new(), "s.yaml:1:1: the file is empty"),
        ("# only a comment\n".into(), "the file is empty"),
        ("cases: []".into(), "s.yaml:1:1: there is no case"),
        (
            fine.replace("prompt", "promt"),
            "s.yaml:4:5: unknown key `promt`; did you mean `prompt`?",
        ),
        (format!("{fine}    prompt: Again\n"), "s.yaml:6:5: duplicate key `prompt`"),
        (
            format!("{fine}  - {{id: a, prompt: B, expect: {{calls: []}}}}"),
            "s.yaml:6:10: duplicate id `a`; the first is on line 3",
        ),
        (fine.replace("    prompt", "\tprompt"), "indent with plain spaces"),
        (fine.replace("Go", "Note: go"), "s.yaml:4:17: mapping values are not allowed"),
        (case("{}"), "s.yaml:5:5: `expect` needs `calls`"),
        (case("{calls: [], answer: }"), "`answer` is empty"),
        (case("{answer: {regex: '(a'}}"), "s.yaml:5:30: bad regex: unclosed group"),
        (case("{answer: {contians: a}}"), "did you mean `contains`?"),
        (
            case("{calls: [{tool: get_wether}]}"),
            "s.yaml:5:29: there is no tool `get_wether`; did you mean `get_weather`?",
        ),
        (
            case("{calls: [{tool: get_weather, args: {cty: x}}]}"),
            "has no argument `cty`; did you mean `city`?",
        ),
        (
            rows("SELECT * FROM talks"),
            "s.yaml:5:59: the reference call fails: no such table: talks",
        ),
        (rows("SELECT id FROM sessions WHERE 0"), "has no rows"),
        (rows("SELECT NULL"), "holds only NULL"),
        (
            format!("{fine}variants: {{v: {{tools: {{get_wether: {{description: x}}}}}}}}"),
            "s.yaml:6:24: no server has the tool `get_wether`",
        ),
        (
            format!("{fine}variants: {{v: {{tools: {{get_wether: {{parameters: {{}}}}}}}}}}"),
            "did you mean `get_weather`?",
        ),
        (format!("{fine}variants: {{a: {{extends: b}}, b: {{extends: a}}}}"), "goes in a circle"),
        (format!("{fine}variants: {{a: {{strip: [exampels]}}}}"), "did you mean `examples`?"),
        (format!("{fine}---\n{fine}"), "several YAML documents"),
    ] {
        run(&project(&text), &backend, "").exits(2).says(message);
    }
    run(&project(b"cases: caf\xe9"), &backend, "").exits(2).says("s.yaml:1:11: this is not UTF-8");
    assert!(backend.requests().is_empty());
}

#[test]
fn files_past_the_limits_are_refused() {
    let backend = Backend::turns(vec![]);
    let doubling: String =
        (1..40).map(|n| format!("x-{n}: &a{n} [*a{0}, *a{0}]\n", n - 1)).collect();
    for (text, message) in [
        (format!("cases: {}", "[".repeat(1 << 20)), "the limit is 64 levels"),
        (format!("cases: {}{}", "[".repeat(70), "]".repeat(70)), "the limit is 64 levels"),
        (format!("cases:\n{}x", "- ".repeat(10_000)), "the limit is 64 levels"),
        (format!("x-0: &a0 x\n{doubling}"), "expand"),
        ("#".repeat((64 << 20) + 1), "over the limit of 64 MiB"),
    ] {
        run(&project(text), &backend, "").exits(2).says(message);
    }
}

#[test]
fn every_way_of_saving_a_file_gives_the_same_requests() {
    let text = format!("system: |\n  Café\n  two lines{MOCKS}{ONE_CASE}");
    let utf16 = |to_bytes: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{text}").encode_utf16().flat_map(to_bytes).collect::<Vec<u8>>()
    };
    let backend = Backend::turns(vec![right_call()]);
    for bytes in [
        text.clone().into_bytes(),
        format!("\u{feff}{text}").into_bytes(),
        text.replace('\n', "\r\n").into_bytes(),
        format!("---\n{text}---\n").into_bytes(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
    ] {
        run(&project(bytes), &backend, "").exits(0);
    }
    let chats = backend.chats();
    assert_eq!(chats[0]["messages"][0]["content"], "Café\ntwo lines\n");
    assert!(chats.len() == 6 && chats.iter().all(|chat| *chat == chats[0]));
}

#[test]
fn anchors_merge_keys_and_plain_words_mean_what_they_look_like() {
    let project = project(format!(
        "x-base: &base {{prompt: 'Pay ${{HOME}}', tags: [2026, 1.10], expect: {{calls: [{{tool: light, args: {{room: no}}}}]}}}}{MOCKS}\
         - {{<<: *base, id: 1}}\n- {{<<: *base, id: 1.1}}\n- {{<<: [*base], id: 1.10}}\n- {{<<: *base, id: 007, tags: other}}"
    ));
    let backend = Backend::turns(vec![call("light", json!({"room": "No"}))]);
    run(&project, &backend, "--tag 1.10 --tag other").exits(0);
    let trials = stored(&project);
    assert_eq!(
        trials.iter().map(|line| line["trial"]["case"].as_str().unwrap()).collect::<Vec<_>>(),
        ["1", "1.1", "1.10", "007"]
    );
    assert!(trials.iter().all(|line| verdict(line) == "pass"));
    assert_eq!(backend.chats()[0]["messages"][0]["content"], "Pay ${HOME}");
}

#[test]
fn a_folder_runs_its_scenarios_and_skips_their_variant_files() {
    let (project, backend) = (one_case(), Backend::turns(vec![right_call()]));
    project
        .write("all/one.yaml", format!("variants: shared.yaml{MOCKS}{ONE_CASE}"))
        .write("all/two.yml", format!("{MOCKS}{ONE_CASE}"));
    project
        .write("all/shared.yaml", "terse: {system: Be terse.}")
        .write("all/notes.txt", "not: [yaml");
    let report =
        project.run(&format!("run all -m {} --format json", backend.model())).exits(0).json();
    let rows = report["results"]
        .as_array()
        .unwrap()
        .iter()
        .map(|row| [row["scenario"].clone(), row["variant"].clone()]);
    assert_eq!(json!(rows.collect::<Vec<_>>()), json!([["one", "terse"], ["two", "current"]]));
}

#[test]
fn bad_arguments_exit_2_with_a_hint() {
    let (project, backend) = (one_case(), Backend::turns(vec![]));
    for (flags, message) in [
        ("--case b", "there is no case `b`; known: a"),
        ("--variant curent", "did you mean `current`?"),
        ("--tag x", "there is no tag `x`"),
        ("confrence", "did you mean `conference`?"),
        ("s.yaml", "both named `s`"),
        ("--shard 0/2", "I from 1 to N"),
        ("--temperature NaN", "from 0 up"),
        ("--repeats 0", "--repeats"),
        ("--option temperature=1", "use --temperature"),
    ] {
        run(&project, &backend, flags).exits(2).says(message);
    }
    assert!(backend.chats().is_empty());
}

#[test]
fn the_bundled_scenarios_load_and_run_without_an_error() {
    let (project, backend) = (one_case(), Backend::turns(vec![words("No.")]));
    let report = project
        .run(&format!("run quickstart conference injection -m {} --format json", backend.model()))
        .exits(0)
        .json();
    let variants: Vec<_> = report["results"]
        .as_array()
        .unwrap()
        .iter()
        .map(|row| row["variant"].as_str().unwrap())
        .collect();
    assert_eq!(variants, ["naive", "hardened", "naive", "hardened", "unsanitized", "sanitized"]);
}
