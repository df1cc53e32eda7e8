//! A broken checker, compiler or disk is a set-up error, and nobody's verdict.

use crate::support::{AMPLE, Project, Said, eventually, has};
use std::{env, fs};

#[test]
fn a_checker_is_judged_by_what_it_does() {
    let project = Project::with_misjudged();
    project.write_script("crates/checkers/typo.sh", &project.read("crates/checkers/typo.sh"));
    let rows = [
        ("python3", "9", "checkers/scores.py", "testlib", 2, "a score below 1"),
        ("python3", "5", "checkers/scores.py", "testlib", 2, "a score below 1"),
        ("python3", "9", "checkers/scores.py", "cms", 1, "WA"),
        ("python3", "9", "checkers/says.py", "testlib", 0, "AC"),
        ("python3", "SyntaxError: no", "checkers/quotes.py", "testlib", 1, "found SyntaxError"),
        ("python3", "5", "checkers/flags.py loose", "kattis", 0, "AC"),
        ("python3", "9", "python3 checkers/flags.py loose", "kattis", 1, "WA"),
        ("rustc", "5", "checkers/typo.sh", "testlib", 2, "accepted nothing"),
        ("rustc", "9", "checkers/typo.sh", "testlib", 2, "accepted nothing"),
        ("gcc", "9", "checkers/asserts.c", "testlib", 1, "Assertion"),
        ("rustc", "9", "checkers/asserts.rs", "testlib", 1, "assertion"),
        // Its words differ from run to run, but not by the output.
        ("rustc", "9", "echo process $$ failed >&2; exit 1; :", "testlib", 2, "accepted nothing"),
        // The stored answer is only the optimum, which it rejects in other words.
        ("rustc", "9", "echo cannot use $(cat $2) >&2; exit 1; :", "testlib", 1, "cannot use 9"),
        ("rustc", "9", "echo points 3 >&2; exit 7; :", "testlib", 2, "full-score"),
    ];
    for (_, output, checker, convention, code, words) in rows.into_iter().filter(|row| has(row.0)) {
        let flags = ["--checker", checker, "--convention", convention];
        let said = project.test_echo(&format!("echo {output}"), &flags);
        assert!((said.stdout.clone() + &said.stderr).contains(words), "{checker}: {said:?}");
        said.exits(code);
    }
    project
        .test_echo("cat", &["--interactor=true", "--convention=cms"])
        .exits(2)
        .tells("cms is not supported");
}

#[test]
fn a_checker_that_works_for_one_pupil_marks_them_all() {
    let project = Project::with_echo_task();
    project.write_script("crates/a", "#!/bin/sh\necho 1");
    project.write_script("crates/b", "#!/bin/sh\necho yes");
    let checker = "--checker=grep -q yes $2; exit; :";
    let rows = project.cp(&["mark", "echo", "a", "b", checker, "--json", AMPLE]).exits(0).json();
    assert_eq!([&rows[0]["verdict"], &rows[1]["verdict"]], ["WA", "AC"]);
}

/// A command for the project, in which `gcc` is this script.
fn with_gcc(project: &Project, script: &str, args: &[&str]) -> std::process::Command {
    project.write_script(
        "bin/gcc",
        &format!("#!/bin/sh\n{script}\nPATH=${{PATH#*:}} exec gcc \"$@\""),
    );
    project.write("crates/a.c", "int main() { /* mine */ }");
    let path = format!("{}/bin:{}", project.root.display(), env::var("PATH").unwrap());
    let mut command = project.command(args);
    command.env("PATH", path);
    command
}

#[test]
fn only_a_compiler_that_works_gives_ce() {
    if !has("gcc") {
        return;
    }
    let project = Project::with_echo_task();
    let mark = |script| Said::by(&mut with_gcc(&project, script, &["mark", "echo", "a.c"]));
    mark("if grep -q mine program.c; then echo error: no >&2; exit 1; fi").exits(0).prints("CE");
    for broken in [
        "echo error: no room >&2; exit 1",
        "! grep -q mine program.c || kill $$",
        "cp /bin/false program; exit",
    ] {
        assert!(!mark(broken).exits(2).prints("not marked").stdout.contains("CE"));
    }
}

#[test]
#[ignore = "it waits for a compiler's limit of 30 s"]
fn a_file_that_takes_for_ever_to_compile_is_ce() {
    if has("gcc") {
        let project = Project::with_echo_task();
        let hangs = "! grep -q mine program.c || while :; do :; done";
        let said = Said::by(&mut with_gcc(&project, hangs, &["mark", "echo", "a.c"]));
        said.exits(0).prints("CE").prints("time limit");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_signal_leaves_no_compiler_and_no_folder() {
    use rustix::process::{Pid, Signal, kill_process};

    let project = Project::with_echo_task();
    let (temp, pid_file) = (project.temp_path("temp"), project.temp_path("pid"));
    fs::create_dir(&temp).unwrap();
    // Under `nohup`, the tool rightly goes on ignoring SIGHUP.
    let is_ignored =
        Said::by(std::process::Command::new("sh").args(["-c", "kill -HUP $$"])).code == Some(0);
    for signal in [Signal::TERM, Signal::HUP].into_iter().take(if is_ignored { 1 } else { 2 }) {
        let script = format!("echo $$ > {pid_file}; exec sleep 600");
        let mut command = with_gcc(&project, &script, &["test", "echo", "--command=a.c"]);
        let mut tool = command.env("TMPDIR", &temp).spawn().unwrap();
        assert!(eventually(|| fs::read_to_string(&pid_file).is_ok_and(|pid| pid.ends_with('\n'))));
        kill_process(Pid::from_child(&tool), signal).unwrap();
        assert_eq!(tool.wait().unwrap().code(), None);
        let program = format!("/proc/{}/exe", project.read(&pid_file).trim());
        assert!(eventually(|| fs::read_link(&program).is_err()));
        assert!(project.entries(&temp).is_empty());
        fs::remove_file(&pid_file).unwrap();
    }
}

/// A limit on the size of files stands in for a full disk: the input fits, and little else.
#[test]
fn a_full_temporary_folder_is_nobodys_mark() {
    let project = Project::with_echo_task();
    project.write_script("crates/pupil", "#!/bin/sh\nhead -c 9000 /dev/zero > notes && cat");
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", "ulimit -f 4; exec \"$0\" mark echo pupil"]).arg(&*crate::support::CLI);
    Said::by(shell.current_dir(project.root.join("crates")))
        .exits(2)
        .prints("not marked")
        .prints("filled up");
}
