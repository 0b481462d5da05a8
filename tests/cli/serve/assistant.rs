//! The `assistant` tools, on a scripted model.

use serde_json::json;

use super::{Server, text};
use crate::backend::{Backend, prompt, reply, status, words};
use crate::support::Project;

fn assistant(backend: &Backend, flags: &str) -> Server {
    let line = format!("serve assistant -m {} {flags}", backend.model());
    Server::start(Project::new().command(&line).current_dir("/"))
}

#[test]
fn each_tool_goes_to_its_model_and_a_caller_names_no_other_host() {
    let backend = Backend::new(|request| words(request["model"].as_str().unwrap()));
    let mut server = assistant(&backend, &format!("--code-model n@{}", backend.url()));
    for (tool, arguments, model) in [
        ("ask_ollama", json!({"prompt": "Hi", "system": "Be kind."}), "m"),
        ("ask_ollama", json!({"prompt": "Hi", "model": "n"}), "n"),
        ("analyze_code_local", json!({"code": "a\nb", "language": "C"}), "n"),
        ("summarize_large_file", json!({"content": "Tea."}), "m"),
    ] {
        assert!(text(&server.call(tool, arguments)).starts_with(model), "{tool}");
    }
    let chats = backend.chats();
    assert_eq!(chats[0]["messages"][0]["content"], "Be kind.");
    assert!(prompt(&chats[2]).contains("2| b"));
    let elsewhere = json!({"prompt": "Hi", "model": format!("m@{}", backend.url())});
    assert!(server.refusal("ask_ollama", elsewhere).contains("with no address"));
}

#[test]
fn long_input_is_read_whole_with_progress_even_where_a_piece_overflows() {
    let backend = Backend::raw(|request| match prompt(request).len() {
        1200.. => status(400, json!({"error": "the input length exceeds the context length"})),
        _ => status(200, words("Noted")),
    });
    let mut server = assistant(&backend, "--context 1024");
    let lines: Vec<_> = (0..600).map(|number| format!("fact {number};\n")).collect();
    let arguments = json!({"content": lines.concat()});
    let call = json!({"name": "summarize_large_file", "arguments": arguments, "_meta": {"progressToken": 1}});
    let (mut message, mut progress) = (server.request("tools/call", call), Vec::new());
    while let Some(done) = message["params"]["progress"].as_f64() {
        progress.push(done);
        message = server.receive();
    }
    assert!(text(&message["result"]).contains("pieces, and the notes combined"), "{message}");
    assert!(progress.len() > 5 && progress.is_sorted_by(|a, b| a < b), "{progress:?}");
    let chats = backend.chats();
    let read: String = chats.iter().map(prompt).filter(|prompt| prompt.len() < 1200).collect();
    assert_eq!(lines.iter().find(|line| !read.contains(*line)), None);
}

#[test]
fn a_cancelled_call_asks_for_no_further_piece() {
    let backend = Backend::raw(|request| {
        let seconds = if prompt(request) == "Hi" { 0 } else { 600 };
        status(200, words("Noted")).set_delay(std::time::Duration::from_secs(seconds))
    });
    let mut server = assistant(&backend, "--context 1024");
    let arguments = json!({"content": "word ".repeat(5000)});
    let call = json!({"name": "summarize_large_file", "arguments": arguments, "_meta": {"progressToken": 1}});
    server.send("long", "tools/call", call);
    assert_eq!(server.receive()["method"], "notifications/progress");
    let cancel = json!({"jsonrpc": "2.0", "method": "notifications/cancelled", "params": {"requestId": "long"}});
    server.write(cancel);
    assert_eq!(text(&server.call("ask_ollama", json!({"prompt": "Hi"}))), "Noted");
    drop(server);
    assert!(backend.chats().len() <= 2);
}

#[test]
fn an_answer_that_was_cut_off_says_so() {
    let mut cut = reply(json!({"role": "assistant", "content": "Once upon"}));
    cut["done_reason"] = "length".into();
    let backend = Backend::turns(vec![cut]);
    let result = assistant(&backend, "").call("ask_ollama", json!({"prompt": "Hi"}));
    assert!(text(&result).contains("stopped at the length limit"), "{result}");
}
