//! Which variant and which model is ahead, in words.

use super::figures::{self, p_value, points};
use super::{Scenario, Sentence, Tone};
use crate::record::{RowName, Stop};
use crate::report::summary::{Comparison, Key, ModelGap, Ranking};
use crate::stats::{Finding, Paired, SMALL_DIFFERENCE};
use crate::text::count;

pub fn all(scenario: &Scenario<'_, '_>) -> Vec<Sentence> {
    let (summary, name) = (scenario.summary, scenario.name());
    let of_variants = |Comparison { model, from, to, paired, .. }: &Comparison<'_>| {
        let row = |variant| scenario.place(Key { scenario: name, model, variant });
        let on = scenario.has_several_models().then_some(*model);
        let rows = [row(from), row(to)];
        Sentence { rows: Some(rows), ..gap([from, to], on, paired, None, is_cut(scenario, rows)) }
    };
    let comparisons = summary.comparisons.iter().filter(|it| it.scenario == name);
    let rankings = summary.rankings.iter().filter(|it| it.scenario == name);
    let stops = summary.stops.iter().filter(|it| it.scenario == name);
    (comparisons.map(of_variants))
        .chain(rankings.flat_map(|ranking| of_models(scenario, ranking)))
        .chain(stops.map(|stop| stopped(scenario, stop)))
        .collect()
}

fn is_cut(scenario: &Scenario<'_, '_>, rows: [usize; 2]) -> bool {
    rows.iter().any(|&at| scenario.scores[at].stopped_early)
}

/// `interval` follows the gap, where it is given.
fn gap(
    [from, to]: [&str; 2],
    on: Option<&str>,
    paired: &Paired,
    interval: Option<String>,
    is_cut: bool,
) -> Sentence {
    let (tone, mut lead) = match paired.verdict {
        Finding::Better => (Tone::Good, format!("{to} is better than {from}")),
        Finding::Worse => (Tone::Bad, format!("{to} is worse than {from}")),
        Finding::Unclear => (Tone::Caution, format!("{to} against {from} is unclear")),
        Finding::NotCompared => (Tone::Caution, format!("{to} is not compared with {from}")),
    };
    lead.extend(on.map(|on| format!(" on {on}")));
    lead.push(':');
    let Some(difference) = paired.difference else {
        let why = paired.reason.as_deref().unwrap_or("no case was measured under both");
        return Sentence::new(tone, lead, format!("{why}."));
    };
    let (gained, lost) = (count(paired.gained, "case"), paired.lost);
    let p = match p_value(paired.p_adjusted) {
        bound if bound.starts_with('<') => format!("p{bound}"),
        value => format!("p={value}"),
    };
    let points = figures::difference(Some(difference), paired.difference_range);
    let interval = interval.map(|it| format!(" ({it})")).unwrap_or_default();
    let mut rest = format!("{points} points{interval}, {gained} gained, {lost} lost ({p}).");
    match paired.cases_needed {
        _ if is_cut && paired.verdict == Finding::Unclear => {
            rest += " The run stopped before it could tell.";
        }
        Some(cases) if difference == 0.0 => {
            let gap = SMALL_DIFFERENCE * 100.0;
            rest += &format!(" About {cases} cases would settle a gap of {gap} points.");
        }
        Some(cases) => rest += &format!(" About {cases} cases would settle it."),
        None if paired.blocked_by_errors => {
            rest += " Errors could account for it: run those trials again, with --reuse.";
        }
        None => {}
    }
    Sentence::new(tone, lead, rest)
}

/// The first model against each other one, and which to pick.
fn of_models(scenario: &Scenario<'_, '_>, ranking: &Ranking<'_>) -> Vec<Sentence> {
    let variant = ranking.variant;
    if let Some(reason) = &ranking.reason {
        let lead = format!("The models are not ranked on {variant}:");
        return vec![Sentence::new(Tone::Caution, lead, format!("{reason}."))];
    }
    let is_only = scenario.written().all(|score| score.key.variant == variant);
    let on = (!is_only).then_some(variant);
    let say = |ModelGap { from, to, paired }: &ModelGap<'_>| {
        let rows = [from, to]
            .map(|model| scenario.place(Key { scenario: ranking.scenario, model, variant }));
        let is_cut = is_cut(scenario, rows);
        let mark = if is_cut { "*" } else { "" };
        let interval =
            paired.interval.map(|[low, high]| format!("{} to {}{mark}", points(low), points(high)));
        Sentence { rows: Some(rows), ..gap([from, to], on, paired, interval, is_cut) }
    };
    let first = ranking.pairs.iter().filter(|gap| gap.to == ranking.models[0].model);
    first.map(say).chain([pick(ranking, on)]).collect()
}

fn pick(ranking: &Ranking<'_>, on: Option<&str>) -> Sentence {
    let Ranking { models, most_accurate, fastest, .. } = ranking;
    let is_beaten = |model: &&str| models.iter().any(|other| other.ahead_of.contains(model));
    let unbeaten = Vec::from_iter(models.iter().map(|it| it.model).filter(|it| !is_beaten(it)));
    let accuracy = match most_accurate {
        Some(model) => format!("For accuracy, pick {model}."),
        None if (2..models.len()).contains(&unbeaten.len()) => {
            format!("For accuracy, this run cannot tell {} apart.", unbeaten.join(" and "))
        }
        None => "For accuracy, this run cannot tell.".to_owned(),
    };
    let speed = match fastest {
        Some(model) => format!("For speed, pick {model}."),
        None => "For speed, this run cannot tell.".to_owned(),
    };
    let tone = if most_accurate.is_some() { Tone::Good } else { Tone::Plain };
    let lead = on.map_or("Which model:".to_owned(), |on| format!("Which model, on {on}:"));
    Sentence::new(tone, lead, format!("{accuracy} {speed}"))
}

fn stopped(scenario: &Scenario<'_, '_>, stop: &Stop) -> Sentence {
    let name = |RowName { model, variant }: &RowName| {
        scenario.row_name(Key { scenario: &stop.scenario, model, variant })
    };
    let cases = count(stop.cases, "case");
    let (tone, rest) = match &stop.behind {
        Some(leader) => (Tone::Plain, format!("stopped after {cases}, behind {}.", name(leader))),
        None => (Tone::Good, format!("the only one left after {cases}.")),
    };
    Sentence::new(tone, format!("{}:", name(&stop.row)), rest)
}
