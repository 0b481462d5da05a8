//! Why two rows cannot be compared: more differs between them than what the comparison is about,
//! or the difference never reached the model.

use crate::model::{Backend, ToolSpec, as_ollama_reads};
use crate::record::Row;

fn different(what: &str) -> String {
    format!("they ran with different {what}")
}

pub fn of_models(a: &Row<'_>, b: &Row<'_>) -> Option<String> {
    a.other_settings(b).or(a.variant.differs_from(b.variant)).map(different)
}

pub fn of_variants(a: &Row<'_>, b: &Row<'_>) -> Option<String> {
    if let Some(what) = a.other_model(b).or(a.other_settings(b)) {
        return Some(different(what));
    }
    let (old, new) = (a.variant, b.variant);
    let read = |tool: &ToolSpec| ToolSpec {
        parameters: as_ollama_reads(&tool.parameters),
        ..tool.clone()
    };
    let dropped = a.model.backend == Backend::Ollama
        && old.tools != new.tools
        && (&old.system, old.think, old.sanitize) == (&new.system, new.think, new.sanitize)
        && (&old.calls, &old.results) == (&new.calls, &new.results)
        && (&old.fixed, &old.shots) == (&new.fixed, &new.shots)
        && old.tools.iter().map(read).eq(new.tools.iter().map(read))
        && !has_own_tools(a);
    let why = "they differ only in schema keywords that Ollama drops before the model sees them";
    dropped.then(|| why.to_owned())
}

pub fn has_own_tools(row: &Row<'_>) -> bool {
    row.cases.values().any(|of| of.case.describes_tools())
}
