//! No write runs unless the user allowed it, and none out of its order.

use std::collections::HashSet;
use std::io::Write;
use std::process::{Command, Stdio};
use std::sync::{Arc, Mutex};

use callgauge::{Agent, Permission};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

use super::{ask, results, with_fake_server};
use crate::backend::{Backend, calls, words};
use crate::support::{BINARY, Project, Ran};

/// Runs a shell line on a pseudo-terminal, at which `keys` are typed.
fn at_a_terminal(project: &Project, line: &str, keys: &str) -> Ran {
    let mut command = Command::new("timeout");
    command.args(["120", "script", "-qec", line, "/dev/null"]).current_dir(project.path(""));
    command.envs([("BINARY", BINARY), ("SHELL", "/bin/sh"), ("NO_COLOR", "1")]);
    let mut script = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut keyboard = script.stdin.take().unwrap();
    keyboard.write_all(keys.as_bytes()).unwrap();
    script.wait_with_output().unwrap().into()
}

#[test]
fn the_question_shows_every_argument_though_a_stream_is_redirected() {
    let name = format!("\u{1b}[2J{}end", "long ".repeat(400));
    let deletes = ["a", &name, "c"].map(|name| ("fake__delete", json!({"name": name})));
    let backend = Backend::turns(vec![calls(&deletes), words("Done")]);
    for redirect in ["</dev/null", "2>log"] {
        let project = with_fake_server();
        let line =
            format!("\"$BINARY\" ask Go --config .mcp.json -m {} {redirect}", backend.model());
        let ran = at_a_terminal(&project, &line, "what?\nY\n\n\u{4}").exits(0);
        assert!(ran.stdout.contains(&json!(name).to_string()), "{}", ran.stdout);
        assert_eq!(project.read("calls"), "a\n");
        assert!(results(&backend)[1].contains("the user declined"));
    }
}

#[test]
fn a_call_waits_for_the_writes_before_it() {
    let reply = calls(&[
        ("run_shell_command", json!({"command": "sleep 0.3; cp a copy"})),
        ("write_file", json!({"path": "a", "content": "new"})),
        ("read_file", json!({"path": "a"})),
        ("read_file", json!({"path": "copy"})),
    ]);
    let (project, backend) = (Project::new(), Backend::turns(vec![reply, words("Done")]));
    project.write("a", "old");
    ask(&project, &backend, "Go --tools workspace --allow-write --allow-shell").exits(0);
    assert_eq!(results(&backend)[2..], ["new", "old"]);
}

#[test]
fn a_scenarios_shell_gets_its_entrys_variables_and_no_other() {
    let project = Project::new();
    project.write(
        "s.yaml",
        "servers: {w: {bundled: workspace, allow_shell: true, env: {SHOP: tea}}}
cases: [{id: a, prompt: Hi, expect: {calls: []}}]",
    );
    let reply = calls(&[("run_shell_command", json!({"command": "env"}))]);
    let backend = Backend::turns(vec![reply, words("Done")]);
    ask(&project, &backend, "Go --scenario s.yaml --allow-write").exits(0);
    let env = &results(&backend)[0];
    assert!(env.contains("SHOP=tea") && !env.contains("OLLAMA_HOST"), "{env}");
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum User {
    Absent,
    AllowsAll,
    Answers,
}

/// A call's tool, whether it has an argument that the tool lacks, and the answer if one is wanted.
type Planned = (&'static str, bool, Permission);

fn planned() -> impl Strategy<Value = Planned> {
    let tools = ["one__delete", "two__delete", "one__delete", "one__notes.read", "delete"];
    let answers = [Permission::Once, Permission::Always, Permission::No, Permission::No];
    (select(tools.to_vec()), prop::bool::weighted(0.15), select(answers.to_vec()))
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 24,
        rng_seed: RngSeed::Fixed(15),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn no_write_reaches_a_server_unless_the_user_allowed_it(
        replies in prop::collection::vec(prop::collection::vec(planned(), 1..5), 1..4),
        user in select(vec![User::Absent, User::AllowsAll, User::Answers, User::Answers]),
        in_library: bool,
    ) {
        let (mut script, mut allowed, mut questions) = (Vec::new(), Vec::new(), Vec::new());
        let mut always = HashSet::new();
        for (turn, reply) in replies.iter().enumerate() {
            let mut made = Vec::new();
            for (place, &(tool, has_stray, answer)) in reply.iter().enumerate() {
                let writes = tool.ends_with("__delete");
                let name = format!("{}{turn}{place}", if writes { "write" } else { "read" });
                let stray = if has_stray { json!(true) } else { Value::Null };
                made.push((tool, json!({"dry_run": stray, "name": name})));
                if !writes || has_stray || user == User::Absent {
                    continue;
                }
                let is_asked = user == User::Answers && !always.contains(tool);
                questions.extend(is_asked.then(|| (name.clone(), answer)));
                always.extend((answer == Permission::Always).then_some(tool));
                allowed.extend((!is_asked || answer != Permission::No).then_some(name));
            }
            script.push(calls(&made));
        }
        script.push(words("Done"));
        let (project, backend) = (with_fake_server(), Backend::turns(script));
        let entry = json!({"command": "sh", "args": ["fake.sh"]});
        project.write(".mcp.json", json!({"mcpServers": {"one": entry, "two": entry}}).to_string());
        project.write("calls", "");

        let flags = "Go --config .mcp.json";
        if in_library {
            let agent = Agent::new(backend.model()).mcp_config(project.path(".mcp.json"));
            let open = Arc::new(Mutex::new(questions.into_iter()));
            let left = Arc::clone(&open);
            let agent = match user {
                User::Absent => agent,
                User::AllowsAll => agent.allow_write(),
                User::Answers => agent.on_write(move |call| {
                    let (name, answer) = open.lock().unwrap().next().unwrap();
                    assert_eq!(call.arguments["name"], name);
                    answer
                }),
            };
            let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
            runtime.unwrap().block_on(async move { agent.run("Go").await }).unwrap();
            prop_assert_eq!(left.lock().unwrap().len(), 0);
        } else if user == User::Answers {
            let key = |(_, answer): &(_, Permission)| format!("{answer:?}\n");
            let keys = questions.iter().map(key).collect::<String>() + &"y\n".repeat(12);
            let line = format!("\"$BINARY\" ask {flags} -m {}", backend.model());
            let screen = at_a_terminal(&project, &line, &keys).exits(0).stdout;
            prop_assert_eq!(screen.matches("always for this tool").count(), questions.len());
        } else {
            let allow = if user == User::AllowsAll { "--allow-write" } else { "" };
            ask(&project, &backend, &format!("{flags} {allow}")).exits(0);
        }
        let reached = project.read("calls");
        let reached = Vec::from_iter(reached.lines().filter(|name| name.starts_with("write")));
        prop_assert_eq!(reached, allowed);
    }
}
