//! Each tool is judged by itself, and the summary goes tool by tool.

use super::*;

/// The first tool is reworded. Each has four cases.
fn edit(old: &str, new: &str, flags: &str) -> Ran {
    gate(&[row(old).tools(4)], &[row(new).tools(4).reworded(0)], flags)
}

#[test]
fn a_gain_on_one_tool_does_not_pay_for_a_loss_on_another() {
    (edit("P*4 F*2 P*18", "F*2 P*22", "").exits(1))
        .says("passed max-drop")
        .says("FAILED each-tool: t0 went from 4 to 2 of 4 cases")
        .says("t0 yes 4 4 2 FAILED t1 no 4 2 4 passed")
        .says("lost c1: no_call: it only talked s / hardened: description of t0 - As it was")
        .says("gained c4")
        .says("callgauge show new0.jsonl --case c0")
        .says("cp new0.jsonl old0.jsonl");
    edit("F*2 P*22", "P*4 F*2 P*18", "").exits(1).says("t1 went from 4 to 2");
}

#[test]
fn a_loss_that_would_fail_the_row_fails_it_whatever_another_tool_gains() {
    let change = |new, flags| gate(&[row("P*20 F*20").tools(20)], &[row(new).tools(20)], flags);
    change("F*3 P*27 F*10", "").exits(1).says("passed max-drop").says("t0 went from 20 to 17");
    change("F*2 P*28 F*10", "").exits(0);
    change("F*4 P*26 F*10", "--max-drop 0.1").exits(0);
    change("F*5 P*25 F*10", "--max-drop 0.1").exits(1);
}

#[test]
fn one_flip_on_a_tool_or_less_than_half_passes() {
    edit("P P F F P*20", "P F F F P*20", "").exits(0);
    edit("P F F F P*20", "F*4 P*20", "").exits(0).says("Too few passing cases to guard t0.");
    gate(&[row("P*50").tools(5)], &[row("F*2 P*48").tools(5)], "").exits(0);
    edit("P*24", "F*2 P*22", "--max-drop 0.5").exits(0);
}

#[test]
fn cases_that_need_no_tool_are_guarded_like_a_tool() {
    let side = |cases| {
        let no_call = |row: Row, at| row.case(at, "expect", json!({"calls": []}));
        [(0..4).fold(row(cases).tools(4), no_call)]
    };
    gate(&side("P*60"), &side("F*2 P*58"), "").exits(1).says("(no tool) went from 4 to 2");
}

#[test]
fn among_100_tools_flips_that_meet_by_chance_pass_and_a_wreck_does_not() {
    let scattered = |first_two| format!("{first_two} {}P*352", "F P P P ".repeat(10));
    let change = |first_two| edit("P*400", &scattered(first_two), "");
    change("P*4 F*2 P*2").exits(0).says("No tool lost more than chance explains");
    change("F*2 P*6").exits(1).says("t0 went from 4 to 2");
    change("P*4 F*4").exits(1).says("t1 went from 4 to 0");
    edit("P*400", "P*4 F*2 P*394", "").exits(1);
}

#[test]
fn a_sampled_tool_must_lose_beyond_noise() {
    let sampled = |old, new| {
        gate(&[row(old).tools(4).sampled()], &[row(new).tools(4).sampled().reworded(0)], "")
    };
    sampled("PPPPP*400", "FFFFF*2 PPPPP*398").exits(1).says("FAILED each-tool");
    sampled("P*400", "F*2 P*398").exits(0);
    sampled("P*400", "F*4 P*396").exits(3).says("not measured each-tool: t0 went from 4 to 0");
}

#[test]
fn errors_on_a_tool_hide_no_loss() {
    edit("P*80", "E*2 P*78", "").exits(3).says("not measured each-tool");
    edit("P*80", "E F*2 P*77", "").exits(1);
}

#[test]
fn a_tool_that_no_case_tests_is_named_and_an_alias_is_not() {
    let mut new = row("P*4").tools(4);
    let variant = &mut new.header["scenarios"][0]["variants"][0];
    let tool = |name| json!({"name": name, "description": "New", "parameters": {}});
    variant["tools"].as_array_mut().unwrap().extend(["delete", "alias"].map(tool));
    variant["calls"] = json!({"alias": "t0"});
    (gate(&[row("P*4").tools(4)], &[new], "").exits(0))
        .says("No case tests delete.")
        .says("delete yes 0 0 0 untested")
        .says("description of delete (added)");
}

#[test]
fn the_command_for_a_lost_case_shows_just_that_case() {
    let (project, id) = (Project::new(), "-it's $(odd)");
    for (name, cases) in [("old run", "P P"), ("new run", "F F")] {
        row(cases).case(0, "id", id).trial(0, "/case", id).save(&project, name);
        row("P P").variant("b").save(&project, &format!("{name} b"));
    }
    let out = project.run("gate 'new run' 'new run b' --baseline 'old run' 'old run b'").stdout;
    let command = out.lines().find_map(|line| line.trim().strip_prefix("callgauge ")).unwrap();
    let shown = project.run(command).exits(0).says(id).stdout;
    assert_eq!(shown.matches("verdict").count(), 1, "{shown}");
}
