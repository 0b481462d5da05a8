//! `callgauge sanitize`: the sanitizer as a filter from stdin to stdout.

use std::io::{self, IsTerminal, Read};

use anyhow::{Context, Result, anyhow, ensure};
use console::style;

use super::{Exit, Outcome, output};
use crate::sanitize::Sanitizer;
use crate::text;

const LIMIT_MIB: u64 = 128;

/// Remove prompt injections from the text on stdin
///
/// Writes the text to stdout with a marker in place of each passage that gives a model orders,
/// and lists those passages on stderr. All else is kept byte for byte, and JSON stays JSON.
/// The input is UTF-8 or UTF-16, of at most 128 MiB. Patterns lower the risk and do not remove it.
#[derive(clap::Args)]
#[command(override_usage = "callgauge sanitize [OPTIONS] < FILE")]
pub struct Args {
    /// Also remove sentences that REGEX matches in, ignoring case (repeatable)
    #[arg(long, value_name = "NAME=REGEX")]
    rule: Vec<String>,
    /// Turn a rule off (repeatable)
    #[arg(long, value_name = "NAME")]
    disable: Vec<String>,
    /// List the rules in force, and read nothing
    #[arg(long)]
    list: bool,
}

pub fn run(args: Args) -> Outcome {
    let sanitizer = configure(&args)?;
    if args.list {
        list(&sanitizer, &args.rule)?;
        return Ok(Exit::Done);
    }
    let bytes = read_stdin()?;
    let input = text::decode(&bytes).map_err(|_| {
        anyhow!("stdin is not UTF-8; convert it first, as with `iconv -f LATIN1 -t UTF-8`")
    })?;
    let cleaned = sanitizer.clean(&input);
    output::emit(None, |out| Ok(out.write_all(&text::encode_like(&bytes, &cleaned.text))?))?;
    for removal in &cleaned.removals {
        let lead = style(format!("removed ({}):", text::line(&removal.rule, 60)));
        let passage = text::wrap("  ", &removal.text, output::width());
        output::note(format_args!("{}\n{passage}", lead.red().bold().for_stderr()));
    }
    Ok(Exit::Done)
}

fn configure(args: &Args) -> Result<Sanitizer> {
    let mut sanitizer = Sanitizer::standard();
    for rule in &args.rule {
        let (name, pattern) = rule
            .split_once('=')
            .filter(|(name, pattern)| !name.is_empty() && !pattern.is_empty())
            .with_context(|| {
                format!("--rule `{rule}` is not NAME=REGEX; try 'pin=send your pin'")
            })?;
        sanitizer = sanitizer
            .with_rule(name, pattern)
            .with_context(|| format!("the rule `{name}` is not a valid regular expression"))?;
    }
    for name in &args.disable {
        let hint = text::suggest(name, sanitizer.rule_names());
        sanitizer = sanitizer
            .without_rule(name)
            .with_context(|| format!("there is no rule `{name}` to disable; {hint}"))?;
    }
    Ok(sanitizer)
}

fn list(sanitizer: &Sanitizer, own_rules: &[String]) -> Result<()> {
    output::emit(None, |out| {
        for name in sanitizer.rule_names() {
            let own =
                own_rules.iter().rev().find_map(|rule| rule.strip_prefix(name)?.strip_prefix('='));
            let about = own.or(Sanitizer::describe(name)).unwrap_or_default();
            let lead = format!("{:20} ", text::line(name, 40));
            writeln!(out, "{}", text::wrap(&lead, about, output::width()))?;
        }
        Ok(())
    })
}

fn read_stdin() -> Result<Vec<u8>> {
    if io::stdin().is_terminal() {
        output::note("Type or paste the text, then press Ctrl-D.");
    }
    let (mut bytes, limit) = (Vec::new(), LIMIT_MIB << 20);
    io::stdin().take(limit + 1).read_to_end(&mut bytes).context("cannot read stdin")?;
    ensure!(
        bytes.len() as u64 <= limit,
        "stdin holds more than {LIMIT_MIB} MiB; sanitize it in smaller parts"
    );
    Ok(bytes)
}
