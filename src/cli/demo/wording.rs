//! Tool descriptions as the model is shown them, and what hardening changed in one.

use console::{Style, style};
use serde_json::Value;

use super::blocks::{Block, Fit, GUTTER, lines};
use crate::model::ToolSpec;
use crate::text;

fn parameters(tool: &ToolSpec) -> impl Iterator<Item = (&String, &Value)> {
    tool.parameters["properties"].as_object().into_iter().flatten()
}

pub fn tools(tools: &[ToolSpec], width: usize) -> Block {
    let signature = |tool: &ToolSpec| {
        let names: Vec<_> = parameters(tool).map(|(name, _)| name.as_str()).collect();
        text::line(&format!("{}({})", tool.name, names.join(", ")), width - GUTTER)
    };
    let widest = tools.iter().map(|tool| signature(tool).len()).max().unwrap_or(0);
    let line = |tool: &ToolSpec| {
        let description = format!("“{}”", text::line(&tool.description, width));
        format!("{:widest$}  {}", signature(tool), style(description).yellow())
    };
    Block::labelled("tools", &Style::new(), tools.iter().map(line).collect(), Fit::Whole)
}

pub fn rewording(
    before: &ToolSpec,
    after: &ToolSpec,
    dropped: &[String],
    width: usize,
) -> Vec<Block> {
    let signed = |sign: char, raw: &str, paint: Style| -> Vec<String> {
        let lines = lines(raw, width - 2, &paint).into_iter();
        lines.map(|line| format!("{} {line}", paint.apply_to(sign))).collect()
    };
    let mut top = vec![style(text::line(&after.name, width)).bold().to_string()];
    top.extend(signed('-', &before.description, Style::new().red()));
    let mut schema = signed('+', &constraints(before, after).join("\n"), Style::new().cyan());
    if !dropped.is_empty() {
        let note = format!("This backend drops {} before the model reads it.", dropped.join(", "));
        schema.extend(signed('!', &note, Style::new().yellow()));
    }
    let lines = signed('+', &after.description, Style::new().green());
    vec![Block::whole(top), Block { lines, fit: Fit::Shortened }, Block::whole(schema)]
}

/// What each parameter's schema gained.
fn constraints(before: &ToolSpec, after: &ToolSpec) -> Vec<String> {
    let requires =
        |tool: &ToolSpec, name: &str| crate::model::schema::is_required(&tool.parameters, name);
    let gains = |(name, schema): (&String, &Value)| {
        let required = requires(after, name) && !requires(before, name);
        let keywords = schema.as_object().into_iter().flatten();
        let new =
            keywords.filter(|(key, value)| before.parameters["properties"][name][key] != **value);
        let words = new.map(|(key, value)| match key.as_str() {
            "description" => "described".to_owned(),
            _ => format!("{key} {}", text::of_value(value)),
        });
        let gains: Vec<_> =
            required.then(|| "required".to_owned()).into_iter().chain(words).collect();
        (!gains.is_empty()).then(|| format!("{name}: {}", gains.join(", ")))
    };
    parameters(after).filter_map(gains).collect()
}
