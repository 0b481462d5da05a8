//! The command line: one file for each command, and the only code that prints.

mod ask;
mod check;
mod completions;
mod demo;
mod draft;
mod exit;
mod export;
mod gate;
mod harden;
mod import;
mod init;
mod interrupt;
mod listen;
mod login;
mod output;
mod report;
mod run;
mod sanitize;
mod schema;
mod serve;
mod sets;
mod setup;
mod show;
mod status;
mod trace;
mod variant;

use std::process::ExitCode;

use clap::{Parser, Subcommand};
use console::style;

use crate::tools::Secrets;
use exit::{Exit, Outcome, Stop};

/// Measures how well local models call MCP tools, and how much tool descriptions decide that.
#[derive(Parser)]
#[command(name = "callgauge", version, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Run(Box<run::Args>),
    Report(report::Args),
    Show(show::Args),
    Gate(gate::Args),
    Check(check::Args),
    Harden(Box<harden::Args>),
    Init(init::Args),
    Draft(Box<draft::Args>),
    Import(import::Args),
    Demo(demo::Args),
    Ask(Box<ask::Args>),
    Sanitize(sanitize::Args),
    Serve(Box<serve::Args>),
    Export(export::Args),
    Login(login::Args),
    Logout(login::LogoutArgs),
    Schema(schema::Args),
    Completions(completions::Args),
}

async fn dispatch(command: Command) -> Outcome {
    match command {
        Command::Run(args) => run::run(*args).await,
        Command::Report(args) => report::run(args),
        Command::Show(args) => show::run(args),
        Command::Gate(args) => gate::run(args),
        Command::Check(args) => check::run(args).await,
        Command::Harden(args) => harden::run(*args).await,
        Command::Init(args) => init::run(args).await,
        Command::Draft(args) => draft::run(*args).await,
        Command::Import(args) => import::run(args).await,
        Command::Demo(args) => demo::run(args).await,
        Command::Ask(args) => ask::run(*args).await,
        Command::Login(args) => login::run(args).await,
        Command::Logout(args) => login::logout(args).await,
        Command::Schema(args) => schema::run(args),
        Command::Completions(args) => completions::run(args),
        Command::Sanitize(args) => sanitize::run(args),
        Command::Export(args) => export::run(args).await,
        Command::Serve(args) => serve::run(*args).await,
    }
}

/// clap repeats the argument that it refuses, which may hold a login or a key.
fn refuse(error: &clap::Error) -> ! {
    let words = Vec::from_iter(std::env::args_os().map(|word| word.to_string_lossy().into_owned()));
    let (secrets, mut message) = (Secrets::of_process(), error.to_string());
    secrets.add_command(&words);
    if error.use_stderr() && secrets.redact(&mut message) {
        output::note(message.trim_end());
        std::process::exit(error.exit_code());
    }
    error.exit()
}

/// Runs the command that the process was given.
pub fn main() -> ExitCode {
    let command = Cli::try_parse().unwrap_or_else(|error| refuse(&error)).command;
    std::env::current_exe().into_iter().for_each(crate::tools::serve_bundles_with);
    let outcome = match tokio::runtime::Builder::new_current_thread().enable_all().build() {
        Ok(runtime) => {
            let outcome = runtime.block_on(dispatch(command));
            // A read of stdin or a reply in progress would otherwise hold the exit back.
            runtime.shutdown_background();
            outcome
        }
        Err(error) => Err(Stop::not_measured(error)),
    };
    let exit: Exit = outcome.unwrap_or_else(|Stop { exit, error }| {
        let message = format!("{error:#}");
        let lead = style("error:").red().bold().for_stderr();
        output::note(format_args!("{lead} {}", crate::text::printable(&message)));
        exit
    });
    ExitCode::from(exit as u8)
}
