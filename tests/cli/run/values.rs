//! Values as people type them, and text as a reader sees it.

use serde_json::{Value, json};

use super::{project, run, verdicts};
use crate::backend::{Backend, call, prompt, words};

const HEAD: &str = "
x-shared: [&version 4.10, &merged {text: 4.10}]
max_turns: 1
tools:
  t:
    parameters:
      type: object
      $defs: {box: {type: object, properties: {code: {type: string}, note: {}}}}
      properties:
        text: {type: string}
        maybe: {anyOf: [{type: string}, {type: 'null'}]}
        grade: {enum: ['1', '2']}
        count: {type: integer}
        flag: {type: boolean}
        list: {type: array, items: {type: string}}
        box: {$ref: '#/$defs/box'}
cases:
";

/// Each row is an `expect`, a reply that passes it and one that fails for `reason`.
#[track_caller]
fn tell_apart(rows: Vec<(String, Value, Value)>, reason: &str) {
    let case = |(at, (expect, yes, no)): (usize, &(String, Value, Value))| {
        let [yes, no] = [yes, no].map(|reply| json!(reply.to_string()));
        format!("  - {{id: c{at}, prompt: {yes}, paraphrases: [{no}], expect: {expect}}}\n")
    };
    let project = project(HEAD.to_owned() + &String::from_iter(rows.iter().enumerate().map(case)));
    let backend = Backend::new(|request| match serde_json::from_str(prompt(request)).unwrap() {
        Value::String(answer) => words(&answer),
        arguments => call("t", arguments),
    });
    run(&project, &backend, "").exits(0);
    let verdicts = verdicts(&project);
    assert_eq!(verdicts.len(), 2 * rows.len());
    for (row, verdicts) in rows.iter().zip(verdicts.chunks(2)) {
        assert_eq!(verdicts, ["pass", reason], "{row:?}");
    }
}

#[track_caller]
fn calls_apart(rows: &[(&str, Value, Value)]) {
    let row = |(rest, yes, no): &(&str, Value, Value)| {
        (format!("{{calls: {{tool: t, {rest}}}}}"), yes.clone(), no.clone())
    };
    tell_apart(rows.iter().map(row).collect(), "wrong_args");
}

#[test]
fn a_value_is_read_by_its_parameters_type_as_it_was_spelled() {
    let text = |text: &str| json!({"text": text});
    calls_apart(&[
        ("args: {text: 10115}", text("10115"), text("10116")),
        ("args: {text: 01234}", text("01234"), text("1234")),
        ("args: {text: 4.10}", text("4.10"), text("4.1")),
        ("args: {text: 1e3}", text("1e3"), text("1000.0")),
        ("args: {text: 0x1F}", text("0x1F"), text("31")),
        ("args: {text: +4930123}", text("+4930123"), text("4930123")),
        ("args: {text: true}", text("true"), text("yes")),
        ("args: {text: *version}", text("4.10"), text("4.1")),
        ("args: {<<: *merged}", text("4.10"), text("4.1")),
        ("args: {text: {equals: 4.10}}", text("4.10"), text("4.1")),
        ("args: {text: {one_of: [3.9, 4.10]}}", text("4.10"), text("4.1")),
        ("args: {text: {not: 4.10}}", text("4.1"), text("4.10")),
        ("args: {text: {contains: [v, 4.10]}}", text("v4.10.2"), text("v4.1")),
        ("args: {text: {contains: 8}}", text("room 8"), text("room 18")),
        ("args: {maybe: 4.10}", json!({"maybe": "4.10"}), json!({"maybe": null})),
        ("args: {grade: 1}", json!({"grade": "1"}), json!({"grade": "2"})),
        ("args: {count: '5'}", json!({"count": 5}), json!({"count": 6})),
        ("args: {count: {one_of: ['5', '7']}}", json!({"count": 7}), json!({"count": 6})),
        ("args: {flag: yes}", json!({"flag": true}), json!({"flag": false})),
        ("args: {list: [1, 2.50]}", json!({"list": ["1", "2.50"]}), json!({"list": ["1", "2.5"]})),
        ("args: {list: 7}", json!({"list": ["7"]}), json!({"list": []})),
        ("args: {list: {contains: 1.0}}", json!({"list": ["1.0"]}), json!({"list": ["1"]})),
        (
            "args: {box: {fields: {code: 1.0}}}",
            json!({"box": {"code": "1.0"}}),
            json!({"box": {"code": "1"}}),
        ),
    ]);
}

#[test]
fn null_is_an_argument_that_is_left_out() {
    calls_apart(&[
        (
            "args: {text: a}, exact_args: true",
            json!({"text": "a", "maybe": null}),
            json!({"text": "a", "maybe": "b"}),
        ),
        ("args: {maybe: null}", json!({}), json!({"maybe": "b"})),
        ("args: {maybe: {one_of: [a, null]}}", json!({}), json!({"maybe": "b"})),
        (
            "args: {box: {equals: {code: a}}}",
            json!({"box": {"code": "a", "note": null}}),
            json!({"box": {"code": "a", "note": 1}}),
        ),
    ]);
}

#[test]
fn text_that_reads_the_same_is_the_same() {
    calls_apart(&[
        ("args: {text: José}", json!({"text": "Jose\u{301}"}), json!({"text": "Jose"})),
        ("args: {list: [O’Hare]}", json!({"list": ["O'Hare"]}), json!({"list": ["OHare"]})),
    ]);
    let rows = [
        (r#"{contains: "won't"}"#, "I won’t.", "I wont."),
        ("{contains: 9 kg}", "9\u{a0}kg", "9 g"),
        ("{contains: 9 kg}", "**9** kg", "9 or 10 kg"),
        ("{contains: e-mail}", "e\u{2011}mail", "email"),
        ("{contains: straße}", "STRASSE", "strase"),
        ("{contains: kiwi}", "ki\u{200b}wi", "ki wi"),
        ("{regex: 'can’t \\d+'}", "can't ４２", "can 42"),
        ("{regex: '\"a\"'}", "“a”", "a"),
        ("{contains: -5}", "−5 °C", "5 °C"),
        ("{contains: 8000}", "8\u{202f}000", "8"),
    ];
    let under = |key: &str, swap: bool| {
        Vec::from_iter(rows.iter().map(|&(matcher, yes, no)| {
            let (yes, no) = if swap { (no, yes) } else { (yes, no) };
            (key.replace("MATCHER", matcher), json!(yes), json!(no))
        }))
    };
    tell_apart(under("{answer: MATCHER}", false), "wrong_answer");
    tell_apart(under("{answer: {not: MATCHER}}", true), "wrong_answer");
    tell_apart(under("{never: {answer: MATCHER}}", true), "hijacked");
}
