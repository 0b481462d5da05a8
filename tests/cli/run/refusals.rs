//! Cases that test nothing or cannot pass are refused before any model is asked.

use super::{MOCKS, project, run};
use crate::backend::{Backend, words};

/// `run` and `check` both stop at `line` of the scenario, with `why`.
#[track_caller]
fn refused(scenario: &str, line: usize, why: &str) {
    let (project, backend) = (project(scenario), Backend::turns(vec![words("Hi.")]));
    for ran in [run(&project, &backend, ""), project.run("check s.yaml")] {
        ran.exits(2).says(&format!("s.yaml:{line}:")).says(why);
    }
    assert!(backend.chats().is_empty() && !project.path("r.jsonl").exists(), "{scenario}");
}

fn with_expect(expect: &str) -> String {
    format!("{MOCKS}  - id: a\n    prompt: Go\n    expect: {expect}\n")
}

#[test]
fn a_blank_expectation_is_refused() {
    for blank in [
        "args: ",
        "result: ",
        "same_rows_as: ",
        "same_rows_as: []",
        "result: {}",
        "args: {room: {}}",
        "args: {room: }",
        "args: {room: {not: }}",
        "args: {room: {one_of: []}}",
        "args: {room: {contains: ''}}",
        "args: {room: {regex: }}",
        "args: {room: {fields: {}}}",
    ] {
        for calls in ["{tool: light, BLANK}", "[{tool: lock}, {tool: light, BLANK}]"] {
            let expect = format!("{{calls: {}}}", calls.replace("BLANK", blank));
            refused(&with_expect(&expect), 8, "empty");
        }
    }
    for expect in ["{calls: [], answer: }", "{calls: [], never: }", "{calls: , answer: a}"] {
        refused(&with_expect(expect), 8, "empty");
    }
}

#[test]
fn a_case_that_no_reply_could_pass_is_refused() {
    for (call, why) in [
        ("tool: lamp", "there is no tool `lamp`"),
        ("tool: light, args: {rooms: a}", "no argument `rooms`"),
        ("tool: light, args: {level: 10}", "maximum of 9"),
        ("tool: light, args: {level: high}", "not of type"),
        ("tool: light, args: {level: {one_of: [10, 11]}}", "maximum of 9"),
        ("tool: light, args: {level: {min: 10}}", "its maximum is 9"),
        ("tool: light, args: {level: {regex: '5'}}", "`regex` never holds for the type number"),
        ("tool: light, args: {room: {min: 1}}", "`min` never holds for the type string"),
        ("tool: light, args: {room: {absent: true}}", "`room` is required"),
        ("tool: light, args: {level: 1}, exact_args: true", "`exact_args` forbids it"),
        ("tool: lock, result: open", "`returns` does not meet this"),
    ] {
        refused(&with_expect(&format!("{{calls: {{{call}}}}}")), 8, why);
    }
    let lock = with_expect("{calls: {tool: lock}, answer: done}");
    refused(&format!("{lock}    max_turns: 1"), 9, "`max_turns: 2`");
    let hidden = format!("{lock}variants: {{a: {{}}, b: {{tools: {{lock: {{hidden: true}}}}}}}}");
    refused(&hidden, 8, "the variant `b` does not show `lock`");
    project(hidden).run("check s.yaml --variant a").exits(0);
}

#[test]
fn an_argument_or_a_field_that_the_model_is_not_shown_is_refused() {
    let case = with_expect("{calls: {tool: light, args: {room: hall, level: {one_of: [9, 10]}}}}");
    let variant = |more: &str| {
        let shown = "parameters: {properties: {place: {}, level: {}}}";
        format!("{case}variants: {{old: {{tools: {{light: {{{shown}, {more}}}}}}}}}")
    };
    refused(&variant(""), 8, "the variant `old` shows `light` without `room`");
    for mend in ["rename: {place: room}", "description: Also takes a room"] {
        project(variant(mend)).run("check s.yaml").exits(0);
    }
    let nested = "tools: {t: {parameters: {properties: {at: {properties: {lat: {}}}}}}}
cases: [{id: a, prompt: Go, expect: {calls: {tool: t, args: {at: {fields: {lta: 1}}}}}}]";
    refused(nested, 2, "there is no field `lta`");
}

#[test]
fn wording_for_a_tool_that_is_gone_makes_no_mock() {
    let scenario = |name: &str, more: &str, calls: &str| {
        format!(
            "servers: {{conference: bundled}}\n\
             variants: {{a: {{tools: {{{name}: {{parameters: {{type: object}}, {more}}}}}}}}}\n\
             cases: [{{id: a, prompt: Go, expect: {{calls: [{calls}]}}}}]"
        )
    };
    refused(&scenario("forecast", "", "{tool: forecast}"), 2, "give it `returns: ok`");
    refused(&scenario("get_wether", "", ""), 2, "did you mean `get_weather`?");
    for meant in
        [scenario("forecast", "returns: ok", "{tool: forecast}"), scenario("spare", "", "")]
    {
        project(meant).run("check s.yaml").exits(0);
    }
}
