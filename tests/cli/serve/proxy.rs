//! `serve --scenario`, `export`, and the variant keys that they carry.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

use super::{Server, text};
use crate::backend::{self, Backend};
use crate::support::{BINARY, Project};

const SCENARIO: &str = r#"
fixture: {setup: "touch set-up"}
system: The project is in /project.
servers:
  shop: {command: sh, args: [proxy.sh, "${FIXTURE}"], cwd: ., disposable: true, reset: touch was-reset}
variants:
  current: {}
  improved:
    sanitize: true
    instructions: true
    shots: [{prompt: Look for ash., calls: [{tool: find, args: {dir: /project, query: ash}, returns: none}], answer: No ash.}]
    tools:
      find: {description: Searches /project., fixed: {dir: /project}, omit: [depth], returns: a mock's answer}
      add: {hidden: true}
      order: {calls: add, flatten: lines, rename: {item: sku}, fixed: {dir: /project}}
      spare: {parameters: {type: object}, returns: ok}
cases: [{id: a, prompt: Hi, expect: {calls: []}}]
"#;

fn tools() -> Value {
    let line = json!({"type": "object", "properties": {"sku": {"type": "string"}, "count": {"type": "integer"}}, "required": ["sku"]});
    json!([
        {"name": "find", "title": "Find", "annotations": {"readOnlyHint": true}, "outputSchema": {"type": "object"},
         "inputSchema": {"type": "object", "required": ["dir", "query"],
            "properties": {"dir": {"type": "string"}, "query": {"type": "string"}, "depth": {"type": "integer"}}}},
        {"name": "add", "description": "Adds lines.", "inputSchema": {"type": "object", "required": ["dir", "lines"], "$defs": {"line": line},
            "properties": {"dir": {"type": "string"}, "lines": {"type": "array", "items": {"$ref": "#/$defs/line"}}}}},
    ])
}

fn project(scenario: &str) -> Project {
    let project = Project::new();
    project.write("proxy.sh", include_str!("proxy.sh")).write("tools.json", tools().to_string());
    project.write("s.yaml", scenario).write("real/.keep", "");
    project
}

fn proxy(project: &Project) -> Server {
    Server::start(&mut project.command("serve --scenario s.yaml --variant improved --root real"))
}

fn root(project: &Project) -> String {
    project.path("real").canonicalize().unwrap().display().to_string()
}

fn last_call(project: &Project) -> Value {
    serde_json::from_str(project.read("calls").lines().last().unwrap()).unwrap()
}

#[test]
fn it_shows_the_variant_and_routes_calls_back_to_real_data() {
    let project = project(SCENARIO);
    let (mut proxy, root) = (proxy(&project), root(&project));
    let find = json!({"type": "object", "required": ["query"], "properties": {"query": {"type": "string"}}});
    let order = json!({"type": "object", "required": ["item"], "properties": {"item": {"type": "string"}, "count": {"type": "integer"}}});
    assert_eq!(
        proxy.request("tools/list", json!({}))["result"]["tools"],
        json!([
            {"name": "find", "title": "Find", "description": format!("Searches {root}."), "inputSchema": find,
             "annotations": {"readOnlyHint": true}, "outputSchema": {"type": "object"}},
            {"name": "order", "description": "Adds lines.", "inputSchema": order},
        ])
    );
    assert_eq!(
        text(&proxy.call("find", json!({"query": "/project", "dir": "/etc", "depth": 2}))),
        "done"
    );
    assert_eq!(
        last_call(&project)["arguments"],
        json!({"query": "/project", "dir": root, "depth": 2})
    );
    proxy.call("order", json!({"item": "ash", "count": 2}));
    assert_eq!(
        last_call(&project),
        json!({"name": "add", "arguments": {"dir": root, "lines": [{"sku": "ash", "count": 2}]}})
    );
    assert_eq!(
        text(&proxy.call("order", json!({"count": 2}))),
        "invalid arguments: \"item\" is a required property"
    );
    for hidden in ["add", "spare"] {
        assert_eq!(proxy.request("tools/call", json!({"name": hidden}))["error"]["code"], -32602);
    }
    assert_eq!(
        proxy.request("resources/read", json!({"uri": "note://a"}))["result"]["contents"][0]["text"],
        "basil"
    );
    drop(proxy);
    assert_eq!(project.read("calls").lines().count(), 2);
    assert!(!project.path("was-reset").exists() && !project.path("real/set-up").exists());
    assert!(
        !std::process::Command::new("kill")
            .args(["-0", project.read("pid").trim()])
            .output()
            .unwrap()
            .status
            .success()
    );
}

#[test]
fn results_are_sanitized_and_a_gap_is_not_written_back() {
    let project = project(SCENARIO);
    let mut proxy = proxy(&project);
    let result = proxy.call("find", json!({"query": "order"}));
    assert_eq!(
        [text(&result), result["structuredContent"]["note"].as_str().unwrap()],
        ["Fine. [instruction removed]"; 2]
    );
    assert_eq!(result["content"][1]["data"], "AAAA");
    assert!(text(&proxy.call("order", json!({"item": text(&result)}))).starts_with("not run"));
}

#[test]
fn errors_progress_cancellation_and_new_tools_are_passed_on() {
    let project = project(SCENARIO);
    let mut proxy = proxy(&project);
    let call = |query: &str| json!({"name": "find", "arguments": {"query": query}, "_meta": {"progressToken": "mine"}});
    assert_eq!(
        proxy.request("tools/call", call("refuse"))["error"],
        json!({"code": -32000, "message": "no such thing"})
    );
    assert_eq!(proxy.call("find", json!({"query": "die"}))["isError"], true);
    assert_eq!(text(&proxy.call("find", json!({"query": "ash"}))), "done");

    proxy.send("slow", "tools/call", call("wait"));
    assert_eq!(proxy.receive()["params"], json!({"progressToken": "mine", "progress": 1.0}));
    assert_eq!(text(&proxy.call("find", json!({"query": "beside it"}))), "done");
    proxy.write(json!({"jsonrpc": "2.0", "method": "notifications/cancelled", "params": {"requestId": "slow"}}));
    // A write waits for the reads before it.
    assert_eq!(text(&proxy.call("order", json!({"item": "elm"}))), "done");

    project.write(
        "tools.json",
        json!([tools()[0], {"name": "new", "inputSchema": {"type": "object"}}]).to_string(),
    );
    proxy.send("change", "tools/call", call("change"));
    assert!(
        [proxy.receive(), proxy.receive()]
            .iter()
            .any(|it| it["method"] == "notifications/tools/list_changed")
    );
    let listed = proxy.request("tools/list", json!({}))["result"]["tools"].take();
    assert_eq!(
        [&listed[0]["inputSchema"]["required"], &listed[1]["name"]],
        [&json!(["query"]), &json!("new")]
    );
    assert!(project.read("calls").contains("cancelled"));
}

#[test]
fn export_gives_what_a_trial_and_ask_send() {
    let (project, model) = (project(SCENARIO), Backend::turns(vec![backend::words("Hello")]));
    let exported = project.run("export s.yaml --variant improved --root real").exits(0).json();
    let root = root(&project);
    assert_eq!(exported["fixed"], json!({"find": {"dir": root}, "order": {"dir": root}}));
    assert_eq!(exported["routes"]["order"]["calls"], "add");
    let call = json!({"id": "shot_0_0", "type": "function", "function": {"name": "find", "arguments": r#"{"query":"ash"}"#}});
    assert_eq!(
        exported["messages"],
        json!([
            {"role": "system", "content": format!("The project is in {root}.\n\nBe brief.")},
            {"role": "user", "content": "Look for ash."},
            {"role": "assistant", "content": "", "tool_calls": [call]},
            {"role": "tool", "content": "none", "tool_call_id": "shot_0_0"},
            {"role": "assistant", "content": "No ash."},
        ])
    );
    project.run(&format!("run s.yaml --variant improved -m {}", model.model())).exits(0);
    project
        .run(&format!(
            "ask Hi --scenario s.yaml --variant improved --root real -m {}",
            model.model()
        ))
        .exits(0);
    let contents = |messages: &Value| {
        Vec::from_iter(
            messages
                .as_array()
                .unwrap()
                .iter()
                .map(|it| it["content"].as_str().unwrap().replace(&root, "/project")),
        )
    };
    for chat in model.chats() {
        assert_eq!(
            contents(&chat["messages"]),
            [contents(&exported["messages"]), vec!["Hi".to_owned()]].concat()
        );
    }
    let entry = project
        .run("export s.yaml --variant improved --root real --format mcp-json")
        .exits(0)
        .json();
    assert_eq!(entry["mcpServers"]["s"]["args"][6], root);
    project.run("check s.yaml --variant current").exits(0).says("unseen-instructions");
    project.run("init -- sh proxy.sh").exits(0).says("has instructions");
    assert!(!project.run("check tools.yaml").exits(0).stdout.contains("unseen-instructions"));
}

#[test]
fn what_cannot_work_is_refused_at_the_start() {
    let serve = "serve --scenario s.yaml --variant improved";
    project(SCENARIO).run(serve).exits(2).says("--root");
    project(SCENARIO).run(&format!("{serve} --root nowhere")).exits(2).says("is none");
    project(SCENARIO)
        .run(&format!("{serve} --root real"))
        .exits(0)
        .says("`system`, `shots`, which MCP cannot carry")
        .says("not served: spare");
    for (old, new, why) in [
        ("omit: [depth]", "omit: [query]", "`query` is required"),
        ("omit: [depth]", "omit: [dept]", "did you mean `depth`?"),
        ("/project., fixed: {dir: /project}", "it., fixed: {depth: deep}", "does not take this"),
        ("flatten: lines", "flatten: line", "did you mean `lines`?"),
        ("omit: [depth]", "flatten: query", "is no object"),
        ("{tool: find,", "{tool: finde,", "shows no tool `finde`"),
        (", query: ash}", "}", "\"query\" is a required property"),
        ("instructions: true", "instructions: [a]", "or a text"),
    ] {
        project(&SCENARIO.replace(old, new))
            .run(&format!("{serve} --root real"))
            .exits(2)
            .says(why);
    }
}

fn any_tools() -> impl Strategy<Value = Value> {
    let maybe = |key: &'static str, value: Value| prop::option::of(Just((key, value)));
    let find = [
        maybe("fixed", json!({"dir": "/project"})),
        maybe("omit", json!(["depth"])),
        maybe("rename", json!({"text": "query"})),
        maybe("examples", json!(["In /project/a"])),
    ];
    let add = [
        maybe("fixed", json!({"dir": "/project/in"})),
        maybe("flatten", json!("lines")),
        maybe("description", json!("Orders.")),
    ];
    (find, add, any::<bool>()).prop_map(|(find, add, is_renamed)| {
        let (find, mut add) = (
            Value::from_iter(find.into_iter().flatten()),
            Value::from_iter(add.into_iter().flatten()),
        );
        if !is_renamed {
            return json!({"find": find, "add": add});
        }
        add["calls"] = "add".into();
        json!({"find": find, "add": {"hidden": true}, "order": add})
    })
}

fn any_arguments() -> impl Strategy<Value = Value> {
    let all = json!({"dir": "here", "query": "ash", "text": "elm", "depth": 2, "sku": "oak", "count": 3, "lines": [{"sku": "yew"}]});
    prop::sample::subsequence(Vec::from_iter(all.as_object().unwrap().clone()), 3..=7)
        .prop_map(Value::from_iter)
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 16, rng_seed: RngSeed::Fixed(18), failure_persistence: None, max_shrink_iters: 0, ..ProptestConfig::default() })]

    #[test]
    fn a_trial_through_the_proxy_is_a_trial_of_the_variant(tools in any_tools(), arguments in prop::collection::vec(any_arguments(), 6)) {
        let model = Backend::new(move |request| match backend::turn(request) {
            0 => backend::calls(&Vec::from_iter(arguments.iter().enumerate().map(|(at, arguments)| {
                (request["tools"][at % 2]["function"]["name"].as_str().unwrap(), arguments.clone())
            }))),
            _ => backend::words("Done."),
        });
        let cases = json!([{"id": "a", "prompt": "Go", "solution": [{"tool": "mark"}], "max_turns": 3}]);
        let mark = json!({"mark": {"parameters": {"type": "object"}, "returns": "x", "hidden": true}});
        let shop = json!({"command": "sh", "args": ["proxy.sh", "${FIXTURE}"], "cwd": ".", "disposable": true});
        let mut direct = json!({"fixture": {}, "servers": {"shop": shop}, "tools": mark, "variants": {"v": {"tools": tools}}, "cases": cases});
        direct["cases"][0]["solution"] = (0..4).map(|_| json!({"tool": "mark"})).collect();
        let mut through = direct.clone();
        through["variants"] = json!({"v": {}});
        through["servers"]["shop"]["command"] = BINARY.into();
        through["servers"]["shop"]["args"] = json!(["serve", "--scenario", "s.yaml", "--root", "${FIXTURE}"]);
        let project = project(&direct.to_string());
        project.write("through.yaml", through.to_string());
        let [direct, through] = ["s.yaml", "through.yaml"].map(|file| {
            project.write("calls", "").run(&format!("run {file} -m {}", model.model())).exits(0);
            let calls = regex::Regex::new(r#""/[^"]*/use/project"#).unwrap().replace_all(&project.read("calls"), "\"/project").into_owned();
            let calls = Vec::from_iter(calls.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()));
            let chat = model.chats().pop().unwrap();
            assert_eq!(backend::turn(&chat), 1);
            (chat["tools"].clone(), calls)
        });
        prop_assert_eq!(direct, through);
    }
}
