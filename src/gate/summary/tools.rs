//! The part of the summary that goes tool by tool.

use std::cmp::Reverse;
use std::collections::HashSet;

use super::{MAX_ITEM, MAX_ITEMS, MAX_ROWS, block, capped, diff, more, note};
use crate::gate::changes::{Changes, Diff};
use crate::gate::findings::{RowFindings, Status, ToolFindings, passes};
use crate::report::document::{Block, Body, Cell, Grid, Line, Sentence, Tone};
use crate::text;

pub fn tools_of(row: &RowFindings) -> impl Iterator<Item = &ToolFindings> {
    row.baseline.iter().flat_map(|comparison| &comparison.tools)
}

/// What the verdict on a row does not cover.
pub fn blind_spots(row: &RowFindings) -> impl Iterator<Item = Sentence> {
    let names = |is: fn(&ToolFindings) -> bool| {
        let mut tools = Vec::from_iter(tools_of(row).filter(|it| it.tool.is_some() && is(it)));
        tools.sort_by_key(|tool| !tool.changed);
        capped(tools.into_iter().map(ToolFindings::name))
    };
    let alone = row.baseline.as_ref().map(|comparison| capped(&comparison.flipped_alone));
    let lists = [
        ("No case tests", names(|tool| tool.untested)),
        ("Too few passing cases to guard", names(|tool| !tool.untested && !tool.guarded)),
        ("Flipped though nothing changed, so not counted:", alone.unwrap_or_default()),
    ];
    let lists = lists.into_iter().filter(|(_, names)| !names.is_empty());
    lists.map(|(lead, names)| Sentence::new(Tone::Caution, lead, names.join(", ") + "."))
}

/// A line for each tool that changed or moved, and then its cases and diffs. Rows of several models
/// share a diff, which `shown` keeps from being repeated.
pub fn tools<'a>(
    row: &RowFindings,
    changes: &'a Changes,
    shown: &mut HashSet<&'a Diff>,
) -> [Block; 2] {
    let moved = |tool: &ToolFindings| tool.lost.len() + tool.gained.len() > 0;
    let matters =
        |tool: &&ToolFindings| tool.changed || moved(tool) || tool.status != Status::Passed;
    let mut tools = Vec::from_iter(tools_of(row).filter(matters));
    tools.sort_by_key(|tool| Reverse((tool.status, tool.lost.len(), tool.changed)));
    let line = |tool: &&ToolFindings| {
        let (word, tone) = match tool.status {
            Status::Passed if tool.untested => ("untested", Tone::Caution),
            Status::Passed if !tool.guarded => ("unguarded", Tone::Caution),
            status => status.word(),
        };
        let changed = if tool.changed { "yes" } else { "no" };
        let figures =
            [changed.into(), tool.cases.to_string(), passes(tool.before), passes(tool.after)];
        let cells = figures.map(Cell::from).into_iter().chain([Cell::toned(word, tone)]).collect();
        Line { group: String::new(), label: text::line(tool.name(), MAX_ITEM), cells }
    };
    let grid = Grid {
        group_title: None,
        label_title: "tool",
        columns: ["changed", "cases", "baseline", "run", "verdict"].map(String::from).to_vec(),
        lines: tools.iter().take(MAX_ROWS).map(line).collect(),
    };
    let mut sentences = Vec::new();
    for tool in tools.iter().take(MAX_ITEMS) {
        if moved(tool) {
            let lost = tool.lost.iter().map(ToString::to_string);
            let gained = tool.gained.iter().map(|case| format!("gained {case}"));
            let lead = format!("{}:", text::line(tool.name(), MAX_ITEM));
            let items = [capped(lost), capped(gained)].concat();
            let rest = format!("from {} passed", tool.movement());
            sentences.push(Sentence { items, ..Sentence::new(tool.status.word().1, lead, rest) });
        }
        let own = changes.diffs.iter().filter(|diff| {
            (&diff.scenario, diff.variant.as_ref()) == (&row.scenario, Some(&row.variant))
                && diff.tool.is_some()
                && diff.tool == tool.tool
        });
        sentences.extend(own.filter(|it| shown.insert(it)).map(diff));
    }
    sentences.extend((tools.len() > MAX_ITEMS).then(|| note(more(tools.len() - MAX_ITEMS))));
    [
        Block::new("Tools that changed or moved", Body::Grid(grid)),
        block("Their cases and diffs", sentences),
    ]
}
