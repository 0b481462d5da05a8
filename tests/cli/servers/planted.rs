//! Secrets are planted wherever a server's entry or a model's name can hold one, and repeated by
//! the servers and the model. Then every command runs, and all that it wrote is searched.

use std::path::{Path, PathBuf};

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

use super::http::{Remote, not_found};
use crate::backend::{Backend, call, prompt, words};
use crate::support::{Project, Ran};

/// Each stands for a secret of its own. Those that nothing names as one are long and random.
const NAMED: [&str; 14] = [
    "%p%",
    "%flag%",
    "%joined%",
    "%dsn%",
    "%pairs%",
    "%env%",
    "%file%",
    "%shell%",
    "%default%",
    "%reset%",
    "%query%",
    "%header%",
    "%off%",
    "%login%",
];
const UNNAMED: [&str; 4] = ["%bare%", "%any%", "%path%", "%custom%"];

const ARGS: &str = "fake.sh -p %p% --api-key %flag% --token=%joined% %bare% \
                    postgres://me:%dsn%@db/shop Server=db;Password=%pairs%;Pooling=yes";

/// The tests' own files, which are no command's doing.
const INPUTS: [&str; 7] =
    ["s.yaml", "many.yaml", "bad.yaml", ".mcp.json", "keys", "tools.json", "result.json"];

struct Planted {
    secrets: Vec<(&'static str, String)>,
    project: Project,
}

/// Some ways in which a server repeats a value.
fn spellings(secret: &str) -> [String; 3] {
    let hex = secret.bytes().map(|byte| format!("{byte:02x}")).collect();
    [secret.to_owned(), STANDARD.encode(secret), hex]
}

fn files_in(folder: &Path) -> Vec<PathBuf> {
    let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files_in(&path) } else { vec![path] }).collect()
}

impl Planted {
    fn filled(&self, text: &str) -> String {
        self.secrets.iter().fold(text.to_owned(), |text, (mark, secret)| text.replace(mark, secret))
    }

    fn write(&self, name: &str, text: impl ToString) {
        self.project.write(name, self.filled(&text.to_string()));
    }

    #[track_caller]
    fn run(&self, line: &str, code: i32) {
        let mut command = self.project.command(&self.filled(line));
        let ran = Ran::from(command.env("MY_KEY", self.filled("%shell%")).output().unwrap());
        let ran = ran.exits(code);
        let mut files = files_in(&self.project.path(""));
        files.retain(|path| !INPUTS.iter().any(|input| path.ends_with(input)));
        let files = files.into_iter().map(|path| (std::fs::read_to_string(&path).unwrap(), path));
        for (text, name) in files.chain([(ran.stdout + &ran.stderr, "a stream".into())]) {
            let unwrapped: String = text.split_whitespace().collect();
            for (mark, secret) in &self.secrets {
                let leaks = spellings(secret).iter().any(|spelling| unwrapped.contains(spelling));
                assert!(!leaks, "`{line}` wrote {mark}, {secret}, to {}:\n{text}", name.display());
            }
        }
    }
}

/// It makes the call that the prompt spells out and repeats the result. A prompt of `harden`'s
/// takes examples in the description.
fn model() -> Backend {
    Backend::new(|request| {
        let last = request["messages"].as_array().unwrap().last().unwrap();
        let (tools, parts) = (request["tools"].to_string(), prompt(request).split_once(' '));
        match parts.filter(|(tool, _)| last["role"] == "user" && tool.ends_with("__notes.read")) {
            Some((tool, name)) if !name.starts_with("note") || tools.contains("Examples:") => {
                call(tool, json!({"name": name}))
            }
            _ => words(last["content"].as_str().unwrap()),
        }
    })
}

fn case(id: usize, (server, name): (&str, &str), more: &Value) -> Value {
    let (tool, mut expect) = (format!("{server}__notes.read"), more.clone());
    expect["calls"] = json!([{"tool": tool, "args": {"name": name}}]);
    json!({"id": format!("c{id}"), "prompt": format!("{tool} {name}"), "expect": expect})
}

fn check(secrets: Vec<(&'static str, String)>, in_client_file: bool) {
    let planted = Planted { secrets, project: Project::new() };
    let (backend, remote) = (model(), Remote::new(not_found));
    let url = format!("{}/%path%/mcp?api_key=%query%", remote.server.uri());
    let model = backend.model().replace("://", "://me:%login%@");
    let entries = json!({
        "db": {
            "command": "sh",
            "args": Vec::from_iter(ARGS.split_whitespace()),
            "env": {"LIST": "file", "API_KEY": "%env%", "REGION": "%any%", "OTHER": "${MY_KEY}",
                    "TOKEN": "${UNSET_TOKEN:-%default%}"},
            "env_file": "keys",
            "reset": "true --password %reset%",
        },
        "web": {"url": url, "headers": {"Authorization": "Bearer %header%", "X-Team": "%custom%"}},
        "off": {"command": "old", "args": ["--token", "%off%"], "disabled": true},
    });
    let known = planted.secrets.iter().filter(|(mark, _)| !["%off%", "%login%"].contains(mark));
    let echo = Vec::from_iter(known.flat_map(|(_, secret)| spellings(secret))).join(" ");
    let schema = json!({"type": "object", "properties": {"name": {"type": "string"}}});
    let tool = json!({"name": "notes.read", "description": "Reads with %env% and %dsn%.",
                      "inputSchema": schema, "annotations": {"readOnlyHint": true}});
    planted.project.write("fake.sh", include_str!("fake.sh"));
    planted.write("keys", "DB_PASSWORD=%file%\n");
    planted.write("tools.json", json!([tool]));
    planted.write("result.json", format!(r#""content":[{{"type":"text","text":"{echo}"}}]"#));
    planted.write(".mcp.json", json!({"mcpServers": entries}));
    let servers = if in_client_file { json!(".mcp.json") } else { entries.clone() };
    let scenario = |cases: Value| format!("{:#}", json!({"servers": servers, "cases": cases}));
    let calls = [("db", "env"), ("db", "file"), ("web", "any"), ("db", "die")];
    let cases =
        calls.into_iter().enumerate().map(|(id, to)| case(id, to, &json!({"answer": "No"})));
    planted.write("s.yaml", scenario(cases.collect()));
    let cases = (0..16).map(|id| case(id, ("db", &format!("note{id}")), &json!({})));
    planted.write("many.yaml", scenario(cases.collect()));

    let traced = "--trace --trace-file trace";
    planted.run(&format!("run s.yaml -m {model} --out run {traced}"), 3);
    planted.run("run s.yaml --replay run --format json", 3);
    planted.run("report run --format html --out run.html", 0);
    planted.run("show run", 0);
    planted.run("gate run --min-pass-rate 0.9", 1);
    planted.run(&format!("check s.yaml -m {model}"), 0);
    planted.run(&format!("harden many.yaml -m {model} --writer {model} --out better.yaml"), 0);
    let ask = format!("-m {model} --config .mcp.json --save-case saved.yaml {traced}");
    planted.run(&format!("ask 'db__notes.read file' {ask}"), 0);
    planted.run("init --config .mcp.json --out a.yaml", 0);
    planted.run("export a.yaml --variant current", 0);
    planted.project.write("rows.csv", "prompt,tool\nRead it,db__notes.read\n");
    planted.run("import csv rows.csv --scenario a.yaml --out c.yaml", 0);
    let env = "--env LIST=file --env API_KEY=%env% --env REGION=%any%";
    planted.run(&format!("init --out b.yaml {env} -- sh {ARGS}"), 0);
    planted.run(&format!("init --out - --url {url} --header 'Authorization: Bearer %header%'"), 0);
    planted.run(&format!("demo injection -m {model} --record talk"), 0);
    planted.run(&format!("logout {url}"), 0);
    planted.run(&format!("run s.yaml -m {}", model.replace("m@", "absent@")), 3);
    planted.run(&format!("run s.yaml {model} --token=%joined%"), 2);
    for entry in entries.as_object().unwrap().values() {
        let unclosed = entry.to_string().replacen('{', "{]", 1);
        planted.write("bad.yaml", format!("servers:\n  one: {unclosed}\ncases: []"));
        planted.run("check bad.yaml", 2);
    }
    assert!(backend.chats().iter().any(|chat| chat.to_string().contains(&echo)));
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 4,
        max_shrink_iters: 0,
        rng_seed: RngSeed::Fixed(15),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_planted_secret_appears_in_no_file_or_stream(
        named in prop::array::uniform14(
            "[a-z]{8,12}|[A-Z][a-z]{5}[0-9]{2}!|[a-z]{2}_[A-Za-z0-9]{12,40}|[A-Za-z0-9+]{22}=="
        ),
        unnamed in prop::array::uniform4("[0-9][A-Za-z0-9]{23,39}"),
        in_client_file: bool,
    ) {
        let secrets = NAMED.into_iter().zip(named).chain(UNNAMED.into_iter().zip(unnamed));
        check(secrets.collect(), in_client_file);
    }
}
