//! `cargo test` and `cargo cp` in a copy of the whole workspace, with a user's tasks added.

use crate::support::{AMPLE, CLI, Project, Said};

fn cargo_test(project: &Project, args: &[&str]) -> Said {
    let mut cargo = cp_workspace::cargo::cargo(&project.root);
    cargo.env("CARGO_TARGET_DIR", project.root.join("target")).env("CP_UNDER_TEST", &*CLI);
    Said::by(cargo.arg("test").args(args))
}

/// The workspace also has a task that does not compile, which must not affect the others.
fn workspace_with(tasks: &[&str]) -> Project {
    let project = Project::with_tools(tasks);
    project.add_task("broken", "fn main() { nonsense() }");
    project
}

#[track_caller]
fn start_from_template(project: &Project, template: &str, task: &str) {
    let settings = format!("[workspace.metadata.cp]\ntemplate = {template:?}");
    project.write("Cargo.toml", project.read("Cargo.toml") + &settings);
    assert_eq!(project.cp(&["new", task]).exits(0).stderr, "");
}

#[test]
fn a_task_in_format_1_is_built_and_judged() {
    let project = workspace_with(&[]);
    project.copy("tools/cp-cli/tests/format-1", "");
    let said = cargo_test(&project, &["-p", "cp-tests", "--test", "other_samples", "old-sum"]);
    said.exits(0).prints("test samples::old-sum::1 ... ok");
    project.cp(&["test", "old-sum", AMPLE]).exits(0).prints("1 of 1 case accepted");
    project.cp(&["stress", "old-sum", "--runs=5", AMPLE]).exits(0).prints("1 largest input");
    project.cp(&["bundle", "old-sum"]).exits(0).tells("passes 1 sample");
}

#[test]
fn tasks_in_format_2_are_built_and_judged() {
    let project = workspace_with(&[]);
    project.copy("tools/cp-cli/tests/format-2", "");
    let said = cargo_test(&project, &["-p", "old-split", "-p", "old-guess"]);
    said.exits(0).prints("samples::old-split::1 ... ok").prints("samples::old-guess::1 ... ok");
    project.cp(&["test", "old-split", "old-guess", AMPLE]).exits(0).prints("2 of 2 cases accepted");
    project.cp(&["stress", "old-split", "--runs=5", AMPLE]).exits(0).prints("5 corner cases");
    project.cp(&["bundle", "old-split"]).exits(0).tells("passes 1 sample");
}

#[test]
fn a_task_and_a_template_in_format_3_are_built_and_judged() {
    let project = workspace_with(&[]);
    project.copy("tools/cp-cli/tests/format-3", "");
    let said = cargo_test(&project, &["-p", "old-double"]);
    said.exits(0).prints("samples::old-double::1 ... ok").prints("3 passed");
    project.cp(&["test", "old-double", "--command=src/bin/files.rs", AMPLE]).exits(0);
    project.cp(&["stress", "old-double", "--runs=5", AMPLE]).exits(0).prints("5 distinct");
    project.cp(&["bundle", "old-double"]).exits(0).tells("passes 1 sample");

    start_from_template(&project, "template", "from-template");
    project.add_sample("from-template", "", "YES");
    project.cp(&["test", "from-template", AMPLE]).exits(0);
}

#[test]
fn a_task_and_a_template_in_format_4_are_built_and_judged() {
    let project = workspace_with(&[]);
    project.copy("tools/cp-cli/tests/format-4", "");
    cargo_test(&project, &["-p", "old-triple"]).exits(0).prints("5 passed");
    project.cp(&["test", "old-triple", "--cases=../tests/cases", AMPLE]).exits(0).prints("4 of 4");
    project.cp(&["stress", "old-triple", "--runs=5", AMPLE]).exits(0).prints("1 largest input");
    project.cp(&["bundle", "old-triple"]).exits(0).tells("passes 1 sample");

    start_from_template(&project, "template-4", "with-limits");
    project.cp(&["show", "with-limits"]).prints("Limits: 2500 ms, 64 MB");
}

#[test]
fn a_task_in_format_5_is_built_judged_and_graded() {
    let project = workspace_with(&[]);
    project.copy("tools/cp-cli/tests/format-5", "");
    project.write("Cargo.toml", project.read("Cargo.toml") + &project.read("settings.toml"));
    cargo_test(&project, &["-p", "old-square"]).exits(0).prints("3 passed");
    project.cp(&["stress", "old-square", "--runs=5", AMPLE]).exits(0).prints("1 largest input");
    project.cp(&["bundle", "old-square"]).exits(0).tells("passes 1 sample");
    project.cp(&["hint", "old-square", "2"]).exits(0).prints("64 bits");
    for cases in [&[][..], &["--cases=../tests/cases"]] {
        let said =
            project
                .cp(&[&["grade", "../class", "--tasks=old-square", "--json", AMPLE], cases]
                    .concat());
        assert_eq!(said.exits(0).json()[0]["total"], 51);
    }
}

#[test]
fn the_manuals_reference_works() {
    let project = workspace_with(&[]);
    let manual = Project::ours().read("docs/references.md");
    project
        .add_task("two-sum", "fn main() { cp_io::input! { a: u32, b: u32 } cp_io::print(a + b) }");
    project.write(
        "tests/references/two_sum.rs",
        manual.split("```rust\n").nth(1).unwrap().split("```").next().unwrap(),
    );
    project.cp(&["stress", "two-sum", "--runs=5", AMPLE]).exits(0).prints("1 largest input");
}

#[test]
fn a_failed_sample_shows_both_answers() {
    let project = workspace_with(&[]);
    project.add_task("mine", "fn main() { cp_io::print(\"Yes\") }");
    project.add_sample("mine", "7 8\n", "YES\n");
    project.write("tests/references/mine.rs", "nonsense");
    let said = cargo_test(&project, &["-p", "mine"]);
    said.exits(1).prints("samples::mine::1 ... FAILED").prints("input:\n    7 8\n");
    said.prints("expected:\n    YES\n").prints("actual:\n    Yes\n");
    project.set_keys("mine", "compare = \"words\"");
    cargo_test(&project, &["-p", "mine"]).exits(0).prints("1 passed");
}

#[test]
fn stored_cases_are_run_unless_they_are_slow() {
    let project = workspace_with(&[]);
    project.add_task("stored", "fn main() {}");
    project.add_sample("stored", "", "");
    project.write("tests/cases/stored/other.in", "");
    project.write("tests/cases/stored/other.out", "No");
    project.write("tests/cases/stored/slow/long.in", "");
    let said = cargo_test(&project, &["-p", "stored"]);
    said.exits(1).prints("cases::stored::other ... FAILED").prints("1 passed; 1 failed");
}

#[test]
#[cfg(target_os = "linux")]
fn a_runaway_program_is_stopped() {
    let project = workspace_with(&[]);
    project.add_task(
        "hog",
        "fn main() { for _ in 0..2000 { std::mem::forget(vec![1_u8; 1 << 20]) } }",
    );
    project.add_sample("hog", "", "");
    project.edit("crates/hog/Cargo.toml", "= 256", "= 16");
    cargo_test(&project, &["-p", "hog"]).exits(1).prints("stopped at 64 MB");
    project.write("crates/hog/src/main.rs", "fn main() { loop { println!(\"{:9999}\", 1) } }");
    cargo_test(&project, &["-p", "hog"]).exits(1).prints("printed too much");
}

#[test]
fn a_slip_in_one_of_our_tasks_is_caught() {
    let project = workspace_with(&["mancala"]);
    assert!(!cargo_test(&project, &["-p", "mancala"]).exits(0).stdout.contains("running 0"));
    project.write("samples/mancala/2.out", "wrong");
    cargo_test(&project, &["-p", "mancala", "samples"]).exits(1).prints("1 passed; 1 failed");
    project.edit("crates/mancala/src/board.rs", "self.holes[last] == 1", "false");
    cargo_test(&project, &["-p", "mancala"]).exits(1).prints("capture-after-a-lap ... FAILED");
}

#[test]
fn show_gives_every_statement_and_no_idea() {
    let project = Project::ours();
    for task in cp_workspace::Workspace::around(&project.root).unwrap().task_names() {
        let said = project.cp(&["show", task]);
        if task.starts_with("uz-") || ["mancala", "ball-cancelling"].contains(&task) {
            said.exits(0).prints("**Input:**").prints("**Output:**").prints("Sample 1, output:");
            assert!(!said.stdout.contains("Idea") && !said.stdout.contains("O("), "{task}");
        }
    }
    for query in ["L", "l", "uz-l-paper/", "../samples/uz-l-paper"] {
        project.cp(&["show", query]).exits(0).prints("# L. Paper");
    }
    for (query, title) in
        [("m", "# M. Roman"), ("M", "# M. Roman"), ("b", "# B. "), ("ma", "# Mancala")]
    {
        project.cp(&["show", query]).exits(0).prints(title);
    }
    project.cp(&["show", "uz-t"]).prints("**Our reading:** `0^0` is 1");
    project.cp(&["show", "uz-p"]).prints("1000 ms, 16 MB").prints("robocontest.uz/tasks/0018");
}

/// The other tests start the tool directly, or through a launcher that is quick to build.
#[test]
#[cfg(target_os = "linux")]
#[ignore = "it builds the tool again, in the profile that the alias names"]
fn the_real_alias_builds_and_runs_the_tool() {
    let mut cargo = cp_workspace::cargo::cargo(&Project::ours().root.join("crates/mancala"));
    Said::by(cargo.args(["cp", "bundle"])).exits(0).prints("fn main()").tells("compiles alone");
}

#[test]
#[cfg(unix)]
fn a_command_that_only_fails_is_not_taken_for_a_compiler() {
    use crate::support::works;

    assert!(works("rustc") && !works("false") && !works("no-such-compiler"));
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error() {
    let full = std::fs::File::options().write(true).open("/dev/full").unwrap();
    Said::by(Project::ours().command(&["list"]).stdout(full)).exits(2).tells("cannot print");
}
