//! Subtasks, and the scores that checkers give.

use crate::support::{AMPLE, Project, Said, has};

/// A task `mine` with no samples, and the files of `programs/marking` at the top of the workspace.
fn project() -> Option<Project> {
    let project = Project::scratch();
    project.add_task("mine", "fn main() {}");
    project.copy("tools/cp-cli/tests/programs/marking", "");
    // Right for 9 of the twelve cases, and quicker to start than Python.
    project.write_script("small", "#!/bin/sh\nread a b; echo $((a % 10 * b - 1))");
    has("python3").then_some(project)
}

fn mark(project: &Project, flags: &str) -> Said {
    project.cp_at_the_top(&format!("mark mine small --cases twelve --json {AMPLE} {flags}"))
}

fn with_subtasks(subtasks: &str) -> Option<Said> {
    let project = project()?;
    project.set_keys("mine", &format!("subtasks = [{subtasks}]"));
    Some(mark(&project, ""))
}

#[test]
fn a_case_in_no_subtask_and_an_unknown_key_are_refused() {
    let rows = [
        (
            r#"{ points = 40, cases = "[1-5]" }, { points = 60, cases = "[6-12]" }"#,
            r#"case "6" is in no subtask"#,
        ),
        (r#"{ points = 100, cases = "*", eahc = true }"#, r#"unknown key "eahc""#),
        (r#"{ points = 100, cases = "*", each = "yes" }"#, "true or false"),
    ];
    for (subtasks, cause) in rows {
        let Some(said) = with_subtasks(subtasks) else { return };
        assert_eq!(said.exits(2).tells(cause).stdout, "");
    }
}

#[test]
fn the_pattern_that_is_suggested_for_generated_cases_matches_them() {
    let project = Project::with_echo_task();
    project.write("tests/cases/echo/small/1.in", "1");
    project.write("tests/cases/echo/small/1.out", "1");
    project.write_script("crates/right", "#!/bin/sh\ncat");
    project.set_keys(
        "echo",
        "generator = 'echo'\nreference = 'cat'\nsubtasks = [{ points = 40, cases = 'small/*' }]",
    );
    let mark = || project.cp(&["mark", "echo", "right", "--json", AMPLE]);
    mark().exits(2).tells(r#"it is a generated case, and the pattern "[0-9]*""#);
    project.edit("crates/echo/Cargo.toml", "' }]", "' }, { points = 60, cases = '[0-9]*' }]");
    assert_eq!(mark().exits(0).json()[0]["points"], 100);
}

#[test]
fn each_shares_a_subtasks_points_and_a_task_is_rounded_once() {
    let third = |cases| format!("{{ points = 33.333333, cases = {cases:?} }}");
    let thirds = ["[1-3]", "[4-6]", "[7-9]"].map(third).join(", ");
    let rows = [
        (r#"{ points = 60, cases = "*", each = true }"#.to_owned(), 45),
        (r#"{ points = 60, cases = "*" }"#.to_owned(), 0),
        (thirds + r#", { points = 0, cases = "1?" }"#, 100),
    ];
    for (subtasks, points) in rows {
        let Some(said) = with_subtasks(&subtasks) else { return };
        assert_eq!(said.exits(0).json()[0]["points"], points, "{subtasks}");
    }
}

#[test]
fn a_verdict_that_cannot_be_read_is_nobodys_mark() {
    let Some(project) = project() else { return };
    let rows = [
        ("no_number.py", "no number for it"),
        ("comma.py --convention cms", r#"prints "0,5", and not a score"#),
        ("two_passes.py --convention kattis", "runs only one pass"),
        ("three.py", "one number for all cases"),
    ];
    for (checker, cause) in rows {
        let said = mark(&project, &format!("--checker checkers/{checker}"));
        assert!(said.exits(2).tells(cause).json()[0]["points"].is_null(), "{checker}");
    }
}

#[test]
fn three_points_are_a_score_and_not_the_checkers_failure() {
    let Some(project) = project() else { return };
    project.set_keys("mine", "full-score = 10");
    let said = mark(&project, "--checker checkers/three.py --convention testlib --part-points");
    assert_eq!(said.exits(0).json()[0]["points"], 82.5);
    // By default, the lowest score decides.
    let said = mark(&project, "--checker checkers/three.py --convention testlib");
    assert_eq!(said.exits(0).json()[0]["points"], 30);
}

#[test]
fn a_checker_that_takes_its_files_in_the_other_order_is_not_believed() {
    let Some(project) = project() else { return };
    let line = "test mine --cases split --checker checkers/swapped.py --command split.py";
    assert!(!project.cp_at_the_top(line).exits(2).tells("CMS's order").stdout.contains("AC"));
}
