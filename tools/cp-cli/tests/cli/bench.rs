//! `cargo cp bench`: what it reports, not how fast anything is.

use crate::support::Project;

#[test]
fn a_solution_is_timed_beside_its_baseline() {
    let rows = Project::ours().cp(&["bench", "uz-e", "--json"]).exits(0).json();
    assert_eq!([&rows[0]["task"], &rows[0]["baseline"]], ["uz-e-staircase", "empty-program"]);
}

#[test]
#[cfg(unix)]
fn a_wrong_answer_is_not_timed() {
    let said = Project::ours().cp(&["bench", "uz-u", "--command=echo yes"]);
    said.exits(1).tells("gets WA on largest");
}

/// The program's own costs are known. A busy machine can only add to them.
#[test]
#[ignore = "it times a program that sleeps"]
fn the_figures_are_the_programs_own_and_check_fails_on_a_missed_target() {
    let project = Project::ours();
    let costly = "fn main() { std::hint::black_box(vec![1_u8; 40 << 20]); \
                  std::thread::sleep(std::time::Duration::from_millis(1300)); println!(\"no\") }";
    let program = project.compile(costly, &[]);
    let bench = |flag| project.cp(&["bench", "uz-u", "--command", &program, flag]);
    bench("--check").exits(1).prints("missed");

    let row = bench("--json").exits(0).json().remove(0);
    let number = |key: &str| row[key].as_f64().unwrap();
    assert_eq!(row["met"], false);
    assert!(number("time_ms") >= 1300.0 && number("baseline_time_ms") < 650.0, "{row}");
    // The task allows 1000 ms and 32 MB.
    assert!(number("ratio") > 2.0 && number("time_share") >= 1.3, "{row}");
    if cfg!(unix) {
        assert!((40.0..48.0).contains(&(number("memory_kib") / 1024.0)), "{row}");
        assert!((1.25..1.5).contains(&number("memory_share")), "{row}");
    }
}
