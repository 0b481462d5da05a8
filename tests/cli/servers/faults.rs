//! Servers that hang, die or never start.

use serde_json::json;

use super::{Rig, read};

#[test]
fn a_death_costs_one_error_with_the_tail_of_stderr() {
    let rig = Rig::stdio(json!({}), vec![read("a"), read("die"), read("b")]);
    let ran = rig.run("").exits(3);
    assert_eq!(rig.outcomes(), ["pass", "error", "pass"]);
    let detail = rig.detail(1);
    assert!(detail.contains("exit status: 7") && detail.contains("out of memory"), "{detail}");
    assert!(!(ran.stdout + &ran.stderr).contains('\x1b'));
    assert_eq!(rig.lines("starts").len(), 2);
}

#[test]
fn a_hang_costs_one_error_with_the_tail_of_stderr() {
    let rig = Rig::stdio(json!({"timeout": "3s"}), vec![read("a"), read("hang"), read("b")]);
    rig.run("").exits(3);
    assert_eq!(rig.outcomes(), ["pass", "error", "pass"]);
    assert!(rig.detail(1).contains("within 3s; its stderr ends: stuck on a lock"));
}

#[test]
fn a_fault_takes_no_other_job_with_it() {
    let cases = ["hang", "a", "die", "b", "c"].map(read).to_vec();
    let rig = Rig::stdio(json!({"timeout": "3s"}), cases);
    rig.run("--jobs 5").exits(3);
    assert_eq!(rig.outcomes(), ["error", "pass", "error", "pass", "pass"]);
}

#[test]
fn a_server_that_cannot_start_says_why() {
    for (entry, why) in [
        (json!({"args": ["-c", "echo no licence >&2; exit 9"]}), "its stderr ends: no licence"),
        (json!({"command": "no-such-program"}), "is it installed and on PATH?"),
        (json!({"command": "sh fake.sh"}), "the rest goes in `args`"),
    ] {
        let rig = Rig::stdio(entry, vec![read("a")]);
        rig.run("").exits(3).says("server `fake` did not start").says(why);
        assert!(rig.backend.chats().is_empty());
    }
}
