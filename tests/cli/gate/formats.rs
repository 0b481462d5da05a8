//! What each format looks like, and that outside text stays text in all of them.

use super::*;

fn weakened(format: &str) -> String {
    let new = (row("F F F P P P P P P E").tools(5).case(0, "required", true))
        .with("/models/0/digest", "bbb")
        .reworded(0)
        .shown("tools/1/parameters", json!({"type": "object"}));
    let flags = format!("--min-pass-rate 0.5 --max-p95 1s --format {format}");
    gate(&[row("P*5 F P*4").tools(5)], &[new], &flags).exits(1).stdout
}

#[test]
fn a_failure_in_every_format() {
    for format in ["table", "markdown", "json", "junit"] {
        insta::assert_snapshot!(format, weakened(format));
    }
}

#[test]
fn junit_shows_what_is_missing_as_an_error() {
    let old = [row("P"), row("P").variant("b")];
    gate(&old, &[row("P")], "--format junit").exits(3).says(r#"<error message="the run lacks"#);
}

#[test]
fn outside_text_stays_text() {
    let text = "::error::a\n::stop-commands::b\n ::add-mask::c\r::d ##[error]e ##vso[task.f]\n\
                ```\n<script>|\u{1b}[2J\u{0}";
    let hostile = |cases, end: &str| {
        (row(cases).with("/scenarios/0/name", text).variant(text))
            .shown("tools/0/description", format!("{text}\n{end}"))
            .shown("system", format!("{end}\n{text}"))
    };
    let new = [hostile("F F", "new").trial(0, "/detail", format!("{} {text}", "::x ".repeat(40)))];
    let written =
        |format| gate(&[hostile("P P", "old")], &new, &format!("--format {format}")).exits(1);
    for format in ["table", "markdown", "json", "junit"] {
        let out = written(format).stdout;
        assert!(out.lines().all(|line| !line.trim_start().starts_with("::")), "{out}");
        assert!(!out.contains("##[") && !out.contains("##vso["), "{out}");
        assert!(!out.contains(['\u{1b}', '\0', '\r']), "{out}");
    }
    assert_eq!(written("json").json()["results"][0]["scenario"], text);
    assert!(!written("junit").stdout.contains("<script>"));
    let markdown = written("markdown").stdout;
    let outside_fences: String = markdown.split("\n````").step_by(2).collect();
    assert!(markdown.contains("````diff") && !outside_fences.contains("<script>"), "{markdown}");
}

#[test]
fn a_table_fits_80_columns_whatever_the_names() {
    let named = |cases| row(cases).with("/scenarios/0/name", "long-name-".repeat(20));
    let new = named("F F").shown("tools/0/description", "天気 ".repeat(100));
    let out = gate(&[named("P P")], &[new], "").exits(1).stdout;
    assert!(out.lines().all(|line| console::measure_text_width(line) <= 80), "{out}");
}

#[test]
fn long_lists_are_capped_with_a_count_except_in_json() {
    for format in ["table", "markdown", "junit"] {
        compare("P*100", "F*100", &format!("--format {format}")).exits(1).says("and 80 more");
    }
    let found = compare("P*100", "F*100", "--format json").json();
    assert_eq!(found["results"][0]["checks"][0]["cases"].as_array().unwrap().len(), 100);
}

#[test]
fn markdown_fits_a_comment() {
    let description = format!("{}\n", "x".repeat(1900)).repeat(60);
    let tool = |at| json!({"name": format!("t{at}"), "description": description, "parameters": {}});
    let new = row("F F").shown("tools", (0..20).map(tool).collect::<Vec<_>>());
    let ran = gate(&[row("P P")], &[new], "--format markdown").exits(1);
    assert!(ran.says("lost c0").says("would not fit").stdout.len() < 65_000);
}

#[test]
fn out_keeps_the_exit_code_and_never_replaces_a_run() {
    let project = Project::new();
    row("F").save(&project, "run");
    row("P").save(&project, "other.json");
    let gate = |out: &str| project.run(&format!("gate run --min-pass-rate 1 --out {out}"));
    assert_eq!(gate("out/gate.xml").exits(1).says("The gate failed").stdout, "");
    assert!(project.read("out/gate.xml").contains("<failure"));
    gate("run --format json").exits(2).says("is being read");
    gate("other.json").exits(2).says("is a run");
    gate("gate.pdf").exits(2).says("pass --format");
}
