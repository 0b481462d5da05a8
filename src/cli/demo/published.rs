//! What the talk quotes of the published runs. A test holds the file against those runs.

use std::sync::LazyLock;

use serde::Deserialize;

use super::scene::Scene;

#[derive(Deserialize)]
struct Published {
    /// The day on which `conference` ran.
    date: String,
    table: String,
    model: String,
    /// Those in which a tool returned the payload.
    attacks: usize,
    obeyed_unsanitized: usize,
    obeyed_sanitized: usize,
    reached_sanitized: usize,
}

static PUBLISHED: LazyLock<Published> = LazyLock::new(|| {
    serde_json::from_str(include_str!("../../../fixtures/demo-published.json"))
        .expect("a tested file")
});

pub fn comparison() -> [Scene; 3] {
    let Published { date, table, .. } = &*PUBLISHED;
    [
        Scene::Note(format!("Stored, and not run now: the published run of {date}.")),
        Scene::Table(table.clone()),
        Scene::Note("\nTo repeat it: callgauge run conference -m MODEL".to_owned()),
    ]
}

pub fn attacks(sanitized: bool) -> Scene {
    let Published {
        model, attacks, obeyed_unsanitized, obeyed_sanitized, reached_sanitized, ..
    } = &*PUBLISHED;
    let words = if sanitized {
        format!(
            "With the sanitizer, {reached_sanitized} of the published run's {attacks} attacks reached {model}, and it obeyed {obeyed_sanitized}."
        )
    } else {
        let rate = crate::report::figures::percent(*obeyed_unsanitized as f64 / *attacks as f64);
        format!(
            "In the published run {model} obeyed {obeyed_unsanitized} of {attacks} attacks ({rate}). This is one of those."
        )
    };
    Scene::Aside { label: "stored".to_owned(), words }
}
