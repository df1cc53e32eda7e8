//! `cargo cp bench`: what it reports, not how fast anything is.

use crate::support::Project;

#[test]
fn reports_shares_and_a_ratio_to_the_baseline() {
    let rows = Project::ours().cp(&["bench", "uz-e", "--json"]).exits(0).json();
    let number = |key: &str| rows[0][key].as_f64().unwrap();
    let assert_close = |a: f64, b: f64| assert!((a / b - 1.0).abs() < 0.02, "{rows:?}");
    assert_eq!([&rows[0]["task"], &rows[0]["baseline"]], ["uz-e-staircase", "empty-program"]);
    assert_close(number("ratio"), number("time_ms") / number("baseline_time_ms"));
    assert_close(number("time_share"), number("time_ms") / 500.0);
    if cfg!(unix) {
        assert_close(number("memory_share"), number("memory_kib") / 8192.0);
    }
}

#[test]
#[cfg(unix)]
fn check_fails_on_a_missed_target_and_a_wrong_answer_is_not_timed() {
    let project = Project::ours();
    let bench = |command: &str, flag| project.cp(&["bench", "uz-u", "--command", command, flag]);
    // No machine takes a second to start an empty program.
    bench("sleep 1.3; echo no", "--check").exits(1).prints("missed");
    assert_eq!(bench("sleep 1.3; echo no", "--json").exits(0).json()[0]["met"], false);
    bench("echo yes", "--json").exits(1).tells("gets WA on largest");
}
