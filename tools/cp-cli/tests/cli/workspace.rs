//! `cargo test` and `cargo cp` in a copy of the whole workspace, with a user's tasks added.

use crate::support::{AMPLE, Project, Said};

#[test]
fn old_and_new_tasks_are_tested_and_a_broken_one_troubles_no_other() {
    let project = Project::scratch();
    for path in ["Cargo.toml", ".cargo", "tests", "tools", "crates/mancala", "samples/mancala"] {
        project.copy_as_is(path);
    }
    let cargo_test = |args: &[&str]| {
        let mut cargo = cp_judge::cargo(&project.root);
        Said::by(cargo.env("CARGO_TARGET_DIR", project.root.join("target")).arg("test").args(args))
    };
    // This is what the release that defined format 1 wrote.
    project.copy("tools/cp-cli/tests/format-1", "");
    cargo_test(&["samples"]).exits(0).prints("test samples::old-sum::1 ... ok");
    project.cp(&["test", "old-sum", AMPLE]).exits(0).prints("1 of 1 case accepted");
    project.cp(&["stress", "old-sum", "--runs=5", AMPLE]).exits(0).prints("1 largest input");
    project.cp(&["bundle", "old-sum"]).exits(0).tells("passes 1 sample");

    project.add_task("broken", "fn main() { nonsense() }");
    project.write("tests/references/broken.rs", "nonsense");
    project.add_task("mine", "fn main() { cp_io::print(\"Yes\") }");
    project.add_sample("mine", "7 8\n", "YES\n");
    let said = cargo_test(&["-p", "mine"]);
    said.exits(1).prints("samples::mine::1 ... FAILED").prints("input:\n    7 8\n");
    said.prints("expected:\n    YES\n").prints("actual:\n    Yes\n");
    project.set_keys("mine", "compare = \"words\"");
    cargo_test(&["-p", "mine"]).exits(0).prints("1 passed");

    assert!(
        !cargo_test(&["-p", "mancala"]).exits(0).prints("2 passed").stdout.contains("running 0")
    );
    project.write("samples/mancala/2.out", "wrong");
    cargo_test(&["-p", "mancala"]).exits(1).prints("1 passed; 1 failed");
}

#[test]
fn show_gives_every_statement_and_no_idea() {
    let project = Project::ours();
    for task in cp_judge::Workspace::around(&project.root).unwrap().task_names() {
        let said = project.cp(&["show", task]);
        if task.starts_with("uz-") || ["mancala", "ball-cancelling"].contains(&task) {
            said.exits(0).prints("**Input:**").prints("**Output:**").prints("Sample 1, output:");
            assert!(!said.stdout.contains("Idea") && !said.stdout.contains("O("), "{task}");
        }
    }
    project.cp(&["show", "uz-p"]).prints("1000 ms, 16 MB").prints("robocontest.uz/tasks/0018");
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error() {
    let full = std::fs::File::options().write(true).open("/dev/full").unwrap();
    Said::by(Project::ours().command(&["list"]).stdout(full)).exits(2).tells("cannot print");
}
