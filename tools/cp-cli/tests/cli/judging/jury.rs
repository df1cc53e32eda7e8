//! Checkers and interactors, in `test` and in `stress`.

use crate::support::{AMPLE, Project, Said, has};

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
    let manual = Project::ours().read("docs/checkers.md");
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
    let stress = ["stress", "task", "--seed=5", "--runs=9", "--generator=echo"];
    let solve = |rule: &str| project.cp(&[&stress[..], &["--command", rule, AMPLE]].concat());
    solve("read n; echo 1 $((n - 1))").exits(0);
    solve("read n; echo 1 $((n % 10 - 1))").exits(1).prints("seed 10");
}

#[test]
fn a_checker_that_gives_no_verdict_is_an_error() {
    let project = task("", "1");
    let check = |checker: &str| test(&project, "echo 1", &["--checker", checker, AMPLE]);
    for code in [1, 2, 4, 8, 101] {
        let checker = format!("cmp -s $2 $3 && exit; echo nope >&2; exit {code}; :");
        test(&project, "echo 2", &["--checker", &checker, AMPLE]).exits(1).prints("nope");
    }
    let crash = "echo 'Traceback (most recent call last):' >&2; exit 1; :";
    for checker in
        ["exit 3; :", "kill -SEGV $$; :", "./absent", "absent.cpp", "sh absent.sh", crash, "if; :"]
    {
        let said = check(checker);
        assert!(!said.exits(2).tells("the checker failed").stdout.contains("WA"), "{checker}");
    }
    project.write_script(
        "crates/task/judge",
        "#!/bin/sh\necho beside the manifest $(cat $2) >&2; exit 1",
    );
    project.set_keys("task", "checker = \"judge\"");
    test(&project, "echo no", &[AMPLE]).exits(1).prints("beside the manifest");
}

#[test]
#[ignore = "it waits for a helper's limit of 10 s"]
fn a_checker_or_an_interactor_that_hangs_is_an_error() {
    let project = task("", "1");
    test(&project, "echo 1", &["--checker=while :; do :; done; :", AMPLE]).exits(2).tells("hangs");
    let said = test(&project, "cat", &["--interactor=sleep 600; :", "--time-limit=100"]);
    said.exits(2).tells("interactor");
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
    let project = task("", "right");
    for interactor in ["exit 3; :", "if; :", "echo '    at main' >&2; exit 1; :", "./absent"] {
        test(&project, "cat", &["--interactor", interactor, "--time-limit=100"])
            .exits(2)
            .tells("interactor");
    }
    // Its log is the checker's output file.
    let logging = ["--interactor", "f() { read word; echo $word > \"$2\"; }; f", AMPLE];
    let flags = [&logging[..], &["--checker", "f() { grep -q right \"$2\"; }; f"]].concat();
    test(&project, "echo right", &flags).exits(0);
    test(&project, "echo wrong", &flags).exits(1);
    test(&project, "echo wrong", &logging).exits(2).tells("no checker reads it");
    test(&project, "echo wrong", &[&logging[..], &["--convention=testlib"]].concat()).exits(0);

    let same_as_answer =
        ["--checker", "f() { cmp \"$2\" \"$3\"; }; f", "--generator=echo", "--runs=3"];
    let said =
        project
            .cp(&[&["stress", "task", "--command=echo right"], &logging[..], &same_as_answer]
                .concat());
    assert_eq!(said.exits(0).prints("own output").stderr.matches("it is the best").count(), 1);
}

#[test]
fn each_convention_has_its_arguments_and_its_verdict() {
    let project = task("1\n", "5\n");
    let check = |output: &str, convention: &str, body: &str| {
        let checker = format!("f() {{ {body}; }}; f");
        test(&project, output, &["--checker", &checker, "--convention", convention, AMPLE])
    };
    let cms = r#"grep -q 5 "$2" || exit 9; grep -q 5 "$3" && echo 1.0 || echo 0.25"#;
    check("echo 5", "cms", cms).exits(0);
    check("echo 6", "cms", cms).exits(1).prints("score 0.25 of 1");
    let kattis = r#"cmp -s - "$2" && exit 42; echo not five > "$3judgemessage.txt"; exit 43"#;
    check("echo 5", "kattis", kattis).exits(0);
    check("echo 6", "kattis", kattis).exits(1).prints("not five");
    check("echo 6", "testlib", "echo partially correct '(0)' >&2").exits(1).prints("partially");

    for (convention, body, fault) in [
        ("testlib", "echo 0", "prints a score below 1"),
        ("testlib", kattis, "accepted nothing"),
        ("cms", "true", "not a score from 0 to 1"),
        ("kattis", "true", "accepted nothing"),
    ] {
        let said = check("echo 6", convention, body);
        assert!(!said.exits(2).tells(fault).stderr.contains("--convention"), "it is named already");
    }
    check("echo 6", "testlib", "true").exits(0);
    test(&project, "echo 6", &["--checker=true", AMPLE]).exits(2).tells("accepts a line of junk");

    project.set_keys("task", "convention = \"kattis\"");
    let interactor = format!("f() {{ {kattis}; }}; f");
    test(&project, "echo 5", &["--interactor", &interactor, AMPLE]).exits(0);
    test(&project, "echo 6", &["--interactor", &interactor, AMPLE]).exits(1).prints("not five");
}

#[test]
fn helpers_in_other_languages_give_the_right_verdict() {
    let project = task("5\n", "5\n");
    project.copy("tools/cp-cli/tests/programs/others", "crates");
    let check = |checker| test(&project, "echo banana", &["--checker", checker, AMPLE]);
    if has("python3") {
        check("score.py").exits(2).tells("--convention");
    }
    if has("javac") {
        check("asserts.java").exits(1).prints("WA");
    }
    if has("node") {
        check("node broken.js").exits(2).tells("misspelt is not defined");
    }
}

#[test]
fn a_solution_that_dies_after_a_bad_query_is_wrong_every_time() {
    let project = task("", "");
    // It is slow to start, and rejects a bad query or a missing one.
    let interactor =
        "sleep 0.2; read a && [ $a = good ] && read b && exit 0; echo -1; echo no >&2; exit 1; :";
    let talk = |solution| test(&project, solution, &["--interactor", interactor, AMPLE]);
    for _ in 0..5 {
        talk("echo bad; exit 9").exits(1).prints("WA ").prints("the jury says:\n    no");
        talk("echo bad; read reply; kill -ABRT $$").exits(1).prints("WA ");
    }
    talk("echo good; exit 9").exits(1).prints("RE ");
    let flags = ["--interactor", interactor, "--debug", AMPLE];
    test(&project, "echo good; echo done", &flags).exits(0).prints("solution:   done");
}

#[test]
fn a_checker_that_crashes_on_one_stored_answer_gives_no_mark() {
    if !has("python3") {
        return;
    }
    let project = task("1", "1");
    project.write("samples/task/2.in", "2");
    project.write("samples/task/2.out", "2");
    let checker = "import sys\nn, output = (int(open(path).read()) for path in sys.argv[1:3])\n\
                   sys.exit(output != n if n == 1 else outptu != n)";
    project.write("crates/check.py", checker);
    project.write_script("crates/pupil", "#!/bin/sh\ncat");
    let mark = || project.cp(&["mark", "task", "pupil", "--checker=check.py", "--json", AMPLE]);
    assert!(mark().exits(2).tells("NameError").json()[0]["points"].is_null());

    // A crash on the output alone is still a rejection.
    project.edit("crates/check.py", "outptu", "output");
    project.write_script("crates/pupil", "#!/bin/sh\nsed s/2/two/");
    assert_eq!(mark().exits(0).json()[0]["verdict"], "WA");
}
