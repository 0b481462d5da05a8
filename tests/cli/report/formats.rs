//! Markdown, CSV, JUnit and HTML, and text from outside in all formats.

use serde_json::{Value, json};

use super::runs::{MODEL, RunFile, cases, run_of, two_variants};

const HOSTILE: &str = "=1+1|</script><img src=x>&\"]]>\u{1b}[2J\u{9b}\u{0}\u{202e}\n# [a](b)";

/// Every name, prompt, detail and reply is [`HOSTILE`].
fn hostile_run() -> RunFile {
    let mut run = run_of(&[(HOSTILE, HOSTILE, "F F F E"), (HOSTILE, "other", "P P P P")]);
    let scenario = &mut run.header["scenarios"][0];
    scenario["name"] = json!(HOSTILE);
    scenario["cases"][0]["id"] = json!(HOSTILE);
    scenario["cases"][0]["tags"] = json!([HOSTILE]);
    scenario["cases"][0]["input"]["prompt"] = json!(HOSTILE);
    for line in &mut run.lines {
        line["transcript"]["turns"][0]["reply"]["content"] = json!(HOSTILE);
        let trial = &mut line["trial"];
        trial["scenario"] = json!(HOSTILE);
        trial["detail"] = json!(HOSTILE);
        trial["confusion"] = json!({"expected": HOSTILE, "called": HOSTILE});
        if trial["case"] == "case-00" {
            trial["case"] = json!(HOSTILE);
        }
    }
    run
}

fn page_data(page: &str) -> Value {
    let (_, data) = page.split_once(r#"type="application/json">"#).unwrap();
    serde_json::from_str(data.split_once("</script>").unwrap().0).unwrap()
}

#[test]
fn markdown_has_what_the_table_has() {
    insta::assert_snapshot!(two_variants("P F F E", "P P P P").report("markdown").stdout);
}

#[test]
fn csv_has_a_line_for_each_trial() {
    insta::assert_snapshot!(two_variants("P F", "R E").report("csv").stdout);
}

#[test]
fn junit_has_a_test_for_each_case_and_an_error_for_a_gap() {
    insta::assert_snapshot!(run_of(&[(MODEL, "a", "PP EF PE --")]).report("junit").stdout);
}

#[test]
fn no_output_holds_a_control_character() {
    let run = hostile_run();
    let reports = ["table", "markdown", "json", "csv", "junit", "html"].map(|f| run.report(f));
    for ran in reports.into_iter().chain([run.run("show run.jsonl").exits(0)]) {
        let acts = |c: char| (c.is_control() && c != '\n') || c == '\u{202e}';
        assert!(ran.stdout.contains("1+1") && !ran.stdout.contains(acts), "{:?}", ran.stdout);
    }
}

#[test]
fn json_keeps_outside_text_exactly() {
    assert_eq!(hostile_run().json()["trials"][0]["detail"], HOSTILE);
}

#[test]
fn markup_stays_text() {
    let run = hostile_run();
    for format in ["markdown", "junit", "html"] {
        assert!(!run.report(format).stdout.contains("<img src=x>"), "{format}");
    }
    let markdown = run.report("markdown").stdout;
    assert!(!markdown.contains("1+1|") && !markdown.contains("[a](b)"), "{markdown}");
    let page = run.report("html").stdout;
    assert_eq!(page.matches("</script>").count(), 2);
    assert!(page_data(&page)["transcripts"][0].to_string().contains("</script><img src=x>"));
}

#[test]
fn no_csv_cell_is_a_formula() {
    let text = hostile_run().report("csv").stdout;
    let lines: Vec<_> = csv::Reader::from_reader(text.as_bytes()).records().flatten().collect();
    assert_eq!(lines.len(), 8);
    assert!(lines[0][0].starts_with("'=1+1|"));
    assert!(lines.iter().flatten().all(|cell| !cell.starts_with(['=', '+', '-', '@'])));
}

#[test]
fn the_page_needs_no_other_file() {
    let page = two_variants("P F", "P P").report("html").stdout;
    assert!(page.contains("default-src 'none'"));
    for reference in ["src=", "<link", "url(", "@import", "http:", "https:", "unsafe-"] {
        assert!(!page.contains(reference), "{reference}");
    }
    assert!(page.contains("Query the database of talks, the <ins>hardened</ins> way"));
    let data = page_data(&page);
    let cells = json!([[0, 1, 0, ["tool_error"], [0], [0], []], [1, 0, 0, [], [1], [], []]]);
    let line = json!(["case-01", "Which talks are in room 1?", ["sql"], cells]);
    assert_eq!(data["sheets"][0]["lines"][1], line);
    assert_eq!(data["transcripts"][0]["outcome"], "fail");
}

#[test]
fn a_large_page_embeds_the_telling_transcripts_and_says_so() {
    let run = two_variants(&cases(&[("P", 1599), ("F", 1)]), &cases(&[("P", 1600)]));
    let page = run.report("html").says("this page holds 3000 of 3200 transcripts").stdout;
    let data = page_data(&page);
    assert_eq!(data["sheets"][0]["lines"].as_array().unwrap().len(), 1600);
    assert_eq!(data["transcripts"][0]["outcome"], "fail");
}
