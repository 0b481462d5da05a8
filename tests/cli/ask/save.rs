//! `--save-case`: the case passes as it stands, and the file loses nothing.

use std::os::unix::fs::PermissionsExt;

use serde_json::json;

use super::{ask, weather, with_fake_server};
use crate::backend::{Backend, call, words};
use crate::support::Project;

const SAVE: &str = "'Is it wet?' --tools conference --save-case s.yaml";
const CASE: &str = "{id: old, prompt: Hi, expect: {calls: []}}";

fn forecaster() -> Backend {
    Backend::turns(vec![weather(), words("Humid.\nid: trap\u{2028}x: [")])
}

#[track_caller]
fn passes(project: &Project, backend: &Backend, case: &str) {
    let line = format!("run s.yaml --case {case} -m {} --format json", backend.model());
    let report = project.run(&line).exits(0).json();
    assert_eq!(report["results"][0]["passed"], 1, "{}", report["trials"]);
}

/// Whether `new` is `old` with one stretch of bytes put in.
fn only_grew(old: &[u8], new: &[u8]) -> bool {
    let same = old.iter().zip(new).take_while(|(a, b)| a == b).count();
    new.len() > old.len() && new.ends_with(&old[same..])
}

#[test]
fn a_missing_file_becomes_a_scenario_that_passes_and_ids_stay_unique() {
    let (project, backend) = (Project::new(), forecaster());
    ask(&project, &backend, SAVE).exits(0).says("Saved as `is-it-wet` in s.yaml");
    ask(&project, &backend, SAVE).exits(0).says("`is-it-wet-2`");
    let text = project.read("s.yaml");
    assert!(
        text.contains("conference: bundled") && text.contains("args: {city: Mumbai}"),
        "{text}"
    );
    passes(&project, &backend, "is-it-wet-2");
}

#[test]
fn every_layout_only_grows() {
    let backend = forecaster();
    let utf16 = |text: String| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>();
    let texts = [
        format!("# Mine\nservers: bundled\ncases:\n  # First\n  - {CASE}  # why\n"),
        format!("cases:\n- {CASE}\n\n# About servers\nservers: bundled\n"),
        format!("\u{feff}cases:\r\n    - {CASE}\r\n\r\n    # - id: later\r\nsystem: Hi\r\n"),
        format!("---\ncases:\n  - {CASE}\n...\n"),
        format!("cases:\n  - {CASE}"),
        format!("cases: [{CASE}]  # [sic]\nservers: bundled\n"),
        format!("cases: [\n  {CASE},  # one\n]\n"),
        format!("{{cases: [{CASE}], servers: bundled}}"),
        "cases:\n- id: a\n  expect: {calls: []}\n  prompt: |+\n    Hi\n    # so\n\nname: n\n"
            .into(),
        r#"{"cases": [{"id": "a", "prompt": "Hi", "expect": {"calls": []}}]}"#.into(),
        "servers: bundled\ncases:\n".into(),
        "servers: bundled\n".into(),
        "# To be filled\n".into(),
    ];
    let files = texts.map(String::into_bytes);
    for old in files.into_iter().chain([utf16(format!("\u{feff}cases:\r\n- {CASE}\r\n"))]) {
        let project = Project::new();
        project.write("s.yaml", &old);
        let shown = String::from_utf8_lossy(&old);
        println!("{shown}");
        ask(&project, &backend, SAVE).exits(0);
        let new = std::fs::read(project.path("s.yaml")).unwrap();
        assert!(only_grew(&old, &new), "{}", String::from_utf8_lossy(&new));
        let count = |byte: u8| new.iter().filter(|b| **b == byte).count();
        assert_eq!(count(b'\r'), if old.contains(&b'\r') { count(b'\n') } else { 0 });
        if shown.starts_with("{\"") {
            serde_json::from_slice::<serde_json::Value>(&new).unwrap();
        }
        passes(&project, &backend, "is-it-wet");
    }
}

#[test]
fn a_comment_stays_with_the_key_that_follows_and_an_empty_list_opens_up() {
    let project = Project::new();
    project.write("s.yaml", "cases: []\n\n# About servers\nservers: bundled\n");
    ask(&project, &forecaster(), SAVE).exits(0);
    ask(&project, &forecaster(), SAVE).exits(0);
    let text = project.read("s.yaml");
    assert!(text.starts_with("cases:\n  # Model-labelled"), "{text}");
    assert!(text.ends_with("{city: Mumbai}\n\n# About servers\nservers: bundled\n"), "{text}");
}

#[test]
fn a_file_that_cannot_take_a_case_is_refused_before_the_model_is_asked() {
    let backend = forecaster();
    for (old, message) in [
        ("cases: [\n".to_owned(), "s.yaml:"),
        ("Some notes.\n".to_owned(), "is not a scenario"),
        ("version: 3\nservices: {}\n".to_owned(), "version"),
        (format!("x-all: &all [{CASE}]\ncases: *all\n"), "write it as a plain list"),
        (format!("cases: {CASE}\n"), "write it as a plain list"),
    ] {
        let project = Project::new();
        project.write("s.yaml", &old);
        ask(&project, &backend, SAVE).exits(2).says(message);
        assert_eq!(project.read("s.yaml"), old);
    }
    assert!(backend.chats().is_empty());
}

#[test]
fn a_file_that_breaks_meanwhile_is_left_alone_and_the_case_is_shown() {
    let project = Project::new();
    let path = project.path("s.yaml");
    let backend = Backend::new(move |_| {
        std::fs::write(&path, "cases: [").unwrap();
        words("Dry")
    });
    let ran = ask(&project, &backend, SAVE).exits(2).says("prompt: Is it wet?");
    assert_eq!((ran.stdout.as_str(), project.read("s.yaml").as_str()), ("Dry\n", "cases: ["));
}

#[test]
fn a_link_stays_a_link_and_the_mode_is_kept() {
    let project = Project::new();
    project.write("real/s.yaml", format!("cases:\n  - {CASE}\n"));
    let real = project.path("real/s.yaml");
    std::fs::set_permissions(&real, PermissionsExt::from_mode(0o640)).unwrap();
    std::os::unix::fs::symlink("real/s.yaml", project.path("s.yaml")).unwrap();
    ask(&project, &forecaster(), SAVE).exits(0);
    assert!(
        project.path("s.yaml").is_symlink() && project.read("real/s.yaml").contains("is-it-wet")
    );
    assert_eq!(real.metadata().unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
fn a_saved_write_is_not_run_again_and_no_secret_is_saved() {
    let project = with_fake_server();
    let script = |prefix: &str| {
        Backend::turns(vec![
            call(&format!("{prefix}plot"), json!({"at": {"x": 1}, "stray": true})),
            call(&format!("{prefix}delete"), json!({"name": "env"})),
            words("The key is hunter2-hunter2"),
        ])
    };
    let flags = "Tidy --system 'Be kind' --config .mcp.json --allow-write --save-case s.yaml";
    ask(&project, &script("fake__"), flags).exits(0);
    let text = project.read("s.yaml");
    assert!(!text.contains("hunter2") && text.contains("Be kind"), "{text}");
    std::fs::remove_file(project.path("calls")).unwrap();
    // With one server, a scenario's names have no prefix.
    passes(&project, &script(""), "tidy");
    assert_eq!(project.read("calls"), "plot\n");
}

#[test]
fn a_case_from_a_variant_uses_the_servers_names_and_leaves_out_missed_calls() {
    let project = Project::new();
    let variant = "variants: {v: {tools: {sky: {calls: get_weather, rename: {town: city}}}}}";
    project.write("s.yaml", format!("servers: bundled\n{variant}\ncases:\n  - {CASE}\n"));
    let sky = call("sky", json!({"town": "Mumbai"}));
    let backend = Backend::turns(vec![call("sky", json!({})), sky, words("Humid")]);
    ask(&project, &backend, "Wet --scenario s.yaml --save-case s.yaml").exits(0);
    let wanted = "calls:\n        - tool: get_weather\n          args: {city: Mumbai}\n";
    assert!(
        project.read("s.yaml").ends_with(wanted) && !project.read("s.yaml").contains("returns")
    );
    passes(&project, &backend, "wet");
}

#[test]
fn an_exchange_that_shows_no_right_call_is_not_saved() {
    let mut cut = words("Let me");
    cut["done_reason"] = "length".into();
    for first in [
        call("get_wether", json!({"city": "Mumbai"})),
        call("get_weather", json!({})),
        call("fake__delete", json!({"name": "a"})),
        words("<tool_call>{\"name\": \"get_weather\""),
        words(""),
        cut,
    ] {
        let (project, backend) = (with_fake_server(), Backend::turns(vec![first, words("Dry")]));
        ask(&project, &backend, &format!("{SAVE} --config .mcp.json")).exits(1).says("not saved");
        assert!(!project.path("s.yaml").exists());
    }
}

#[test]
fn keys_that_a_tool_showed_are_not_saved() {
    let project = Project::new();
    let keys = "SHOP=teahouse\nexport API_KEY=\"s3cret-1\"\nDB=postgres://me:s3cret-2@db/shop\n";
    project.write(".env", keys);
    for (flag, tool, arguments) in [
        ("--allow-key-files", "read_file", json!({"path": ".env"})),
        ("--allow-shell --allow-write", "run_shell_command", json!({"command": "cat .env"})),
    ] {
        let backend = Backend::turns(vec![call(tool, arguments), words("It is s3cret-1.")]);
        let flags = format!("Look --tools workspace {flag} --save-case {tool}.yaml");
        ask(&project, &backend, &flags).exits(0);
        let saved = project.read(&format!("{tool}.yaml"));
        assert!(saved.contains("teahouse") && !saved.contains("s3cret"), "{saved}");
    }
}
