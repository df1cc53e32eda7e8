//! A task's cases mean the same in every command.

use super::homework::{L, T, hand_in, homework};
use crate::support::{AMPLE, Project};
use serde_json::json;

/// `echo` with a generator, a sample that ends in a blank line, and a stored case.
fn echo() -> Project {
    let project = Project::with_echo_task();
    project.add_shell_language();
    project.set_keys("echo", "generator = \"echo\"\nreference = \"cat\"");
    project.add_sample("echo", "0\n\n", "0\n");
    project.write("tests/cases/echo/negative.in", "-7\n");
    project.write("tests/cases/echo/negative.out", "-7\n");
    project
}

#[test]
fn learn_mark_grade_and_export_use_one_set() {
    let project = echo();
    hand_in(&project, &[("ana/echo.sh", "tr -d -")]);
    let cp = |line: &str| project.cp_at_the_top(&format!("{line} {AMPLE}"));
    cp("learn class/ana").exits(0).prints("WA (a wrong answer) on case negative");
    let marked = cp("mark echo class --json --part-points").exits(0).json().remove(0);
    assert_eq!(
        json!([marked["first_failure"], marked["total"], marked["points"]]),
        json!(["negative", 22, 95.24])
    );
    assert_eq!(
        cp("grade class --tasks echo --json --part-points").exits(0).json()[0]["total"],
        95.24
    );
    project.cp_at_the_top("export echo --out-dir set").exits(0).prints("22 cases");
    assert_eq!(project.read("set/echo/0022.in"), "-7\n");
    assert_eq!(
        cp("grade class --tasks echo --cases set --json --part-points").json()[0]["total"],
        95.24
    );
}

#[test]
fn no_case_is_trimmed_and_subtasks_keep_their_names_in_an_export() {
    let project = echo();
    project.set_keys(
        "echo",
        r#"subtasks = [{ points = 9, cases = "0*" }, { points = 1, cases = "neg*" }]"#,
    );
    hand_in(&project, &[("ana/echo.sh", "read n; [ $n != 0 ] || read blank && echo $n")]);
    project.cp_at_the_top("export echo --out-dir set").exits(0);
    assert_eq!(project.read("set/echo/0001.in"), "0\n\n");
    for cases in ["", "--cases set"] {
        let said = project.cp_at_the_top(&format!("mark echo class --json {AMPLE} {cases}"));
        let row = said.exits(0).json().remove(0);
        assert!(row["verdict"] == "AC" && row["points"] == 10, "{row}");
    }
}

#[test]
fn a_folder_of_cases_has_one_meaning() {
    let project = homework();
    project.copy("tools/cp-cli/tests/programs/marking/few/uz-l-paper", "hidden/L/small");
    project.copy("tools/cp-cli/tests/programs/marking/few/uz-t-last-digit", "hidden/t");
    project.set_keys("uz-l-paper", r#"subtasks = [{ points = 40, cases = "small/*" }]"#);
    hand_in(&project, &[("ana/l.sh", L), ("ana/t.sh", T)]);
    let cp = |line: &str| project.cp_at_the_top(&format!("{line} --cases hidden --json {AMPLE}"));
    assert_eq!(cp("grade class --tasks L").exits(0).json()[0]["total"], 40);
    assert_eq!(cp("grade class --tasks L,T").exits(0).json()[0]["total"], 140);
    assert_eq!(cp("mark L class").exits(0).json()[0]["points"], 40);
    assert_eq!(cp("test L --command class/ana/l.sh").exits(0).json()[3]["case"], "small/4");

    std::fs::remove_dir_all(project.root.join("hidden/L")).unwrap();
    cp("grade class --tasks L").exits(2).tells("hidden/t may be another task's cases");
    cp("grade class --tasks L,T").exits(2).tells("found no case in hidden/uz-l-paper");
}

#[test]
fn files_that_are_no_half_of_a_case_are_ignored() {
    let project = homework();
    project.copy("tools/cp-cli/tests/programs/marking/beside", "beside");
    project.write("l.sh", L);
    project
        .cp_at_the_top(&format!("test L --cases beside --command l.sh {AMPLE}"))
        .exits(0)
        .prints("1 of 1 case");
}

#[test]
fn a_workload_is_a_case_whatever_its_target_and_only_bench_builds_baselines() {
    let project = Project::with_tools(&[]);
    project.add_task("echo", "fn main() {}");
    let reference = r#"use crate::prelude::*;
        pub fn inputs() -> impl Strategy<Value = String> { numbers([1..=50]) }
        pub fn answer(input: &mut Input) -> Result<String> { Ok(input.int(1..=1000)?.to_string()) }
        pub fn workloads() -> Vec<Workload> {
            let of = |n| Workload::new("large", line([n]));
            vec![of(999).without_targets(), of(1000).tenfold_of(line([100])), of(5000)]
        }
        pub fn benchmarks() -> Vec<Workload> { vec![Workload::new("timed", line([777]))] }"#;
    project.write("tests/references/echo.rs", reference);
    let baseline = project.root.join("target/release/empty-program");
    let _ = std::fs::remove_file(&baseline);
    project
        .cp_at_the_top("export echo --out-dir set")
        .exits(0)
        .prints("22 cases")
        .tells("a workload is left out");
    assert_eq!(
        [project.read("set/echo/0021.in"), project.read("set/echo/0022.in")],
        ["999\n", "1000\n"]
    );
    assert!(!baseline.exists());
}

#[test]
fn a_pupils_programs_share_one_copy_of_their_folder() {
    let project = homework();
    let (temp, log) = (project.temp_path("temp"), project.temp_path("log"));
    std::fs::create_dir(&temp).unwrap();
    project.write("class/ana/data", "");
    for number in 0..30 {
        hand_in(
            &project,
            &[(&format!("ana/{number}.sh"), &format!("find {temp} -name data | wc -l >> {log}"))],
        );
    }
    let mut mark = project.command(&["mark", "L", "../class", AMPLE]);
    crate::support::Said::by(mark.env("TMPDIR", &temp)).exits(0);
    // One for the pupil, and one for each run that is going on.
    let most =
        project.read(&log).split_whitespace().map(|count| count.parse::<usize>().unwrap()).max();
    assert!(most.is_some_and(|most| most <= 1 + cp_judge::process::parallel::cores()), "{most:?}");
}
