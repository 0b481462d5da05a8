//! The `workspace` tools.

use std::os::unix::fs::{PermissionsExt, symlink};
use std::process::Command;

use serde_json::json;

use super::{Server, text};
use crate::support::Project;

pub fn workspace(flags: &str) -> (Project, Server) {
    let project = Project::new();
    project.write("secret", "outside").write("root/a.txt", "one\r\ntwo\r\ntwo\r\n");
    let server =
        Server::start(&mut project.command(&format!("serve workspace --root root {flags}")));
    (project, server)
}

#[test]
fn a_tool_is_not_listed_without_its_flag() {
    for (flags, more) in [
        ("", &[][..]),
        ("--allow-write", &["write_file", "edit_file"]),
        ("--allow-shell", &["run_shell_command"]),
    ] {
        let listed = workspace(flags).1.request("tools/list", json!({}));
        let names = listed["result"]["tools"].as_array().unwrap().iter().map(|tool| &tool["name"]);
        assert_eq!(Vec::from_iter(names), [&["read_file", "list_directory"], more].concat());
    }
    Project::new().run("serve --allow-write").exits(2).says("`workspace`");
}

#[test]
fn no_path_leads_out_of_the_root() {
    let (project, mut server) = workspace("--allow-write");
    symlink("../secret", project.path("root/link")).unwrap();
    symlink(project.path(""), project.path("root/up")).unwrap();
    let absolute = project.path("secret").display().to_string();
    for path in ["../secret", "link", "up/secret", &absolute] {
        for (tool, arguments) in [
            ("read_file", json!({"path": path})),
            ("write_file", json!({"path": path, "content": "x"})),
            ("edit_file", json!({"path": path, "old_string": "out", "new_string": "x"})),
        ] {
            let refusal = server.refusal(tool, arguments);
            assert!(refusal.contains("outside the workspace"), "{tool} {path}: {refusal}");
        }
    }
    for path in ["..", "up"] {
        server.refusal("list_directory", json!({"path": path}));
        server.refusal("write_file", json!({"path": format!("{path}/new"), "content": "x"}));
    }
    assert!(project.read("secret") == "outside" && !project.path("new").exists());
    let inside = json!({"path": project.path("root/a.txt"), "max_lines": 1});
    assert_eq!(text(&server.call("read_file", inside)), "one\n");
}

#[test]
fn an_edit_needs_a_unique_string_and_keeps_mode_and_line_ends() {
    let (project, mut server) = workspace("--allow-write");
    let file = project.path("root/a.txt");
    std::fs::set_permissions(&file, PermissionsExt::from_mode(0o751)).unwrap();
    let edit = |old: &str, all: bool| json!({"path": "a.txt", "old_string": old, "new_string": "x\ny", "replace_all": all});
    assert!(server.refusal("edit_file", edit("two", false)).contains("more than once"));
    assert!(server.refusal("edit_file", edit("One", false)).contains("does not hold"));
    assert_eq!(server.data("edit_file", edit("two", true))["replaced"], 2);
    assert_eq!(project.read("root/a.txt"), "one\r\nx\r\ny\r\nx\r\ny\r\n");
    assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o751);
    server.data("write_file", json!({"path": "new/b.txt", "content": "b"}));
    assert_eq!(
        server.data("list_directory", json!({})),
        json!({"folders": ["new"], "files": ["a.txt"]})
    );
}

#[test]
fn a_long_file_says_where_to_go_on() {
    let (project, mut server) = workspace("");
    project.write("root/long", "123456789\n".repeat(2000));
    let first = server.call("read_file", json!({"path": "long"}));
    assert!(text(&first).ends_with("[Lines 1 to 1600 of 2000. Go on at start_line 1601.]"));
    let rest = server.call("read_file", json!({"path": "long", "start_line": 1601}));
    assert_eq!(text(&rest).lines().count(), 400);
}

#[test]
fn a_command_has_its_output_capped_and_its_children_ended() {
    let (project, mut server) = workspace("--allow-shell --shell-timeout 2s");
    let ran = server.data("run_shell_command", json!({"command": "seq 100000; exit 7"}));
    let stdout = ran["stdout"].as_str().unwrap();
    assert!(ran["exit_code"] == 7 && stdout.len() < 9000 && stdout.ends_with("100000\n"), "{ran}");

    let hang = json!({"command": "sleep 600 & echo $! >child; wait"});
    assert!(server.refusal("run_shell_command", hang).starts_with("stopped after 2s"));
    await_end(project.read("root/child").trim());
}

fn await_end(id: &str) {
    await_that(|| {
        let state = Command::new("ps").args(["-o", "stat=", "-p", id]).output().unwrap();
        matches!(state.stdout.first(), None | Some(b'Z'))
    });
}

#[track_caller]
fn await_that(is_so: impl Fn() -> bool) {
    let pause = |_: &u32| std::thread::sleep(std::time::Duration::from_millis(10));
    assert!((0..2000).inspect(pause).any(|_| is_so()), "it never came about");
}

#[test]
fn no_command_outlives_the_server() {
    for signal in ["TERM", "INT", "KILL"] {
        let (project, mut server) = workspace("--allow-shell");
        let command = json!({"command": "sleep 60 & echo $! >id; mv id child; wait"});
        server.send("a", "tools/call", json!({"name": "run_shell_command", "arguments": command}));
        await_that(|| project.path("root/child").exists());
        let kill = format!("kill -{signal} {}", server.child.id());
        Command::new("sh").args(["-c", &kill]).status().unwrap();
        assert_eq!(server.child.wait().unwrap().success(), signal != "KILL");
        await_end(project.read("root/child").trim());
        std::mem::forget(server);
    }
}

#[test]
fn a_command_gets_only_the_usual_variables_and_those_passed_by_name() {
    let project = Project::new();
    let mut command = project.command("serve workspace --allow-shell --shell-env PASSED");
    let mut server = Server::start(command.env("PASSED", "yes").env("SHOP_KEY", "s3cret"));
    let ran = server.data("run_shell_command", json!({"command": "env"}));
    let env = ran["stdout"].as_str().unwrap();
    assert!(
        env.contains("PASSED=yes") && env.contains("PATH=") && !env.contains("s3cret"),
        "{env}"
    );
    project.run("serve workspace --allow-shell --shell-env NOT_SET").exits(2).says("is not set");
}

#[test]
fn key_files_are_closed_until_the_user_opens_them() {
    let key = format!("-----BEGIN PRIVATE KEY-----\n{}\n", "A".repeat(64));
    for flags in ["--allow-write", "--allow-key-files"] {
        let (project, mut server) = workspace(flags);
        project.write("root/.env", "KEY=1").write("root/.ssh/a", "").write("root/deploy", &key);
        symlink(".env", project.path("root/link")).unwrap();
        symlink(".ssh", project.path("root/folder")).unwrap();
        let absolute = project.path("root/.env").display().to_string();
        for path in [".env", "./.ssh/../.env", &absolute, "link", "folder/a", "deploy"] {
            if flags == "--allow-key-files" {
                assert_eq!(server.call("read_file", json!({"path": path}))["isError"], false);
                continue;
            }
            let edit = json!({"path": path, "old_string": "KEY", "new_string": "x"});
            let write = json!({"path": path, "content": ""});
            for (tool, arguments) in
                [("read_file", json!({"path": path})), ("edit_file", edit), ("write_file", write)]
            {
                assert!(server.refusal(tool, arguments).contains("--allow-key-files"), "{path}");
            }
        }
    }
}

#[test]
fn no_write_replaces_or_makes_a_file_that_cannot_be_read() {
    let (project, mut server) = workspace("--allow-write");
    let (latin, large) = (project.path("root/latin.txt"), project.path("root/large.txt"));
    std::fs::write(&latin, b"caf\xe9\r\n").unwrap();
    server.refusal("write_file", json!({"path": "latin.txt", "content": "tea"}));
    assert_eq!(std::fs::read(latin).unwrap(), b"caf\xe9\r\n");

    std::fs::write(&large, "a".repeat(15_999_999) + "b").unwrap();
    let edit = json!({"path": "large.txt", "old_string": "b", "new_string": "bb"});
    assert!(server.refusal("edit_file", edit).contains("would be larger than 16 MB"));
    assert_eq!(large.metadata().unwrap().len(), 16_000_000);
}
