//! A model never gains from its own errors.

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};
use serde_json::json;

use super::runs::{cases, run_of};

#[test]
fn timeouts_count_against_a_rank_and_every_format_has_the_range() {
    let (flaky, steady) = (cases(&[("P", 4), ("E", 8)]), cases(&[("P", 10), ("F", 2)]));
    let run = run_of(&[("flaky", "a", &flaky), ("steady", "a", &steady)]);
    let report = run.json();
    assert_eq!(report["rankings"][0]["models"][0]["model"], "steady");
    assert_eq!(report["results"][0]["pass_rate_range"], json!([1.0 / 3.0, 1.0]));
    for format in ["table", "markdown", "html"] {
        run.report(format).says("33–100%").says("14–100%").says("Errors count as failures");
    }
    run.report("junit").says(r#"name="pass_rate_low" value="0.333"#);
    run.report("csv").says("pass_rate_low,pass_rate_high").says(",0.3333333333333333,1.0");
}

#[test]
fn a_difference_that_errors_leave_open_is_a_range() {
    let run = run_of(&[("m", "a", "F F P P"), ("m", "b", "P P E E")]);
    assert_eq!(run.json()["comparisons"][0]["difference_range"], json!([0.0, 0.5]));
    run.report("table").says("is unclear: 0 to +50 points");
}

#[test]
fn an_error_in_place_of_a_failure_never_improves_a_rank() {
    let mut random = ChaCha8Rng::seed_from_u64(0);
    let mut fell = 0;
    for _ in 0..25 {
        // Few cases, so that ties are common. A later case is slower, and an error hides its time.
        let mut outcomes = || -> String {
            (0..5).map(|_| ["P ", "P ", "F ", "F ", "E "][random.random_range(0..5)]).collect()
        };
        let [a, b, c, own] = [(); 4].map(|()| outcomes());
        let broken = |c| if c == 'F' && random.random_bool(0.6) { 'E' } else { c };
        let erred: String = own.chars().map(broken).collect();
        let [was, is] = [&own, &erred].map(|own| {
            let rows = [("a", "v", &*a), ("b", "v", &b), ("own", "v", own), ("c", "v", &c)];
            let report = run_of(&rows).json();
            let mut models = report["rankings"][0]["models"].as_array().unwrap().iter();
            models.position(|model| model["model"] == "own").unwrap()
        });
        assert!(is >= was, "{own} became {erred} among {a}, {b} and {c}");
        fell += usize::from(is > was);
    }
    assert!(fell > 0);
}
