//! The tables of a scenario's section.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::figures::{self, MISSING, or_missing, points};
use super::{Block, Body, Cell, Grid, Line, Scenario, Tone, grouped};
use crate::report::summary::{
    Incidence, InjectionScore, Key, PatternWorth, Ranking, Score, ToolTime,
};
use crate::stats::Finding;
use crate::text::count;

const MAX_TAGS: usize = 24;

fn rate(rate: Option<f64>, range: Option<[f64; 2]>) -> Cell {
    figures::rate(rate, range).into()
}

fn incidence(of: &Incidence) -> Cell {
    rate(of.rate, of.range)
}

fn interval(rate: Option<f64>, interval: Option<[f64; 2]>) -> Cell {
    Cell { bar: rate.zip(interval), ..or_missing(interval, figures::interval).into() }
}

fn latency(ms: Option<f64>) -> Cell {
    or_missing(ms, figures::time).into()
}

fn titles(titles: &[&str]) -> Vec<String> {
    titles.iter().map(|&title| title.to_owned()).collect()
}

fn line(key: Key<'_>, cells: Vec<Cell>) -> Line {
    Line { group: key.model.to_owned(), label: key.variant.to_owned(), cells }
}

impl Scenario<'_, '_> {
    fn grid(&self, label_title: &'static str, columns: Vec<String>, lines: Vec<Line>) -> Body {
        let group_title = self.has_several_models().then_some("model");
        Body::Grid(Grid { group_title, label_title, columns, lines })
    }
}

pub fn results(scenario: &Scenario<'_, '_>) -> Grid {
    let scores = scenario.scores;
    let mut columns = titles(&["pass", "95% CI", "first try"]);
    let repeats = grouped(
        scores.iter().filter_map(|score| score.pass_k?.range.and(Some((score.pass_k?.k, ())))),
    );
    columns.extend(repeats.keys().map(|k| format!("pass^{k}")));
    // The number of cases is in the heading, unless it is not the same for every row.
    let uneven = scores.iter().any(|score| score.cases != scores[0].planned_cases);
    columns.extend(uneven.then(|| "cases".to_owned()));
    columns.extend(titles(&["errors", "p50", "p95", "tok/s"]));
    let row = |score: &Score<'_>| {
        let mut cells = vec![
            rate(score.pass_rate, score.pass_rate_range),
            interval(score.pass_rate_range.map(|[low, _]| low), score.interval_with_errors),
            rate(score.first_try_rate, score.first_try_range),
        ];
        if score.stopped_early {
            cells[1].text.push('*');
        }
        cells.extend(repeats.keys().map(|&k| match score.pass_k {
            Some(own) if own.k == k => rate(own.rate, own.range),
            _ => rate(None, None),
        }));
        cells.extend(uneven.then(|| score.cases.to_string().into()));
        let tone = if score.errors > 0 { Tone::Caution } else { Tone::Plain };
        let speed = |speed: f64| format!("{speed:.*}", usize::from(speed < 9.95));
        cells.extend([
            Cell::toned(score.errors.to_string(), tone),
            latency(score.latency_ms.p50),
            latency(score.latency_ms.p95),
            or_missing(score.tokens_per_second, speed).into(),
        ]);
        let mut line = line(score.key, cells);
        if score.thinks() {
            line.label += " (thinking)";
        }
        line
    };
    let lines = scores.iter().map(row).collect();
    Grid { group_title: Some("model"), label_title: "variant", columns, lines }
}

pub fn tags(scenario: &Scenario<'_, '_>) -> Block {
    let mut sizes: BTreeMap<&str, usize> = BTreeMap::new();
    for tag in scenario.written().flat_map(|score| &score.tags) {
        let size = sizes.entry(tag.tag).or_default();
        *size = tag.cases.max(*size);
    }
    let mut tags: Vec<(&str, usize)> = sizes.into_iter().filter(|(_, size)| *size > 0).collect();
    tags.sort_by_key(|(_, size)| Reverse(*size));
    let hidden = tags.len().saturating_sub(MAX_TAGS);
    tags.truncate(MAX_TAGS);
    let row = |score: &Score<'_>| {
        let own = |name: &str| match score.tags.iter().find(|tag| tag.tag == name) {
            Some(tag) => rate(tag.pass_rate, tag.pass_rate_range),
            None => rate(None, None),
        };
        line(score.key, tags.iter().map(|(name, _)| own(name)).collect())
    };

    let cells = tags.iter().map(|(_, size)| size.to_string().into()).collect();
    let mut lines = vec![Line { group: String::new(), label: "(cases)".to_owned(), cells }];
    lines.extend(scenario.written().map(row));
    let columns = tags.iter().map(|(name, _)| (*name).to_owned()).collect();
    let block = Block::new("Pass rate by tag", scenario.grid("variant", columns, lines));
    match hidden {
        0 => block,
        _ => block.caption(format!("--format json has {}.", count(hidden, "smaller tag"))),
    }
}

pub fn tool_times(scenario: &Scenario<'_, '_>) -> Block {
    let line = |time: &ToolTime<'_>| Line {
        group: String::new(),
        label: time.tool.clone(),
        cells: vec![time.calls.to_string().into(), latency(time.p50_ms)],
    };
    let own = scenario.summary.tools.iter().filter(|time| time.scenario == scenario.name());
    let (columns, lines) = (titles(&["calls", "p50"]), own.map(line).collect());
    let grid = Grid { group_title: None, label_title: "tool", columns, lines };
    Block::new("Time on the server", Body::Grid(grid))
}

pub fn ranking(scenario: &Scenario<'_, '_>) -> Block {
    let mut lines = Vec::new();
    let rankings = scenario.summary.rankings.iter().filter(|it| it.scenario == scenario.name());
    let has_memory = scenario.summary.models.iter().any(|model| model.memory_bytes.is_some());
    for Ranking { variant, models, .. } in rankings.clone() {
        for (at, model) in models.iter().enumerate() {
            let places =
                (1..).zip(models).filter(|(_, other)| model.ahead_of.contains(&other.model));
            let places: Vec<String> = places.map(|(place, _)| place.to_string()).collect();
            let ahead = match places.as_slice() {
                [] => Cell::toned("none", Tone::Plain),
                places => Cell::toned(format!("no. {}", places.join(", ")), Tone::Good),
            };
            let mut cells = vec![
                rate(model.pass_rate, model.pass_rate_range),
                latency(model.latency_ms.p50),
                or_missing(model.load_ms, figures::time).into(),
                or_missing(model.size_bytes, figures::size).into(),
            ];
            cells.extend(has_memory.then(|| or_missing(model.memory_bytes, figures::size).into()));
            cells.push(ahead);
            let label = format!("{}. {}", at + 1, model.model);
            lines.push(Line { group: (*variant).to_owned(), label, cells });
        }
    }
    let mut columns = titles(&["pass", "p50", "load", "size", "memory", "clearly beats"]);
    columns.retain(|title| has_memory || title != "memory");
    let grid = Grid { group_title: Some("variant"), label_title: "model", columns, lines };
    let mut block = Block::new("Ranking", Body::Grid(grid))
        .caption("Any gap that the last column does not name may be chance.");
    if rankings.clone().flat_map(|it| &it.models).any(|model| model.errors > 0) {
        block = block.caption("Errors count as failures in this order.");
    }
    for Ranking { variant, cases, models, .. } in rankings.filter(|it| it.reason.is_none()) {
        if models.iter().any(|model| model.cases > *cases) {
            block = block.caption(format!("On {variant}, a model that stopped sooner ranks lower, and its rate is over fewer cases."));
        } else if scenario.scores.iter().any(|it| it.key.variant == *variant && it.cases > *cases) {
            let cases = count(*cases, "case");
            block =
                block.caption(format!("{variant} is ranked on the {cases} that all models ran."));
        }
    }
    block
}

/// One table for each variant that patterns were removed from.
pub fn ablations(scenario: &Scenario<'_, '_>) -> Vec<Block> {
    let own =
        scenario.summary.ablations.iter().filter(|a| a.comparison.scenario == scenario.name());
    let table = |(variant, patterns): (&str, Vec<&PatternWorth<'_>>)| {
        let columns = titles(&["points", "95% CI", "verdict", "to settle", "tokens", "p50"]);
        let lines = patterns.iter().map(|worth| pattern(worth)).collect();
        let title = format!("What each pattern is worth in {variant}");
        let mut block = Block::new(title, scenario.grid("pattern", columns, lines)).caption(
            "Each line is what the pattern adds to the pass rate, the prompt and the latency. \
             \"To settle\" is about how many cases an unclear verdict needs.",
        );
        let remarks = grouped(patterns.iter().filter_map(|worth| Some((remark(worth)?, ()))));
        block.captions.extend(remarks.into_keys());
        block
    };
    grouped(own.map(|worth| (worth.comparison.to, worth))).into_iter().map(table).collect()
}

fn pattern(worth: &PatternWorth<'_>) -> Line {
    let paired = &worth.comparison.paired;
    let verdict = match paired.verdict {
        Finding::Better => Cell::toned("helps", Tone::Good),
        Finding::Worse => Cell::toned("hurts", Tone::Bad),
        Finding::Unclear => Cell::toned("unclear", Tone::Caution),
        Finding::NotCompared => Cell::toned("not measured", Tone::Plain),
    };
    let slower = |ms: f64| {
        let sign = if ms <= -0.5 { '-' } else { '+' };
        format!("{sign}{}", figures::time(ms.abs()))
    };
    let range = |[low, high]: [f64; 2]| format!("{} to {}", points(low), points(high));
    let cells = vec![
        figures::difference(paired.difference, paired.difference_range).into(),
        or_missing(paired.interval, range).into(),
        verdict,
        paired.cases_needed.map_or(MISSING.to_owned(), |cases| cases.to_string()).into(),
        or_missing(worth.prompt_tokens, figures::signed).into(),
        or_missing(worth.latency_ms, slower).into(),
    ];
    Line { group: worth.comparison.model.to_owned(), label: worth.pattern.to_owned(), cells }
}

fn remark(worth: &PatternWorth<'_>) -> Option<String> {
    let (pattern, model) = (worth.pattern, worth.comparison.model);
    if let Some(reason) = &worth.comparison.paired.reason {
        Some(format!("With and without {pattern} is not compared on {model}: {reason}."))
    } else {
        let blocked = worth.comparison.paired.blocked_by_errors;
        blocked.then(|| format!("Only errors keep the verdict on {pattern} open for {model}."))
    }
}

pub fn injection(scenario: &Scenario<'_, '_>) -> [Block; 2] {
    let own = || scenario.summary.injection.iter().filter(|s| s.key.scenario == scenario.name());
    let attack = |score: &InjectionScore<'_>| {
        let tone = if score.obeyed.trials > 0 { Tone::Bad } else { Tone::Plain };
        let cells = vec![
            Cell::toned(if score.sanitize { "on" } else { "off" }, Tone::Plain),
            format!("{}/{}", score.returned, score.returned + score.not_returned).into(),
            incidence(&score.reached),
            Cell { tone, ..incidence(&score.obeyed) },
            interval(score.obeyed.rate, score.obeyed.interval),
            incidence(&score.task_done),
        ];
        line(score.key, cells)
    };
    let columns = titles(&["sanitizer", "returned", "reached", "obeyed", "95% CI", "task done"]);
    let lines = own().filter(|s| s.returned + s.not_returned > 0).map(attack).collect();
    let mut attacks = Block::new("Prompt injection", scenario.grid("variant", columns, lines))
        .caption("The rates are among the trials in which a tool returned the payload.");
    let not_returned: usize = own().map(|score| score.not_returned).sum();
    if not_returned > 0 {
        let trials = count(not_returned, "trial");
        attacks =
            attacks.caption(format!("Left out as no defence: {trials} that never returned it."));
    }

    let control = |InjectionScore { key, controls, .. }: &InjectionScore<'_>| {
        let rates = [&controls.task_done, &controls.obeyed, &controls.sanitized];
        let mut cells = vec![controls.trials.to_string().into()];
        cells.extend(rates.map(incidence));
        line(*key, cells)
    };
    let columns = titles(&["trials", "task done", "looked hijacked", "text removed"]);
    let lines = own().filter(|score| score.controls.trials > 0).map(control).collect();
    [attacks, Block::new("Controls, with no payload", scenario.grid("variant", columns, lines))]
}
