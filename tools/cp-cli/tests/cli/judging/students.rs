//! Programs as students write them: with files, templates, runtimes and odd names.

use crate::support::{AMPLE, Project, has};

/// The task `echo`, with the programs of `programs/others` in the folder that commands run from.
fn project() -> Project {
    let project = Project::with_echo_task();
    project.copy("tools/cp-cli/tests/programs/others", "crates");
    project
}

#[test]
fn ordinary_programs_are_accepted_and_leave_nothing() {
    let project = project();
    // Python's own `token` module must not be taken from here.
    project.write("crates/token.py", "input()");
    let before = project.entries("crates");
    let programs = [
        ("g++", "local.cpp"),
        ("python3", "files.py"),
        ("python3", "table.py"),
        ("javac", "garbage.java"),
    ];
    for (_, program) in programs.into_iter().filter(|entry| has(entry.0)) {
        project.test_echo(program, &[]).exits(0);
    }
    assert_eq!(project.entries("crates"), before);
}

#[test]
fn a_lone_program_has_a_fresh_folder_with_the_tasks_files() {
    let project = project();
    let run = |script: &str| {
        project.write_script("crates/sol", &format!("#!/bin/sh\n{script}"));
        project.test_echo("./sol", &[])
    };
    run("cmp input.txt INPUT.TXT && cp INPUT.TXT output.txt").exits(0);
    run("cp input.txt OUTPUT.TXT; echo 6").exits(1).prints("WA");
    run("exec yes > output.txt").exits(1).prints("OLE");
    run("cat marker").exits(1).prints("RE");
    project.write("crates/marker", "5");
    project.test_echo("./sol with-an-argument", &[]).exits(0);
    project.test_echo("cat marker", &[]).exits(0);

    project.set_keys("echo", "input-file = \"echo.in\"\noutput-file = \"echo.out\"");
    run("cp echo.in echo.out").exits(0);
    // The input of a dialogue is a secret.
    run("ls").exits(1);
    project.test_echo("./sol", &["--interactor", "read name && exit 1; :"]).exits(0);
}

#[test]
fn online_judge_is_defined() {
    let project = project();
    let sources = [
        ("rustc", "a.rs", r#"fn main() { if cfg!(ONLINE_JUDGE) { println!("5") } }"#),
        (
            "gcc",
            "a.c",
            "#include <stdio.h>\n#ifdef ONLINE_JUDGE\nint main() { puts(\"5\"); }\n#endif",
        ),
        (
            "javac",
            "a.java",
            "package a.b; // public class Not\n  public final class Sum { public static void main(String[] a) { \
             if (System.getProperty(\"ONLINE_JUDGE\") != null) System.out.println(5); } }",
        ),
    ];
    for (_, name, source) in sources.into_iter().filter(|entry| has(entry.0)) {
        project.write(format!("crates/{name}"), source);
        project.test_echo(name, &[]).exits(0);
    }
}

#[test]
fn a_runtimes_own_memory_is_not_charged() {
    let project = project();
    if has("python3") {
        let said = project.test_echo("python3 table.py", &[]);
        assert_eq!(said.exits(0).stderr.matches("python itself takes").count(), 1);
        project.test_echo("table.py", &["--memory-limit=12"]).exits(1).prints("MLE");
        project.edit("crates/table.py", "10 <<", "20 <<");
        project.test_echo("table.py", &[]).exits(1).prints("MLE");
        let stress = [
            "stress",
            "echo",
            "--command=table.py",
            "--generator=echo",
            "--reference=cat",
            "--runs=1",
            AMPLE,
        ];
        project.cp(&stress).exits(1).prints("MLE").prints("MB, and the limit is ");
    }
    if has("javac") {
        project.test_echo("garbage.java", &["--memory-limit=96"]).exits(0);
        project.edit("crates/garbage.java", "1 << 19", "5 << 20");
        project.test_echo("garbage.java", &[]).exits(1).prints("MLE");
    }
}

#[test]
fn a_path_is_never_shell_text() {
    let project = project();
    for name in ["sol (1).py", "a$(touch ran)", "it's; touch ran"] {
        for script in
            ["#!/bin/sh\ncat", "cat"].iter().take(if name.ends_with(".py") { 1 } else { 2 })
        {
            project.write_script(&format!("crates/{name}"), script);
            project.test_echo(name, &[]).exits(0);
        }
    }
    project.write("crates/b$(touch ran)", "");
    project.test_echo("b$(touch ran)", &[]).exits(2).tells("neither executable");
    assert!(!project.entries("crates").contains(&"ran".into()));
}
