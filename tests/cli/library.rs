//! The public API, used as another crate would.

mod agent;
mod scenario;
mod tools;
mod writes;

use callgauge::{Tool, Tools};
use schemars::JsonSchema;
use serde::Deserialize;

/// `Send` and `'static`, as whatever a user spawns must be.
fn spawned<T: Send + 'static>(work: impl Future<Output = T> + Send + 'static) -> T {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
    runtime.block_on(async { tokio::spawn(work).await.unwrap() })
}

#[derive(Deserialize, JsonSchema)]
struct Say {
    text: String,
}

fn echo(name: &str) -> Tool {
    let handler = async |Say { text }| match text.as_str() {
        "fail" => Err("it failed".into()),
        "panic" => panic!("on purpose"),
        _ => Ok(text),
    };
    Tool::new(name, "Says it back.", handler).read_only()
}

fn tools_of(all: impl IntoIterator<Item = Tool>) -> Tools {
    let mut tools = Tools::new();
    all.into_iter().for_each(|tool| tools.add(tool).unwrap());
    tools
}
