//! The command that carries on with a run that did not finish.

use std::path::{Path, PathBuf};

/// `words` is the command that was run, `saved` its run file. A run never overwrites one that it
/// reuses, so a named output gets a new name. Earlier `--reuse` flags stay, since `saved` may
/// have stopped before it took all their replies.
pub fn command(words: impl IntoIterator<Item = String>, saved: &Path) -> String {
    let (mut kept, mut had_out) = (Vec::new(), false);
    let mut words = words.into_iter();
    while let Some(word) = words.next() {
        match word.as_str() {
            "--out" | "-o" => had_out = words.next().is_some(),
            word if word.starts_with("--out=") || word.starts_with("-o") => had_out = true,
            "--force" => {}
            _ => kept.push(word),
        }
    }
    let mut added = vec!["--reuse".to_owned(), saved.display().to_string()];
    if had_out {
        added.extend(["--out".to_owned(), unused_name(saved).display().to_string()]);
    }
    let end = kept.iter().position(|word| word == "--").unwrap_or(kept.len());
    kept.splice(end..end, added);
    shlex::try_join(kept.iter().map(String::as_str)).unwrap_or_else(|_| kept.join(" "))
}

fn unused_name(saved: &Path) -> PathBuf {
    let stem = saved.file_stem().unwrap_or_default().to_string_lossy();
    (2..)
        .map(|number| saved.with_file_name(format!("{stem}-{number}.jsonl")))
        .find(|path| !path.exists())
        .unwrap_or_default()
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_output_becomes_the_run_to_reuse() {
        let words =
            ["callgauge", "run", "my tools.yaml", "-m", "a", "--out", "no/r.jsonl", "--force"];
        assert_eq!(
            super::command(words.map(String::from), "no/r.jsonl".as_ref()),
            "callgauge run 'my tools.yaml' -m a --reuse no/r.jsonl --out no/r-2.jsonl"
        );
    }
}
