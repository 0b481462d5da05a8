//! `check`: each lint, allowing and denying, and what reaches a model.

use serde_json::{Value, json};

use crate::backend::{self, Backend};
use crate::support::{Project, Ran};

/// Has no finding. Tests spoil one part of it.
const CLEAN: &str = "\
tools:
  find_book:
    description: Find books in the library by title.
    examples: [The Left Hand of Darkness]
    does_not: [lend books]
    parameters:
      type: object
      properties:
        title: {type: string, description: A part of the title, pattern: ^.+$}
      required: [title]
cases:
  - id: earthsea
    prompt: Do you have the book A Wizard of Earthsea?
    expect: {calls: [{tool: find_book, args: {title: A Wizard of Earthsea}}]}
";

fn check(scenario: &str, flags: &str) -> Ran {
    Project::new().write("s.yaml", scenario).run(&format!("check s.yaml {flags}"))
}

fn checked(scenario: &str, flags: &str) -> Value {
    let ran = check(scenario, &format!("--format json {flags}"));
    assert_ne!(ran.code, 2, "{}", ran.stderr);
    ran.json()["scenarios"][0].take()
}

/// Each finding as `name:line`.
fn found(scenario: &str, flags: &str) -> Vec<String> {
    let short =
        |finding: &Value| format!("{}:{}", finding["name"].as_str().unwrap(), finding["line"]);
    checked(scenario, flags)["findings"].as_array().unwrap().iter().map(short).collect()
}

fn without(parts: &[&str]) -> String {
    parts.iter().fold(CLEAN.to_owned(), |scenario, part| scenario.replace(part, ""))
}

fn with_case(prompt: &str, expect: &str) -> String {
    format!("{CLEAN}  - {{id: added, prompt: '{prompt}', expect: {expect}}}\n")
}

/// An Ollama whose template is `render`, and for which every prompt has 100 tokens.
fn rendering(render: fn(&Value) -> String) -> Backend {
    Backend::new(move |request| match request["_debug_render_only"].as_bool() {
        Some(true) => json!({"_debug_info": {"rendered_template": render(request)}}),
        _ => backend::words("x"),
    })
}

fn as_json(request: &Value) -> String {
    format!("<tools>{}</tools>\n\n<user>{}</user>", request["tools"], backend::prompt(request))
}

#[test]
fn each_fault_gives_its_one_finding_at_its_line() {
    let (examples, limits) = ("examples: [The Left Hand of Darkness]", "does_not: [lend books]");
    let call = "{calls: [{tool: find_book}]}";
    let copied = "{calls: [{tool: find_book, args: {title: the left hand of darkness}}]}";
    let answer = "{calls: [{tool: find_book}], answer: {regex: '(?i)darkness'}}";
    let spare = "tools:\n  clock: {description: Tell the time of day, parameters: {}}";
    let faults = [
        (
            "missing-description:3",
            without(&["Find books in the library by title.", examples, limits]),
        ),
        ("untyped-parameter:9", without(&["type: string, "])),
        ("undescribed-parameter:9", without(&["description: A part of the title, "])),
        ("no-required:6", without(&["required: [title]"])),
        ("no-example:3", without(&[examples])),
        ("no-limits:3", without(&[limits])),
        ("unanchored-pattern:9", without(&["$"])),
        ("and-in-name:2", CLEAN.replace("find_book", "findAndLend")),
        ("uncovered-tool:2", CLEAN.replace("tools:", spare)),
        ("near-duplicate-cases:15", with_case("Do you have A Wizard of Earthsea, the book?", call)),
        ("answer-in-description:15", with_case("Is her 1969 novel in?", copied)),
        ("answer-in-description:15", with_case("What is her best book?", answer)),
    ];
    for (finding, scenario) in faults {
        assert_eq!(found(&scenario, ""), [finding]);
    }
    check(CLEAN, "--deny warnings").exits(0).says("No findings.");
    assert!(found(&with_case("Is Darkness a title?", answer), "").is_empty());
}

#[test]
fn the_bundled_hardened_variant_is_clean_and_the_naive_one_is_not() {
    let check = |variant| {
        Project::new().run(&format!("check conference --deny warnings --variant {variant}"))
    };
    check("hardened").exits(0);
    check("naive").exits(1).says("error: short-description").says("error: no-required");
}

#[test]
fn an_alias_with_two_jobs_is_caught_twice_and_said_once_for_all_variants() {
    let scenario = "\
servers: {conference: bundled}
variants:
  plain:
  combined:
    tools:
      search_and_summarize: {calls: search_notes, description: Does it all}
  again: {extends: combined}
cases:
  - {id: notes, prompt: Any advice on enums?, expect: {calls: [{tool: search_notes}]}}
";
    insta::assert_snapshot!(check(scenario, "").exits(0).stdout);
}

#[test]
fn a_finding_that_a_server_shares_with_a_variant_points_at_the_variant() {
    let scenario = "\
servers: {conference: bundled}
variants:
  plain:
  reworded:
    tools:
      get_weather: {description: Get the weather in one city. It does not forecast.}
cases:
  - {id: rain, prompt: Is it raining in Pune?, expect: {calls: [{tool: get_weather}]}}
";
    let found = found(scenario, "");
    assert!(found.contains(&"no-example:6".into()), "{found:?}");
    assert!(!found.contains(&"no-example:1".into()), "{found:?}");
}

#[test]
fn a_finding_is_placed_in_the_file_or_the_case_that_wrote_it() {
    let own = "    tools: {lend: {parameters: {}}}\nvariants: v.yaml\n";
    let project = Project::new();
    project.write("s.yaml", format!("{CLEAN}{own}"));
    project.write(
        "v.yaml",
        "a:\n  tools:\n    find_book:\n      does_not: []\n      description: Finds\n",
    );
    let ran = project.run("check s.yaml").exits(0);
    ran.says("s.yaml:15: `lend` has no description").says("v.yaml:5: `find_book` does not say");
}

#[test]
fn findings_are_allowed_by_name_or_subject_and_denied_by_name_or_all() {
    let weak = without(&["type: string, "]) + "variants: {a: , b: }\n";
    check(&weak, "").exits(0).says("0 errors, 1 warning.").says("`title` (a, b)");
    check(&weak, "--deny warnings").exits(1).says("1 error, 0 warnings.");
    check(&weak, "--deny untyped-parameter").exits(1);
    check(&weak, "--deny no-example").exits(0);
    check(&weak, "--deny warnings --allow untyped-parameter").exits(0).says("1 allowed");
    check(&weak, "--deny warnings --allow untyped-parameter:find_book").exits(0);
    check(&weak, "--deny warnings --allow untyped-parameter:a").exits(1).says("`title` (b)");
    let in_file = format!("{weak}lint: {{allow: ['untyped-parameter:a', 'untyped-parameter:b']}}");
    check(&in_file, "--deny warnings --variant b").exits(0);
    let copy =
        with_case("Do you have the book A Wizard of Earthsea", "{calls: [{tool: find_book}]}");
    check(&copy, "--deny warnings --allow near-duplicate-cases:added").exits(0).says("1 allowed");
}

#[test]
fn an_unknown_name_is_refused_with_a_suggestion() {
    check(CLEAN, "--allow no-exmaple").exits(2).says("did you mean `no-example`?");
    check(CLEAN, "--allow no-example:find_bok").exits(2).says("did you mean `find_book`?");
    check(CLEAN, "--deny warning").exits(2).says("did you mean `warnings`?");
    check(CLEAN, "--variant curent").exits(2).says("did you mean `current`?");
    let ran = check(&format!("{CLEAN}lint:\n  allow: [no_limits]"), "").exits(2);
    ran.says("s.yaml:16:11: there is no lint `no_limits`; did you mean `no-limits`?");
}

#[test]
fn a_bad_reference_is_bad_input_and_a_missing_server_or_model_is_not() {
    let call = "{tool: query_database, same_rows_as: {sql_query: SELECT x FROM talks}}";
    let scenario = format!(
        "servers: {{conference: bundled}}\ncases: [{{id: a, prompt: b, expect: {{calls: [{call}]}}}}]"
    );
    check(&scenario, "").exits(2).says("no such table: talks");
    check(&format!("{CLEAN}servers: {{s: {{command: ./absent}}}}"), "").exits(3);
    check(CLEAN, &format!("-m absent@{}", rendering(as_json).url())).exits(3);
}

#[test]
fn many_findings_are_counted_and_a_few_listed() {
    let case =
        |n| format!("  - {{id: c{n}, prompt: Thanks for book {n}, expect: {{calls: []}}}}\n");
    let scenario = CLEAN.to_owned() + &(0..3000).map(case).collect::<String>();
    check(&scenario, "")
        .exits(0)
        .says("s.yaml:35: `c20`")
        .says("and 2979 more")
        .says("2999 warnings");
}

#[test]
fn a_model_shows_the_longest_prompt_its_tokens_and_what_was_dropped() {
    let backend = rendering(as_json);
    let scenario = with_case("Thanks", "{calls: []}, paraphrases: Thank you very much indeed for all of your help today")
        .replace("required: [title]", "  year: {$ref: '#/$defs/Y'}\n      $defs: {Y: {type: integer, description: A year, minimum: 0}}\n      required: [title]");
    let flags = format!("-m {}", backend.model());
    insta::assert_snapshot!(check(&scenario, &flags).exits(0).stdout);
    let reached = &checked(&scenario, &flags)["variants"][0]["models"][0];
    assert_eq!(reached["prompt"], as_json(&backend.chats()[0]));
    assert_eq!([&reached["tokens"], &reached["context"]], [100, 8192]);
}

#[test]
fn a_backend_that_does_not_render_leaves_the_prompt_unknown() {
    let backend = Backend::new(|_| backend::words("x"));
    let ran = check(CLEAN, &format!("-m {}", backend.model())).exits(0);
    ran.says("unknown; the backend does not tell").says("100 of 8192");
}

#[test]
fn a_broken_template_fails_the_check() {
    let structs = rendering(|_| "{function <nil> {find_book Find {object <nil> <nil> []}}}".into());
    check(CLEAN, &format!("-m {}", structs.model())).exits(1).says("as Go structs");
    let bare = rendering(|request| backend::prompt(request).to_owned());
    check(CLEAN, &format!("-m {}", bare.model()))
        .exits(1)
        .says("leaves out the name of `find_book`");
}

#[test]
fn an_overflow_fails_the_check_and_little_room_is_a_warning() {
    let error = json!({"error": "the input length exceeds the context length"});
    let full = Backend::raw(move |_| backend::status(400, error.clone()));
    let ran = check(CLEAN, &format!("-m {} --context 64", full.model())).exits(1);
    ran.says("error: context-overflow").says("over 64");
    let backend = rendering(as_json);
    check(CLEAN, &format!("-m {} --context 150", backend.model()))
        .exits(0)
        .says("leaves m 50 tokens");
}

#[test]
fn a_refused_request_is_not_measured_and_keeps_the_findings() {
    let backend = Backend::raw(|_| backend::status(400, json!({"error": "bad pattern"})));
    let ran = check(&without(&["$"]), &format!("-m {}", backend.model())).exits(3);
    ran.says("warning: unanchored-pattern").says("cannot ask m:").says("bad pattern");
}

#[test]
fn outside_text_stays_text_and_fits() {
    let backend = rendering(|request| format!("{}\u{1b}[2J", as_json(request)));
    let scenario = CLEAN.replace("^.+$", &format!("\"\\e[2J]{}\"", "x".repeat(200)));
    let out = check(&scenario, &format!("-m {}", backend.model())).exits(0).stdout;
    assert!(
        out.lines().all(|line| line.chars().count() <= 80 && !line.contains('\u{1b}')),
        "{out}"
    );
}

#[test]
fn the_manual_has_every_lint() {
    let help = Project::new().run("check --help").exits(0).stdout;
    let lints = help.split("Lints:").nth(1).unwrap().split("Exits").next().unwrap();
    for lint in lints.split(',').map(str::trim) {
        assert!(include_str!("../../docs/reference.md").contains(&format!(" `{lint}`")), "{lint}");
    }
}
