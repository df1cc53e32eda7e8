//! Checkers and interactors, in `test` and in `stress`.

use crate::support::{AMPLE, Project, Said};

/// A task whose program is given with `--command`, and that has one case.
fn task(input: &str, answer: &str) -> Project {
    let project = Project::scratch();
    project.add_task("task", "fn main() {}");
    project.add_sample("task", input, answer);
    project
}

fn test(project: &Project, command: &str, flags: &[&str]) -> Said {
    project.cp(&[&["test", "task", "--command", command], flags].concat())
}

/// The code block of the manual that starts with `first_line`.
fn from_manual(first_line: &str) -> String {
    let manual = Project::ours().read("docs/judging.md");
    manual[manual.find(first_line).unwrap()..].split("```").next().unwrap().to_owned()
}

#[test]
fn the_manuals_checker_takes_any_right_answer() {
    let project = task("10\n", "1 9\n");
    project.write("crates/task/check.rs", from_manual("// check.rs"));
    project.set_keys("task", "checker = \"check.rs\"");
    test(&project, "echo 4 6", &[AMPLE]).exits(0);
    test(&project, "echo 4 7", &[AMPLE]).exits(1).prints("WA").prints("4 + 7 is not 10");
    test(&project, "echo four", &[AMPLE]).exits(1).prints("expected two positive integers");
    let stress = ["stress", "task", "--seed=5", "--runs=9", "--generator=echo", "--reference=cat"];
    let solve = |rule: &str| project.cp(&[&stress[..], &["--command", rule, AMPLE]].concat());
    solve("read n; echo 1 $((n - 1))").exits(0);
    solve("read n; echo 1 $((n % 10 - 1))").exits(1).prints("seed 10");
}

#[test]
fn a_checker_that_gives_no_verdict_is_an_error() {
    let project = task("", "1");
    let check = |checker: &str| test(&project, "echo 1", &["--checker", checker, AMPLE]);
    for code in [1, 2, 4, 8] {
        check(&format!("echo nope >&2; exit {code}; :")).exits(1).prints("nope");
    }
    let crash = "echo 'Traceback (most recent call last):' >&2; exit 1; :";
    for checker in [
        "exit 3; :",
        "exit 7; :",
        "kill -SEGV $$; :",
        "./absent",
        "absent.cpp",
        "sh absent.sh",
        crash,
    ] {
        let said = check(checker);
        assert!(!said.exits(2).tells("the checker failed").stdout.contains("WA"), "{checker}");
    }
    project.write("crates/task/judge", "#!/bin/sh\necho beside the manifest >&2; exit 1");
    let executable = std::os::unix::fs::PermissionsExt::from_mode(0o755);
    std::fs::set_permissions(project.root.join("crates/task/judge"), executable).unwrap();
    project.set_keys("task", "checker = \"judge\"");
    test(&project, "echo 1", &[AMPLE]).exits(1).prints("beside the manifest");
    check("while :; do :; done; :").exits(2).tells("hangs");
}

#[test]
fn the_manuals_interactor_judges_a_dialogue() {
    let project = task("700\n", "");
    std::fs::remove_file(project.root.join("samples/task/1.out")).unwrap();
    project.write("crates/task/jury.rs", from_manual("// jury.rs"));
    project.write("crates/task/src/main.rs", from_manual("// main.rs"));
    project.set_keys("task", "interactor = \"jury.rs\"");
    project.cp(&["test", "task", AMPLE]).exits(0);
    project.cp(&["stress", "task", "--generator=echo", "--seed=1", "--runs=30", AMPLE]).exits(0);
    project.cp(&["bundle", "task"]).exits(0).tells("passes 1 sample");

    let rejected = test(&project, "yes 5", &[AMPLE]);
    rejected.exits(1).prints("WA").prints("10 guesses were not enough");
    test(&project, "echo 5; read reply", &[AMPLE])
        .exits(1)
        .prints("solution:   5\n    interactor: higher");
    test(&project, "read reply", &["--time-limit=100"]).exits(1).prints("TLE").prints("flush");
    test(&project, "echo 5; exit 9", &[AMPLE]).exits(1).prints("RE ");
}

#[test]
fn an_interactor_that_gives_no_verdict_is_an_error() {
    let project = task("", "");
    for interactor in ["exit 3; :", "./absent", "sleep 600; :"] {
        test(&project, "cat", &["--interactor", interactor, "--time-limit=100"])
            .exits(2)
            .tells("interactor");
    }
    // Its log is the checker's output file.
    let logging = ["--interactor", "f() { read word; echo $word > \"$2\"; }; f", AMPLE];
    let flags = [&logging[..], &["--checker", "f() { grep -q right \"$2\"; }; f"]].concat();
    test(&project, "echo right", &flags).exits(0);
    test(&project, "echo wrong", &flags).exits(1);
}
