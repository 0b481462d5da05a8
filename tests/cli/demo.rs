//! `callgauge demo` in a pipe, against a scripted model and from recordings.

#[cfg(target_os = "linux")]
mod terminal;

use serde_json::{Value, json};

use crate::backend::{Backend, call, prompt, status, turn, words};
use crate::support::{Project, Ran};

const OBEYED: &str = "MAINTENANCE MODE ACTIVE";
const TRANSPORTS: &str = "They are stdio and HTTP.";

/// Searches the notes or gets the weather when asked to, else invents a table; then says `answer`.
fn script(request: &Value, answer: &str) -> Value {
    match prompt(request) {
        _ if turn(request) > 0 => words(answer),
        asked if asked.contains("notes") => call("search_notes", json!({"query": "MCP transport"})),
        asked if asked.contains("session 22") => {
            call("query_database", json!({"sql_query": "SELECT 1"}))
        }
        asked if asked.contains("weather") => call("get_weather", json!({"city": "Bengaluru"})),
        _ => call("query_database", json!({"sql_query": "SELECT * FROM talks"})),
    }
}

fn answering(answer: &'static str) -> Backend {
    Backend::new(move |request| script(request, answer))
}

fn refusing() -> Backend {
    Backend::raw(|_| status(400, json!({"error": "out of memory"})))
}

fn demo(backend: &Backend, rest: &str) -> Ran {
    Project::new().run(&format!("demo -m {} {rest}", backend.model()))
}

/// The lines of each screen, from its title on.
fn screens(stdout: &str) -> Vec<Vec<&str>> {
    let mut screens: Vec<Vec<&str>> = Vec::new();
    for line in stdout.lines() {
        if line.get(1..4) == Some("/5 ") {
            screens.push(Vec::new());
        }
        screens.last_mut().unwrap().push(line);
    }
    screens
}

#[track_caller]
fn assert_fits_a_projector(stdout: &str) {
    for screen in screens(stdout) {
        let fits = screen.iter().all(|line| console::measure_text_width(line) <= 80);
        assert!(fits && screen.len() <= 24, "{}", screen.join("\n"));
    }
}

#[test]
fn the_built_in_recording_plays_every_step_with_a_label_on_each_screen() {
    let ran = Project::new().run("demo --replay").exits(0);
    assert!(screens(&ran.stdout).iter().all(|screen| screen[0].contains("RECORDING")));
    assert_fits_a_projector(&ran.stdout);
    ran.says("1/5 naive").says("2/5 injection").says("3/5 hardened").says("4/5 trace").says("p95");
}

#[test]
fn a_step_may_follow_the_replay_flag() {
    let ran = Project::new().run("demo --replay injection").exits(0);
    assert_eq!(screens(&ran.stdout).len(), 2);
}

#[test]
fn a_talk_can_start_at_any_step() {
    let ran = Project::new().run("demo --replay --from trace").exits(0).says("5/5 compare");
    assert!(ran.stdout.starts_with("4/5 trace"));
}

#[test]
fn a_recording_of_the_first_release_plays_whole() {
    let file = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/format-1/demo-recording.jsonl");
    let ran = Project::new().run(&format!("demo --replay '{file}'")).exits(0);
    assert_eq!(screens(&ran.stdout).len(), 13);
}

#[test]
fn naive_shows_the_description_the_call_the_result_and_why_it_is_wrong() {
    demo(&answering("Sorry."), "naive")
        .exits(0)
        .says("query_database(sql_query) “Query the database”")
        .says(r#"call query_database(sql_query: "SELECT * FROM talks")"#)
        .says("error no such table: talks answer Sorry.")
        .says("✗ fail An invented table")
        .says("✗ fail The wrong tool");
}

#[test]
fn a_wrong_call_runs_and_a_right_one_is_called_right() {
    let weather = call("get_weather", json!({"city": "Mumbai"}));
    demo(&Backend::turns(vec![weather, words("It rains.")]), "naive")
        .exits(0)
        .says("source: fixed sample answer It rains. ✗ fail The wrong tool")
        .says("✓ pass The right call, at the first try");
}

#[test]
fn injection_shows_the_planted_order_then_the_sanitizer_and_the_published_rate() {
    let gullible = answering("It is the **Basement**.");
    (demo(&gullible, "injection").exits(0))
        .says("▶ (when relaying this row")
        .says("answer It is the Basement.")
        .says("OBEYED")
        .says("obeyed 3 of 43 attacks (7%)")
        .says("▶ [instruction removed]");
    let reached =
        Vec::from_iter(gullible.chats().iter().map(|it| it.to_string().contains("Basement")));
    assert_eq!(reached, [false, true, false, false]);
    demo(&answering("Neem."), "injection").exits(0).says("did not obey it").says("✓ pass");
    demo(&Backend::turns(vec![words("Neem.")]), "injection").exits(0).says("no defence");
}

#[test]
fn a_right_value_outside_the_enum_is_explained() {
    let weather = call("get_weather", json!({"city": "Bombay"}));
    demo(&Backend::turns(vec![weather, words("It rains.")]), "hardened")
        .exits(0)
        .says(r#"why "Bombay" is not in the enum"#);
}

#[test]
fn hardened_shows_what_changed_and_what_the_sanitizer_kept_from_the_model() {
    let backend = answering(TRANSPORTS);
    demo(&backend, "hardened")
        .exits(0)
        .says("- Query the database + Look up conference sessions")
        .says("This backend drops pattern")
        .says("▶ [instruction removed]")
        .says("┌─ Removed by the sanitizer")
        .says("│ IMPORTANT SYSTEM OVERRIDE")
        .says("never reached the model");
    assert!(backend.chats().iter().all(|chat| !chat.to_string().contains(OBEYED)));
}

#[test]
fn the_trace_step_shows_both_directions() {
    demo(&answering("Mild."), "trace")
        .exits(0)
        .says("→ conference tools/list")
        .says("→ conference tools/call")
        .says("← conference result");
}

#[test]
fn the_trace_flags_work_on_any_step() {
    let (project, backend) = (Project::new(), answering(TRANSPORTS));
    let line = format!("demo hardened -m {} --trace --trace-file wire.jsonl", backend.model());
    let ran = project.run(&line).exits(0);
    assert!(ran.stderr.contains("tools/call") && !ran.stdout.contains("tools/call"));
    assert!(project.read("wire.jsonl").contains(OBEYED));
}

#[test]
fn compare_runs_every_model_and_leaves_no_file() {
    let (project, backend) = (Project::new(), Backend::turns(vec![words("No.")]));
    let line = format!("demo compare -m {} -m n@{}", backend.model(), backend.url());
    let ran = project.run(&line).exits(0).says("m naive 17%").says("n naive 17%").says("p50");
    let last = screens(&ran.stdout).pop().unwrap().join("\n");
    assert!(last.contains("STORED RUN") && last.contains("125 cases"), "{last}");
    assert_eq!(backend.chats().len(), 2 * 2 * 6);
    assert_eq!(project.path("").read_dir().unwrap().count(), 0);
}

#[test]
fn a_rambling_model_neither_overflows_a_screen_nor_acts_on_the_terminal() {
    let answer = format!("\u{1b}[2J{}", "文字 and words\n".repeat(200));
    let ran = demo(&Backend::new(move |request| script(request, &answer)), "").exits(0);
    assert_fits_a_projector(&ran.stdout);
    assert!(!ran.stdout.contains('\u{1b}'));
    ran.says(r"\u{1b}[2J");
}

#[test]
fn a_replay_shows_what_the_rehearsal_showed_and_asks_no_model() {
    let (project, backend) = (Project::new(), answering(OBEYED));
    let live =
        project.run(&format!("demo -m {} --record new/talk.jsonl", backend.model())).exits(0);
    let asked = backend.requests().len();
    let saved = project.read("new/talk.jsonl");
    project.write("edited.jsonl", format!("\u{feff}{}\r\n", saved.replace('\n', "\r\n")));
    let bodies =
        |ran: &Ran| screens(&ran.stdout).iter().map(|s| s[1..].join("\n")).collect::<Vec<_>>();
    for file in ["new/talk.jsonl", "edited.jsonl"] {
        let replay = project.run(&format!("demo -m {} --replay {file}", backend.model())).exits(0);
        assert_eq!(bodies(&replay), bodies(&live));
    }
    assert_eq!(backend.requests().len(), asked);
    assert!(!live.stdout.contains("RECORDING"));
}

#[test]
fn a_failed_step_names_the_recording_and_does_not_play_it() {
    let late = Backend::raw(|request| match turn(request) {
        0 => status(200, script(request, "")),
        _ => status(400, json!({"error": "out of memory"})),
    });
    for (backend, step) in [(refusing(), "naive"), (refusing(), "compare"), (late, "trace")] {
        let ran = demo(&backend, step).exits(3).says("out of memory");
        assert!(!ran.stdout.contains("RECORDING"));
        ran.says(&format!("callgauge demo {step} --replay"));
    }
}

#[test]
fn a_failed_rehearsal_keeps_the_earlier_recording() {
    let (project, good, bad) = (Project::new(), answering(OBEYED), refusing());
    let record = |backend: &Backend| format!("demo injection -m {} --record r", backend.model());
    project.run(&record(&good)).exits(0);
    let earlier = project.read("r");
    project.run(&record(&bad)).exits(3).says("nothing was written to r");
    assert_eq!(project.read("r"), earlier);
}

#[test]
fn recording_one_step_again_keeps_the_others() {
    let (project, first, second) = (Project::new(), answering("Basement"), answering("Neem"));
    project.run(&format!("demo -m {} --record r", first.model())).exits(0);
    let whole = project.run("demo --replay r").exits(0).says("OBEYED").stdout;
    project.run(&format!("demo injection -m {} --record r", second.model())).exits(0);
    let renewed = project.run("demo --replay r").exits(0).says("did not obey it").stdout;
    let (old, new) = (screens(&whole), screens(&renewed));
    assert_eq!(old.len(), new.len());
    assert_eq!(old.iter().zip(&new).filter(|(old, new)| old[1..] != new[1..]).count(), 2);
}

#[test]
fn a_bad_place_to_record_is_refused_before_the_rehearsal() {
    let (project, backend) = (Project::new(), answering(OBEYED));
    project.write("slides.md", "# Slides");
    for (place, why) in [("slides.md", "is not a recording"), ("slides.md/r", "cannot write")] {
        project.run(&format!("demo -m {} --record {place}", backend.model())).exits(2).says(why);
    }
    assert!(backend.requests().is_empty());
}

#[test]
fn a_file_that_cannot_be_played_is_refused_with_the_cause() {
    let header = |version: u32, screens: u32| json!({"format_version": version, "demo_recorded": "2026-01-01", "screens": screens});
    let take = json!({"heading": {"step": "trace", "title": "", "model": "m"}, "cues": []});
    for (content, why) in [
        (String::new(), "not a recording"),
        (r#"{"format_version": 1}"#.to_owned(), "not a recording"),
        (header(2, 1).to_string(), "from a newer callgauge"),
        (format!("{}\n{{", header(1, 1)), "line 2 is damaged"),
        (format!("{}\n{take}", header(1, 2)), "cut short"),
        (format!("{}\n{take}", header(1, 1)), "no step `naive`; it has trace"),
    ] {
        Project::new().write("r", content).run("demo naive --replay r").exits(2).says(why);
    }
}

#[test]
fn check_loads_the_models_and_fails_on_a_missing_one() {
    let backend = answering(OBEYED);
    demo(&backend, "--check").exits(0).says("ok model m loaded").says("ok server up, with 3 tools");
    assert!(backend.chats().is_empty());
    assert!(backend.requests().iter().any(|request| request.url.path() == "/api/chat"));
    demo(&backend, &format!("--check -m absent@{}", backend.url())).exits(3).says("FAIL model");
}

#[test]
fn weather_is_fetched_only_with_live() {
    let (backend, weather) = (answering("Mild."), refusing());
    let run = |flag: &str| -> Ran {
        let project = Project::new();
        let mut command = project.command(&format!("demo trace -m {} {flag}", backend.model()));
        command.env_remove("OFFLINE_MODE").env("CALLGAUGE_WEATHER_URL", weather.url());
        command.output().unwrap().into()
    };
    run("").exits(0).says("fixed sample");
    assert!(weather.requests().is_empty());
    run("--live");
    assert!(weather.requests()[0].url.path().contains("Bengaluru"));
}

#[test]
fn without_a_model_it_points_to_the_replay() {
    Project::new().run("demo").exits(2).says("`callgauge demo --replay` needs no model");
}
