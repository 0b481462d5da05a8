//! What `init` writes, and where.

use super::{assert_fits_the_schema, file_tools, obedient, run, serving, yaml};
use crate::support::Project;

#[test]
fn every_bundled_scenario_is_copied_whole_and_fits_the_schema() {
    let project = Project::new();
    let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/scenarios")).unwrap();
    let files = folder.map(|entry| entry.unwrap().path());
    for file in files.filter(|file| file.extension().is_some_and(|ending| ending == "yaml")) {
        let name = file.file_stem().unwrap().to_str().unwrap();
        project.run(&format!("init --from {name}")).exits(0);
        let copy = project.read(&format!("{name}.yaml"));
        let (first, rest) = copy.split_once('\n').unwrap();
        assert_eq!(first, "# yaml-language-server: $schema=callgauge.schema.json");
        assert_eq!(rest, std::fs::read_to_string(&file).unwrap());
        assert_fits_the_schema(&copy);
    }
    assert_eq!(project.read("callgauge.schema.json"), project.run("schema").stdout);
    project.run("init --from quikstart").exits(2).says("did you mean `quickstart`?");
}

#[test]
fn nothing_is_replaced_without_force() {
    let project = serving(file_tools());
    project.write("tools.yaml", "mine").write("callgauge.schema.json", "mine");
    project.run("init -- touch started").exits(2).says("tools.yaml exists").says("--force");
    assert!(!project.path("started").exists());
    project.run("init -o other.yaml -- sh server.sh").exits(0).says("was kept");
    project.run("init --force -- false").exits(3).says("did not start");
    assert_eq!([project.read("tools.yaml"), project.read("callgauge.schema.json")], ["mine"; 2]);

    project.run("init --force -- sh server.sh").exits(0);
    assert_eq!(project.read("tools.yaml"), project.read("other.yaml"));
    assert_ne!(project.read("callgauge.schema.json"), "mine");
}

#[test]
fn stdout_gets_the_scenario_alone_and_no_file_is_written() {
    let project = serving(file_tools());
    let ran = project.run("init --out - -- sh server.sh").exits(0);
    assert_fits_the_schema(&ran.stdout);
    assert_eq!(std::fs::read_dir(project.path("")).unwrap().count(), 2);
}

#[test]
fn a_scenario_in_another_folder_finds_its_server_from_anywhere() {
    let project = serving(file_tools());
    project
        .run("init --out 'my evals/a/s.yaml' -- sh server.sh")
        .exits(0)
        .says("draft 'my evals/a/s.yaml'");
    assert_eq!(yaml(&project.read("my evals/a/s.yaml"))["servers"]["main"]["cwd"], "../..");
    assert!(project.path("my evals/a/callgauge.schema.json").exists());
    let scenario = format!("'{}'", project.path("my evals/a/s.yaml").display());
    let report = run(&Project::new(), &scenario, &obedient("notes.txt")).json();
    assert_eq!(report["results"][0]["passed"], 4);
}

#[test]
fn bad_input_names_its_cause_and_writes_nothing() {
    let project = serving(serde_json::json!([]));
    project.write("off.json", r#"{"mcpServers": {"a": {"command": "x", "disabled": true}}}"#);
    for (line, code, words) in [
        ("init", 2, "required"),
        ("init --from quickstart -- sh", 2, "cannot be used with"),
        ("init --header a:b -- sh", 2, "cannot be used with"),
        ("init --env 'A B' -- sh", 2, "--env takes NAME or NAME=VALUE"),
        ("init --env UNSET_VARIABLE -- sh", 2, "error: the variable UNSET_VARIABLE is not set"),
        ("init --url nonsense", 2, "error: expected a URL"),
        ("init --url nonsense --header token", 2, "--header takes 'Name: value'"),
        ("init --config none.json", 2, "cannot read none.json"),
        ("init --config off.json", 2, "no server that is enabled"),
        ("init --config off.json --server b", 2, "has no server `b`"),
        ("init --config off.json --out off.json --force", 2, "is being read"),
        ("init --out . -- sh", 2, "is a folder"),
        ("init -- ./missing", 3, "cannot run `./missing`"),
        ("init -- sh server.sh", 3, "lists no tool"),
    ] {
        project.run(line).exits(code).says(words);
        assert!(!project.path("tools.yaml").exists(), "{line}");
    }
}
