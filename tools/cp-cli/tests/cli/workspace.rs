//! `cargo test` and `cargo cp` in a copy of the whole workspace, with a user's tasks added.

use crate::support::{AMPLE, Project, Said};

#[test]
fn old_and_new_tasks_are_tested_and_a_broken_one_troubles_no_other() {
    let project = Project::with_tools(&["mancala"]);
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

    // And this is format 2.
    project.copy("tools/cp-cli/tests/format-2", "");
    let said = cargo_test(&["-p", "old-split", "-p", "old-guess"]);
    said.exits(0).prints("samples::old-split::1 ... ok").prints("samples::old-guess::1 ... ok");
    project.cp(&["test", "old-split", "old-guess", AMPLE]).exits(0).prints("2 of 2 cases accepted");
    project.cp(&["stress", "old-split", "--runs=5", AMPLE]).exits(0).prints("5 corners");
    project.cp(&["bundle", "old-split"]).exits(0).tells("passes 1 sample");

    project.add_task("broken", "fn main() { nonsense() }");
    project.write("tests/references/broken.rs", "nonsense");
    project.add_task("mine", "fn main() { cp_io::print(\"Yes\") }");
    project.add_sample("mine", "7 8\n", "YES\n");
    let said = cargo_test(&["-p", "mine"]);
    said.exits(1).prints("samples::mine::1 ... FAILED").prints("input:\n    7 8\n");
    said.prints("expected:\n    YES\n").prints("actual:\n    Yes\n");
    project.set_keys("mine", "compare = \"words\"");
    cargo_test(&["-p", "mine"]).exits(0).prints("1 passed");

    project.write("tests/cases/mine/other.in", "");
    project.write("tests/cases/mine/other.out", "No");
    project.write("tests/cases/mine/slow/long.in", "");
    let said = cargo_test(&["-p", "mine"]);
    said.exits(1).prints("cases::mine::other ... FAILED").prints("1 passed; 1 failed");
    if cfg!(target_os = "linux") {
        let hog = "fn main() { for _ in 0..2000 { std::mem::forget(vec![1_u8; 1 << 20]) } }";
        project.write("crates/mine/src/main.rs", hog);
        project.edit("crates/mine/Cargo.toml", "= 256", "= 16");
        cargo_test(&["-p", "mine"]).exits(1).prints("stopped at 64 MB");
    }

    assert!(!cargo_test(&["-p", "mancala"]).exits(0).stdout.contains("running 0"));
    project.write("samples/mancala/2.out", "wrong");
    cargo_test(&["-p", "mancala", "samples"]).exits(1).prints("1 passed; 1 failed");
    project.edit("crates/mancala/src/board.rs", "self.holes[last] == 1", "false");
    cargo_test(&["-p", "mancala"]).exits(1).prints("capture-after-a-lap ... FAILED");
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
    project.cp(&["show", "uz-t"]).prints("**Our reading:** `0^0` is 1");
    project.cp(&["show", "uz-p"]).prints("1000 ms, 16 MB").prints("robocontest.uz/tasks/0018");
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error() {
    let full = std::fs::File::options().write(true).open("/dev/full").unwrap();
    Said::by(Project::ours().command(&["list"]).stdout(full)).exits(2).tells("cannot print");
}

#[test]
#[allow(deprecated)]
fn the_workspace_keeps_its_released_shape_in_cp_judge() {
    let workspace = cp_judge::Workspace::around(&Project::ours().root).unwrap();
    assert!(workspace.binary("mancala").unwrap().src_path.ends_with("src/main.rs"));
    assert!(workspace.packages.len() > workspace.task_names().len());
    let built = workspace.build(&["uz-l-paper"], cp_judge::Profile::Debug).unwrap();
    assert_eq!(built.program("uz-l-paper").unwrap().output(b"2 3").unwrap(), b"5\n");

    let cp_judge::Workspace { root, target_dir, mut packages } = workspace;
    packages.retain(|package| package.name.as_str() == "mancala");
    let literal = cp_judge::Workspace { root, target_dir, packages };
    assert_eq!(cp_judge::Workspace::task_names(&literal), ["mancala"]);
    assert_eq!(cp_judge::Workspace::resolve(&literal, "man").unwrap(), "mancala");
    assert_eq!(cp_judge::Workspace::task(&literal, "man").unwrap().title, "Mancala");
    assert_eq!(literal.members.len(), 1);
}
