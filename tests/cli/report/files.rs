//! What `report` reads and writes.

use std::process::Stdio;

use super::runs::{cases, two_variants};
use crate::support::{Project, Ran};

fn with_a_run() -> Project {
    let project = Project::new();
    project.write("run.jsonl", two_variants("P F", "P P").text());
    project
}

#[test]
fn merged_shards_give_the_report_of_the_whole_run() {
    let run = two_variants("PPF FFF PFF FEF FFP PPP FFF PFE", "PPP PFF FFF PPE PPF PFP FFF PPP");
    let project = Project::new();
    for index in 1..=3 {
        project.write(&format!("{index}.jsonl"), run.shard(index, 3).text());
    }
    for format in ["table", "markdown", "json", "csv", "junit", "html"] {
        let merged = project.run(&format!("report 3.jsonl 1.jsonl 2.jsonl --format {format}"));
        assert_eq!(merged.exits(0).stdout, run.report(format).stdout, "{format}");
    }
}

#[test]
fn gaps_are_stated_in_every_format() {
    let run = two_variants("P F P F", "P P - -").shard(1, 2);
    for format in ["table", "markdown", "json", "junit", "html"] {
        let report = run.report(format).stdout;
        assert!(report.contains("shard 2/2 is missing"), "{report}");
        assert!(report.contains("run.jsonl is unfinished: 3 of 4 trials"), "{report}");
    }
    assert!(run.report("csv").stderr.contains("shard 2/2 is missing"));
}

#[test]
fn a_run_with_no_trial_yet_reports_that() {
    let run = two_variants("- -", "- -");
    for format in ["table", "markdown", "json", "csv", "junit", "html"] {
        run.report(format).says("0 of 4 trials");
    }
}

#[test]
fn the_extension_picks_the_format() {
    let project = with_a_run();
    let starts = [("r.md", "# "), ("r.json", "{"), ("r.xml", "<?xml"), ("new/r.HTML", "<!doctype")];
    for (name, start) in starts {
        assert_eq!(project.run(&format!("report run.jsonl --out {name}")).exits(0).stdout, "");
        assert!(project.read(name).starts_with(start), "{name}");
    }
    project.run("report run.jsonl --out r.md --format csv").exits(0);
    assert!(project.read("r.md").starts_with("scenario,"));
    project.run("report run.jsonl --out r.pdf").exits(2).says("pass --format");
}

#[test]
fn a_report_never_replaces_a_run() {
    let project = with_a_run();
    let run = project.read("run.jsonl");
    project.write("other.jsonl", &run);
    for name in ["run.jsonl", "other.jsonl"] {
        project.run(&format!("report run.jsonl --format json --out {name}")).exits(2).says(name);
        assert_eq!(project.read(name), run);
    }
}

#[test]
fn bad_files_are_named() {
    let project = with_a_run();
    project.write("notes.txt", "hello\n");
    project.run("report missing.jsonl").exits(2).says("cannot read the run missing.jsonl");
    project.run("report notes.txt").exits(2).says("this is not a run file");
    project.run("report run.jsonl run.jsonl").exits(2).says("overlap");
}

#[test]
fn a_reader_that_stops_early_is_no_error() {
    let (project, outcomes) = (Project::new(), cases(&[("F", 600)]));
    project.write("run.jsonl", two_variants(&outcomes, &outcomes).text());
    for format in ["json", "csv", "junit", "html"] {
        let mut command = project.command(&format!("report run.jsonl --format {format}"));
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        drop(child.stdout.take());
        assert_eq!(Ran::from(child.wait_with_output().unwrap()).exits(0).stderr, "");
    }
}
