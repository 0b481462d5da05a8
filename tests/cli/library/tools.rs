//! Defining tools, and serving them.

use callgauge::{Agent, Audience, Error, Http, Set, Tool, Tools};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

use super::{echo, spawned, tools_of};
use crate::ask::{results, shown};
use crate::backend::{Backend, call, words};

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Colour {
    /// Like a candle.
    Warm,
    Cold,
}

#[derive(Debug, Deserialize, JsonSchema)]
struct Zone {
    within: Option<Box<Zone>>,
}

/// Not for the model.
#[derive(Debug, Deserialize, JsonSchema)]
struct Paint {
    /// The tone.
    colour: Option<Colour>,
    label: Option<String>,
    zones: Vec<Zone>,
}

#[test]
fn a_derived_schema_reaches_the_model_without_references_or_lists_of_types() {
    let paint = Tool::new("paint", "Paints.", async |Paint { colour, label, zones }| {
        Ok(format!("{colour:?} {label:?} {:?}", zones[0].within))
    });
    let plain = Tool::new("plain", "Takes nothing.", async |()| Ok(7));
    let backend = Backend::turns(vec![
        call("paint", json!({"colour": "warm", "zones": [{"within": {}}]})),
        call("plain", json!({})),
        words("Done"),
    ]);
    let agent = Agent::new(backend.model()).tools(&tools_of([paint, plain])).allow_write();
    spawned(async move { agent.run("Go").await }).unwrap();
    let sent = backend.chats()[0]["tools"].clone();
    let properties = &sent[0]["function"]["parameters"]["properties"];
    assert_eq!(
        properties["colour"],
        json!({"type": "string", "enum": ["cold", "warm"], "description": "The tone.\nwarm: Like a candle."})
    );
    assert_eq!(properties["label"], json!({"type": "string"}));
    for unwanted in ["$ref", "$defs", "\"type\":[", "null", "Not for the model"] {
        assert!(!sent.to_string().contains(unwanted), "{unwanted} in {sent}");
    }
    assert_eq!(results(&backend), ["Some(Warm) None Some(Zone { within: None })", "7"]);
}

#[test]
fn a_duplicate_or_malformed_tool_fails_when_it_is_added() {
    let by_hand = |schema: Value| Tool::with_schema("a", "A tool.", schema, async |_: Value| Ok(1));
    let mut tools = tools_of([echo("echo").audience(Audience::Server), echo("search_notes")]);
    for tool in [
        echo("echo").audience(Audience::Agent),
        echo(""),
        echo("two words"),
        Tool::new("a", " ", async |()| Ok(1)),
        Tool::new("a", "Takes no object.", async |_: String| Ok(1)),
        by_hand(json!({"type": "object", "properties": {"a": {"type": "strng"}}})),
    ] {
        let name = format!("{tool:?}");
        assert!(matches!(tools.add(tool), Err(Error::Invalid(_))), "{name}");
    }
    assert!(
        tools.add_set(Set::new("conference")).unwrap_err().to_string().contains("search_notes")
    );
    assert!(
        tools.add_set(Set::new("conferense")).unwrap_err().to_string().contains("did you mean")
    );
    assert_eq!(format!("{tools:?}"), r#"["echo", "search_notes"]"#);
    tools.add(by_hand(json!({"type": "object"}))).unwrap();
}

#[test]
fn the_agent_and_the_server_each_get_the_tools_meant_for_them() {
    let [ours, theirs] =
        [echo("ours").audience(Audience::Agent), echo("theirs").audience(Audience::Server)];
    let tools = tools_of([echo("both"), ours, theirs]);
    let backend = Backend::turns(vec![call("web__theirs", json!({"text": "hi"})), words("Done")]);
    let http = Http::bind("127.0.0.1:0").unwrap().token("sesame");
    let entry = json!({"url": http.url(), "headers": {"Authorization": "Bearer sesame"}});
    let agent = Agent::new(backend.model()).tools(&tools).mcp_server("web", entry);
    spawned(async move {
        tokio::select! {
            ended = tools.serve_http(http) => panic!("{ended:?}"),
            answer = agent.run("Go") => answer.unwrap(),
        }
    });
    assert_eq!(shown(&backend), ["both", "ours", "web__both", "web__theirs"]);
    assert_eq!(results(&backend), ["hi"]);
}

#[test]
fn a_tool_that_writes_is_not_served_over_http_without_a_token() {
    let mut tools = Tools::new();
    tools.add(Tool::new("wipe", "Wipes.", async |()| Ok("wiped"))).unwrap();
    let http = Http::bind("127.0.0.1:0").unwrap();
    let refusal = spawned(async move { tools.serve_http(http).await }).unwrap_err();
    assert!(matches!(&refusal, Error::Invalid(why) if why.contains("token")), "{refusal}");
}
