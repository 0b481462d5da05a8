//! One MCP round trip for each bundled tool, over stdio and in memory. The tools of `web` and
//! `assistant` are left out: their time is that of a service or a model.

use anyhow::{Result, bail};
use callgauge::bench::{Options, build_server};
use criterion::Criterion;
use rmcp::model::CallToolRequestParams;
use rmcp::service::RunningService;
use rmcp::transport::TokioChildProcess;
use rmcp::{RoleClient, ServiceExt};
use serde_json::{Value, json};
use tokio::process::Command;
use tokio::runtime::Runtime;

use crate::setup::BINARY;

type Client = RunningService<RoleClient, ()>;

fn arguments(tool: &str) -> Result<Value> {
    Ok(match tool {
        "query_database" => json!({"sql_query": "SELECT title FROM sessions WHERE day = 2"}),
        "search_notes" => json!({"query": "tool descriptions"}),
        "get_weather" => json!({"city": "Mumbai"}),
        "read_file" => json!({"path": "a.txt"}),
        "list_directory" => json!({}),
        "write_file" => json!({"path": "b.txt", "content": "Hello"}),
        "edit_file" => json!({"path": "a.txt", "old_string": "Hello", "new_string": "Hello"}),
        "run_shell_command" => json!({"command": "true"}),
        _ => bail!("add arguments for `{tool}` to {}", file!()),
    })
}

pub fn round_trips(criterion: &mut Criterion, runtime: &Runtime) -> Result<()> {
    let mut group = criterion.benchmark_group("mcp");
    let folder = tempfile::tempdir()?;
    std::fs::write(folder.path().join("a.txt"), "Hello")?;
    let root = Some(folder.path().to_owned());
    let workspace = Options { root, allow_write: true, allow_shell: true, ..Options::default() };
    for (set, options) in [("conference", Options::default()), ("workspace", workspace)] {
        let clients = [
            ("stdio", runtime.block_on(over_stdio(set, &options))?),
            ("memory", runtime.block_on(in_memory(set, &options))?),
        ];
        for (transport, client) in clients {
            for tool in runtime.block_on(client.list_all_tools())? {
                let request = CallToolRequestParams::new(tool.name.clone())
                    .with_arguments(serde_json::from_value(arguments(&tool.name)?)?);
                group.bench_function(format!("{transport}/{set}/{}", tool.name), |b| {
                    b.iter(|| {
                        let result = runtime.block_on(client.call_tool(request.clone())).unwrap();
                        assert_ne!(result.is_error, Some(true), "{:?}", result.content);
                    });
                });
            }
            runtime.block_on(client.cancel())?;
        }
    }
    group.finish();
    Ok(())
}

async fn over_stdio(set: &str, options: &Options) -> Result<Client> {
    let mut command = Command::new(BINARY);
    command.args(["serve", set, "--offline"]);
    if let Some(root) = &options.root {
        command.args(["--allow-write", "--allow-shell", "--root"]).arg(root);
    }
    Ok(().serve(TokioChildProcess::new(command)?).await?)
}

async fn in_memory(set: &str, options: &Options) -> Result<Client> {
    let server = build_server(&[set], options)?;
    let (ours, theirs) = tokio::io::duplex(1 << 16);
    tokio::spawn(async { anyhow::Ok(server.serve(theirs).await?.waiting().await?) });
    Ok(().serve(ours).await?)
}
