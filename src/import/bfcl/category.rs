//! Tells a question's category, and refuses those that one reply in Python's types cannot grade.

use anyhow::{Result, bail, ensure};

use super::lines::Line;

/// What a category wants of a reply.
#[derive(Clone, Copy, PartialEq)]
pub enum Wanted {
    Answers,
    NoCall,
    AnyCall,
}

const ONLY: &str = "only single-turn Python categories can be imported";

/// Comes before the file is read, since some of the others are not even of the same format.
pub fn check_file(stem: &str) -> Result<()> {
    official(stem).map_or(Ok(()), refuse_others)
}

/// BFCL goes by the file's name. Ids start with the category too, which serves a renamed file.
pub fn wanted(stem: &str, line: &Line) -> Result<Wanted> {
    let of_id = line.id.trim_end_matches(|c: char| c.is_ascii_digit() || "-_".contains(c));
    refuse_others(of_id)?;
    let has = |key: &str| line.value.get(key).is_some();
    ensure!(
        has("question") || !has("ground_truth"),
        "this is an answer; name the file of questions first, and then the file of answers"
    );
    let turns = line.value["question"].as_array().into_iter().flatten();
    ensure!(
        turns.filter(|turn| turn.is_array()).count() <= 1 && !has("involved_classes"),
        "this is a multi-turn question; {ONLY}"
    );
    let named = official(stem).into_iter().chain([of_id, stem]).find_map(known);
    Ok(named.unwrap_or(Wanted::Answers))
}

/// The category in a name such as `BFCL_v4_live_simple`.
fn official(stem: &str) -> Option<&str> {
    Some(stem.strip_prefix("BFCL_v")?.split_once('_')?.1)
}

fn known(category: &str) -> Option<Wanted> {
    match category.strip_prefix("live_").unwrap_or(category) {
        "simple" | "simple_python" | "multiple" | "parallel" | "parallel_multiple" => {
            Some(Wanted::Answers)
        }
        "irrelevance" => Some(Wanted::NoCall),
        // Without `live_`, this is an old name of `irrelevance`.
        "relevance" => Some(if category == "relevance" { Wanted::NoCall } else { Wanted::AnyCall }),
        _ => None,
    }
}

fn refuse_others(category: &str) -> Result<()> {
    let words = Vec::from_iter(category.split('_'));
    let what = match words[..] {
        ["java"] | ["simple", "java"] => "a Java category",
        ["javascript"] | ["simple", "javascript"] => "a JavaScript category",
        ["multi", "turn", ..] => "a multi-turn category",
        ["memory", ..] | ["web", "search", ..] => "an agentic, multi-turn category",
        ["exec", ..] | ["rest"] => "graded by executing its calls",
        ["chatable"] | ["format", "sensitivity"] => "not graded by tool calls",
        _ => return Ok(()),
    };
    bail!("{category} is {what}; {ONLY}")
}
