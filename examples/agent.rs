//! Smart lights, run by an agent.
//!
//!     cargo run --example agent -- granite4:350m "Dim the kitchen to 30 percent."

mod lights;

use callgauge::{Agent, Error, Permission};

#[tokio::main]
async fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [model, prompt] = &std::env::args().skip(1).collect::<Vec<_>>()[..] else {
        return Err("give a model and a prompt".into());
    };
    let agent = Agent::new(model.as_str())
        .tools(&lights::tools()?)
        .max_turns(5)
        // Only reads run unasked. A person could be asked here.
        .on_write(|call| match call.arguments["brightness"].as_u64() {
            Some(..=80) => Permission::Once,
            _ => Permission::No,
        })
        .on_call(|call| eprintln!("{} {} -> {}", call.tool, call.arguments, call.output));

    match agent.run(prompt).await {
        Ok(answer) => println!("{}", answer.text),
        Err(Error::TurnLimit(limit)) => println!("It gave up after {} calls.", limit.calls.len()),
        Err(error) => return Err(error.into()),
    }
    Ok(())
}
