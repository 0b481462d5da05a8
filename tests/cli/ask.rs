//! `callgauge ask`, with scripted models and real servers.

mod save;
mod tools;
mod writes;

use std::io::Write;
use std::process::Stdio;

use serde_json::{Value, json};

use crate::backend::{Backend, call, calls, prompt, status, words};
use crate::support::{Project, Ran};

fn ask(project: &Project, backend: &Backend, flags: &str) -> Ran {
    project.run(&format!("ask -m {} {flags}", backend.model()))
}

/// The tool results in the last request.
pub fn results(backend: &Backend) -> Vec<String> {
    let last = backend.chats().pop().unwrap();
    let results = last["messages"].as_array().unwrap().iter().filter(|m| m["role"] == "tool");
    results.map(|message| message["content"].as_str().unwrap().to_owned()).collect()
}

pub fn shown(backend: &Backend) -> Vec<String> {
    let name = |tool: &Value| tool["function"]["name"].as_str().unwrap().to_owned();
    backend.chats()[0]["tools"].as_array().unwrap().iter().map(name).collect()
}

/// A project whose .mcp.json has the server of `servers/fake.sh` as `fake`.
pub fn with_fake_server() -> Project {
    let project = Project::new();
    let entry = json!({"command": "sh", "args": ["fake.sh"], "reset": "touch was-reset",
                       "env": {"API_KEY": "hunter2-hunter2"}});
    project.write("fake.sh", include_str!("servers/fake.sh"));
    project.write(".mcp.json", json!({"mcpServers": {"fake": entry}}).to_string());
    project
}

fn weather() -> Value {
    call("get_weather", json!({"city": "Mumbai"}))
}

#[test]
fn calls_go_to_stderr_and_the_answer_alone_to_stdout() {
    let backend = Backend::turns(vec![weather(), words("Humid.\u{1b}[2J\n")]);
    let ran = ask(&Project::new(), &backend, "'Is it wet?' --tools conference").exits(0);
    assert_eq!(ran.stdout, "Humid.\\u{1b}[2J\n");
    assert!(ran.stderr.starts_with("→ get_weather {\"city\":\"Mumbai\"}\n← get_weather: {"));
    assert_eq!(prompt(&backend.chats()[0]), "Is it wet?");
    assert!(results(&backend)[0].contains("Mumbai"));
}

#[test]
fn errors_go_back_to_the_model_in_the_order_of_its_calls() {
    let reply = calls(&[
        ("query_database", json!({"sql_query": "SELECT * FROM nowhere"})),
        ("get_wether", json!({})),
        ("get_weather", json!({})),
        ("query_database", json!({"sql_query": "SELECT 41 + 1"})),
    ]);
    let backend = Backend::turns(vec![reply, words("42")]);
    ask(&Project::new(), &backend, "Go --tools conference").exits(0).says("get_wether failed");
    let wanted = ["no such table", "did you mean `get_weather`?", "invalid arguments", "[[42]]"];
    assert_eq!(results(&backend).len(), 4);
    for (result, wanted) in results(&backend).iter().zip(wanted) {
        assert!(result.contains(wanted), "{result}");
    }
}

#[test]
fn the_turn_limit_exits_1_and_says_so() {
    for (flag, turns) in [("", 10), ("--max-turns 3", 3)] {
        let backend = Backend::turns(vec![weather()]);
        let ran = ask(&Project::new(), &backend, &format!("Go --tools conference {flag}"));
        let ran = ran.exits(1).says(&format!("limit of {turns} turns; raise --max-turns"));
        assert_eq!((backend.chats().len(), ran.stdout.as_str()), (turns, ""));
    }
}

#[test]
fn a_reply_that_is_empty_or_cut_off_is_no_answer_and_runs_nothing() {
    let project = with_fake_server();
    ask(&project, &Backend::turns(vec![words("")]), "Go").exits(1).says("no final answer");
    let mut cut = call("fake__delete", json!({"name": "a"}));
    cut["done_reason"] = "length".into();
    ask(&project, &Backend::turns(vec![cut]), "Go --config .mcp.json").exits(1).says("cut off");
    assert!(!project.path("calls").exists());
}

#[test]
fn a_call_in_words_is_no_answer_and_an_indent_stays() {
    let markup = words(r#"<tool_call>{"name": "get_weather", "arguments": {"city": }</tool_call>"#);
    let ran = ask(&Project::new(), &Backend::turns(vec![markup]), "Go --tools conference");
    assert_eq!(ran.exits(1).says("no final answer").says("<tool_call>").stdout, "");
    for (said, shown) in [("\n    a\n    b\n", "    a\n    b\n"), ("\ta", "\ta\n"), (" a ", "a\n")]
    {
        let ran = ask(&Project::new(), &Backend::turns(vec![words(said)]), "Go");
        assert_eq!(ran.exits(0).stdout, shown);
    }
}

#[test]
fn piped_text_follows_the_prompt_and_an_idle_stdin_is_left_out() {
    let (project, backend) = (Project::new(), Backend::turns(vec![words("Short")]));
    let start = |flags: &str, backend: &Backend| {
        let mut command = project.command(&format!("ask {flags} -m {}", backend.model()));
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        (child.stdin.take().unwrap(), move || Ran::from(child.wait_with_output().unwrap()))
    };
    let (mut slow, slow_end) = start("Wait -", &backend);
    let (_open, end) = start("Idle", &backend);
    end().exits(0).says("Nothing came on stdin");
    slow.write_all(b"at last").unwrap();
    drop(slow);
    slow_end().exits(0);
    project.write("report", "  a\r\nb\n");
    let mut piped = project.command(&format!("ask Summarize -m {}", backend.model()));
    piped.stdin(std::fs::File::open(project.path("report")).unwrap()).output().unwrap();
    let prompts = Vec::from_iter(backend.chats().iter().map(|chat| prompt(chat).to_owned()));
    assert_eq!(prompts, ["Idle", "Wait\n\nat last", "Summarize\n\n  a\nb"]);

    let (sender, pipes) = std::sync::mpsc::channel::<std::process::ChildStdin>();
    let pipes = std::sync::Mutex::new(pipes);
    let backend = Backend::new(move |_| {
        // A little more than a pipe holds, so that `ask` has noticed it before the reply.
        pipes.lock().unwrap().recv().unwrap().write_all(&[b'a'; 65_537]).unwrap();
        words("About nothing")
    });
    let (pipe, end) = start("Summarize", &backend);
    sender.send(pipe).unwrap();
    assert_eq!(end().exits(2).says("after the model was asked").stdout, "");
}

#[test]
fn flags_reach_the_model() {
    let backend = Backend::turns(vec![words("Hello")]);
    let flags = "Hi --system 'Be brief' --temperature 0.5 --think high --seed 7 --max-tokens 99";
    ask(&Project::new(), &backend, flags).exits(0);
    ask(&Project::new(), &backend, "'Think hard' --think").exits(0);
    ask(&Project::new(), &backend, "Hi").exits(0);
    let chats = backend.chats();
    assert_eq!(chats[0]["messages"][0], json!({"role": "system", "content": "Be brief"}));
    let option = |key: &str| chats[0]["options"][key].clone();
    assert_eq!(
        ["temperature", "seed", "num_predict"].map(option),
        [json!(0.5), json!(7), json!(99)]
    );
    assert_eq!(
        Value::from_iter(chats.iter().map(|c| c["think"].clone())),
        json!(["high", true, false])
    );
    assert_eq!(prompt(&chats[1]), "Think hard");
}

#[test]
fn a_prompt_on_stdin_is_the_same_however_it_was_saved() {
    let backend = Backend::turns(vec![words("Hello")]);
    let utf16: Vec<u8> = "\u{feff}é\r\nb\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let pipe = |bytes: &[u8]| -> Ran {
        let project = Project::new();
        let mut command = project.command(&format!("ask -m {}", backend.model()));
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        child.stdin.take().unwrap().write_all(bytes).unwrap();
        child.wait_with_output().unwrap().into()
    };
    for bytes in ["é\nb\n".as_bytes(), "\u{feff}é\r\nb\r\n\r\n".as_bytes(), &utf16] {
        pipe(bytes).exits(0);
        assert_eq!(prompt(&backend.chats().pop().unwrap()), "é\nb");
    }
    pipe(b"caf\xe9").exits(2).says("not UTF-8");
    pipe(b" \n").exits(2).says("give a prompt");
}

#[test]
fn bad_input_exits_2_before_any_model_is_asked() {
    let backend = Backend::turns(vec![words("Hello")]);
    for (flags, message) in [
        ("Hi --tools conferense", "did you mean `conference`?"),
        ("Hi --think very", "possible values"),
        ("--tools conference 'Is it wet?'", "a prompt goes before --tools"),
        ("Hi --max-turns 0", "--max-turns"),
        ("Hi -m other", "takes one model"),
        ("Hi --config none.json", "cannot read none.json"),
        ("Hi --scenario conference", "choose a --variant: naive,"),
        ("Hi --scenario conference --variant hardend", "did you mean `hardened`?"),
        ("Hi --scenario conference --tools conference", "cannot be used with"),
        ("Hi --variant naive", "--scenario"),
    ] {
        ask(&Project::new(), &backend, flags).exits(2).says(message);
    }
    assert!(backend.chats().is_empty());
}

#[test]
fn a_missing_model_or_server_exits_3() {
    let project = Project::new();
    let backend = Backend::raw(|_| status(400, json!({"error": "no such thing"})));
    ask(&project, &backend, "Hi").exits(3).says("no such thing");
    project.run(&format!("ask Hi -m absent@{}", backend.url())).exits(3).says("not installed");
    project.write("c.json", r#"{"mcpServers": {"gone": {"command": "./gone"}}}"#);
    ask(&project, &backend, "Hi --config c.json").exits(3).says("server `gone` did not start");
}

#[test]
fn the_trace_shows_the_protocol() {
    let backend = Backend::turns(vec![weather(), words("Humid")]);
    ask(&Project::new(), &backend, "Go --tools conference --trace")
        .exits(0)
        .says("local tools/call");
}
