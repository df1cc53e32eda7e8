//! A task and a class's list, as the release with format 6 stored them.

use crate::support::{AMPLE, CLI, Project, Said};
use serde_json::{Value, json};

#[test]
fn a_task_and_a_list_in_format_6_are_built_judged_and_graded() {
    let project = Project::with_tools(&[]);
    project.copy("tools/cp-cli/tests/format-6", "");
    let mut cargo = cp_workspace::cargo::cargo(&project.root);
    cargo.env("CARGO_TARGET_DIR", project.root.join("target")).env("CP_UNDER_TEST", &*CLI);
    Said::by(cargo.args(["test", "-p", "old-cube"])).exits(0).prints("4 passed");
    project.cp(&["stress", "old-cube", "--runs=5", AMPLE]).exits(0).prints("1 largest input");
    project.cp(&["bundle", "old-cube"]).exits(0).tells("passes 1 sample");

    let said = project.cp(&[
        "grade",
        "../class",
        "--tasks=old-cube",
        "--pupils=../pupils.txt",
        "--json",
        AMPLE,
    ]);
    let rows = said.exits(0).json().into_iter().map(|row| json!([row["pupil"], row["total"]]));
    // With 32 bits, a program passes the first subtask, and one of the second's three cases.
    let expected = json!([
        ["Ana Horvat", 100],
        ["Ivo Kovač 17", 100],
        ["Ivo Kovač 18", 60],
        ["O‘rinov, G'ayrat", 60],
        ["Iva Ivić", 0],
        ["Iva Ivič", 0],
        ["Ivić Iva", 0],
        ["007", 0],
    ]);
    assert_eq!(Value::from_iter(rows), expected);
}
