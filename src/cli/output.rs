//! Where commands write: results to stdout or a file, everything else to stderr.

use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::Path;

use anyhow::{Result, bail};
use console::{Term, style};

use crate::outfile::OutFile;
use crate::text;
use crate::tools::Secrets;

/// The columns to lay text out in: 80 in a pipe.
pub fn width() -> usize {
    Term::stdout().size_checked().map_or(80, |(_, columns)| usize::from(columns).clamp(60, 120))
}

/// Runs `write` on stdout, or on a file that replaces `out` only once it is whole.
/// No secret gets through.
pub fn emit(out: Option<&Path>, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    if Secrets::of_process().is_empty() {
        return emit_as_is(out, write);
    }
    emit_as_is(out, |to| {
        let mut whole = Vec::new();
        write(&mut whole)?;
        let text = Secrets::of_process().redacted_layout(String::from_utf8_lossy(&whole));
        Ok(to.write_all(text.as_bytes())?)
    })
}

/// For what has lost its secrets already, as all that comes from a run file has: a second pass
/// could only hit a figure or a name. A reader that stops early, as `head` does, is no error.
pub fn emit_as_is(
    out: Option<&Path>,
    write: impl FnOnce(&mut dyn Write) -> Result<()>,
) -> Result<()> {
    if let Some(path) = out {
        console::set_colors_enabled(false);
        return OutFile::new(path, true).write(write);
    }
    let closed = |e: &anyhow::Error| {
        let mut causes = e.chain().filter_map(|cause| cause.downcast_ref::<io::Error>());
        causes.any(|cause| cause.kind() == ErrorKind::BrokenPipe)
    };
    let mut stdout = BufWriter::new(io::stdout().lock());
    let written = write(&mut stdout).and_then(|()| Ok(stdout.flush()?));
    written.or_else(|e| if closed(&e) { Ok(()) } else { Err(e) })
}

/// Refuses an output path that is also one of the inputs.
pub fn keep_inputs<'a>(
    out: Option<&Path>,
    inputs: impl IntoIterator<Item = &'a Path>,
) -> Result<()> {
    use std::os::unix::fs::MetadataExt;
    let identity = |path: &Path| path.metadata().ok().map(|meta| (meta.dev(), meta.ino()));
    if let Some(path) = out
        && let Some(written) = identity(path)
        && inputs.into_iter().any(|input| identity(input) == Some(written))
    {
        bail!("{} is being read, so it cannot be the output; name another file", path.display());
    }
    Ok(())
}

/// A line on stderr, without secrets. Unlike `eprintln!`, it does not panic when stderr is closed.
pub fn note(line: impl std::fmt::Display) {
    let _ = writeln!(io::stderr(), "{}", Secrets::of_process().redacted_layout(line.to_string()));
}

pub fn warning(message: &str) -> String {
    text::wrap(&format!("{} ", style("warning:").yellow().bold().for_stderr()), message, width())
}

pub fn warn(message: &str) {
    note(warning(message));
}
