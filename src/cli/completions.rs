//! `callgauge completions`.

use clap::CommandFactory;

use super::{Cli, Exit, Outcome, output};

/// Print a shell's completion script
#[derive(clap::Args)]
#[command(after_help = "Example:\n  source <(callgauge completions bash)")]
pub struct Args {
    /// The shell to complete for
    shell: clap_complete::Shell,
}

pub fn run(args: Args) -> Outcome {
    // Into memory first, since the generator panics on a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "callgauge", &mut script);
    output::emit(None, |out| Ok(out.write_all(&script)?))?;
    Ok(Exit::Done)
}
