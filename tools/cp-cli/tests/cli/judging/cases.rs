//! What `cargo cp test` finds to judge: cases, binaries, source files and the task's settings.

use crate::support::{AMPLE, Project, has};

#[test]
fn no_case_is_skipped_in_silence() {
    let project = Project::ours();
    for name in [
        "1.in",
        "2.IN",
        "2.OUT",
        "deep/er/3.in",
        "deep/er/3.ans",
        "4.in.txt",
        "5.out",
        "6.in",
        "6.out",
    ] {
        project.write(project.temp_path(name), "same\u{A0}word\n");
    }
    project.write(project.temp_path("6.ans"), "other");
    project.write(project.temp_path("mancala/1.in"), "another task's");
    std::os::unix::fs::symlink("nowhere", project.temp_path("7.in")).unwrap();
    let test = || {
        project.cp(&[
            "test",
            "uz-m",
            "--command=echo same word",
            "--cases",
            &project.temp_path(""),
            AMPLE,
        ])
    };
    let said = test();
    assert_eq!(said.exits(2).tells("nothing pairs with").stdout, "");
    for name in ["4.in.txt", "5.out", "6.ans", "7.in"] {
        said.tells(name);
        std::fs::remove_file(project.temp_path(name)).unwrap();
    }
    test().exits(2).prints("3 of 3 cases accepted; 1 case not judged").tells("1.in has no .out");
}

#[test]
fn a_kattis_package_is_judged_on_its_cases_alone() {
    let project = Project::with_echo_task();
    let files = [
        ("sample/2.in", "5"),
        ("sample/2.ans", "5"),
        ("sample/2.in.download", "5"),
        ("sample/2.ans.download", "for contestants"),
        ("sample/3.in.statement", "5"),
        ("sample/3.ans.statement", "for the statement"),
        ("g2", "a generator's input"),
        ("killer2", "another generator's input"),
    ];
    for (name, text) in files {
        project.write(format!("data/{name}"), text);
    }
    project.test_echo("cat", &["--cases=../data"]).exits(0).prints("1 of 1 case");
}

#[test]
fn an_editors_lock_file_among_the_samples_is_ignored() {
    let project = Project::scratch();
    project.add_task("five", "fn main() { println!(\"5\") }");
    project.add_sample("five", "", "5");
    let lock_file = project.root.join("samples/five/.#1.in");
    std::os::unix::fs::symlink("user@computer.1234", lock_file).unwrap();
    project.cp(&["test", "five", AMPLE]).exits(0).prints("1 of 1 case");
    project.cp(&["bundle", "five"]).exits(0);
}

#[test]
fn many_failures_are_summed_up_and_invisible_ones_shown() {
    let project = Project::ours();
    for number in 0..300 {
        project.write(project.temp_path(&format!("{number}.in")), "a");
        project.write(project.temp_path(&format!("{number}.out")), "ab");
    }
    let said = project.cp(&[
        "test",
        "uz-m",
        r"--command=printf 'a\342\200\213b'",
        "--cases",
        &project.temp_path(""),
        AMPLE,
    ]);
    said.exits(1)
        .prints("290 more failures: 290 WA")
        .prints(r"actual:   a\u{200b}b")
        .prints("U+200B");
    assert!(said.stdout.lines().count() < 30);
}

#[test]
fn the_binary_is_the_one_that_cargo_runs() {
    let project = Project::scratch();
    project.add_task("one", "fn main() { nonsense() }");
    project.write("crates/one/src/bin/brute.rs", "fn main() { println!(\"brute\") }");
    project.add_sample("one", "", "brute");
    project.cp(&["test", "one", AMPLE]).exits(1).tells("cannot find function `nonsense`");
    project.edit("crates/one/Cargo.toml", "default-run = \"one\"", "default-run = \"brute\"");
    project.cp(&["test", "one", AMPLE]).exits(0);
    project.cp(&["bundle", "one"]).exits(0).prints("brute");

    project.add_task("brute", "fn main() { println!(\"other\") }");
    project.add_sample("brute", "", "other");
    project.cp(&["test", AMPLE]).exits(1).tells("both have a binary brute");
    for task in ["brute", "one", "brute"] {
        project.cp(&["test", task, AMPLE]).exits(0);
    }
}

#[test]
fn a_key_that_makes_no_sense_stops_that_tasks_verdicts_alone() {
    let test = |keys: &str| {
        let project = Project::with_echo_task();
        project.add_task("task", "fn main() {}");
        project.add_sample("task", "", "1.5");
        project.set_keys("task", keys);
        project.test_echo("cat", &[]).exits(0);
        project.cp(&["show", "task"]).exits(0);
        project.cp(&["test", "task", "--command=echo 1.51", AMPLE])
    };
    for (key, value) in
        [("tolerence", "1e-6"), ("tolerance", "1e6"), ("tolerance", "nan"), ("compare", "1")]
    {
        assert!(!test(&format!("{key} = {value}")).exits(2).tells(key).stdout.contains("WA"));
    }
    assert_eq!(test("tolerance = \"0.1\"\nauthor = \"me\"").exits(0).stderr, "");
}

#[test]
#[ignore = "it starts every compiler several times"]
fn a_source_file_is_compiled_outside_the_limits_and_leaves_nothing() {
    let sources = [
        ("rustc", "my sum.rs", "fn main() { println!(\"V\") }"),
        ("gcc", "a.c", "#include <stdio.h>\nint main() { puts(\"V\"); }"),
        ("g++", "a.cpp", "#include <iostream>\nint main() { std::cout << 'V'; }"),
        ("python3", "a.py", "print('V')"),
        ("node", "a.js", "console.log('V')"),
        (
            "javac",
            "a.java",
            "public class Main { public static void main(String[] a) { System.out.println('V'); } }",
        ),
    ];
    for (_, name, source) in sources.into_iter().filter(|entry| has(entry.0)) {
        let project = Project::ours();
        let path = project.temp_path(name);
        let test = || project.cp(&["test", "uz-m", "--command", &path, AMPLE]);
        project.write(&path, source);
        test().exits(0);
        project.write(&path, "int nonsense(");
        test().exits(1).tells("does not compile").tells("nonsense");
        assert_eq!(std::fs::read_dir(&project.temp).unwrap().count(), 1);
    }
    Project::ours().cp(&["test", "solution.py"]).exits(2).tells("--command solution.py");
}

#[test]
fn a_missing_compiler_is_named() {
    let project = Project::ours();
    project.write(project.temp_path("a.java"), "");
    let mut command = project.command(&["test", "uz-m", "--command", &project.temp_path("a.java")]);
    crate::support::Said::by(command.env("PATH", "")).exits(2).tells("cannot run javac");
}

#[test]
fn debug_checks_overflow_and_shows_stderr() {
    let project = Project::scratch();
    let main = "fn main() { cp_io::input! { n: u8 } eprintln!(\"got {n}\"); cp_io::print(n + 1) }";
    project.add_task("wraps", main);
    project.add_sample("wraps", "255", "0");
    assert!(!project.cp(&["test", AMPLE]).exits(0).stdout.contains("got"));
    project.cp(&["test", "--debug", AMPLE]).exits(1).prints("overflow");
    project.add_sample("wraps", "1", "2");
    project.cp(&["test", "--debug", AMPLE]).exits(0).prints("got 1");
}
