//! What a contestant uses in a round: `run`, the task `.`, and helpers among the task's own
//! binaries.

use crate::support::{AMPLE, Project, Said, eventually};
use std::fs::{self, File};
use std::io::Write;
use std::process::Stdio;

const DOUBLES: &str = "fn main() { cp_io::input! { n: u8 } cp_io::print(n * 2) }";

#[test]
fn run_needs_no_answer_and_keeps_its_figures_off_stdout() {
    let project = Project::scratch();
    project.add_task("double", DOUBLES);
    project.write("crates/a", "4");
    project.write("crates/b", "130");
    let said = project.cp(&["run", "double", "a", "b"]);
    assert_eq!(said.exits(0).tells("a: ").tells(" ms, ").tells(" MB").stdout, "8\n4\n");
    project.cp(&["run", "double", "b", "--debug"]).exits(1).tells("overflow");
    assert_eq!(project.cp(&["run", "double", "absent", "a"]).exits(2).stdout, "8\n");
    assert_eq!(project.feed(&mut project.command(&["run", "double"]), "7"), "14\n");
    // The task's limit is 256 MB, and a shell's usual stack is 8.
    let stack = project.cp(&["run", "double", "a", "--command", "ulimit -s"]).stdout;
    assert!(stack.trim().parse().map_or(stack == "unlimited\n", |kib: u64| kib > 8192), "{stack}");
}

#[test]
fn run_answers_at_a_terminal_before_the_input_ends() {
    use rustix::pty;
    let mut keyboard =
        File::from(pty::openpt(pty::OpenptFlags::RDWR | pty::OpenptFlags::NOCTTY).unwrap());
    pty::grantpt(&keyboard).and_then(|()| pty::unlockpt(&keyboard)).unwrap();
    let terminal =
        File::open(pty::ptsname(&keyboard, Vec::new()).unwrap().to_str().unwrap()).unwrap();
    keyboard.write_all(b"3 4\n").unwrap();
    let said = Said::by(Project::ours().command(&["run", "uz-l"]).stdin(terminal));
    assert_eq!(said.exits(0).stdout, "11\n");
}

#[test]
fn the_table_and_the_folder_make_stress_one_word() {
    let project = Project::scratch();
    project.add_task("double", DOUBLES);
    let generator = "fn main() { cp_io::print(std::env::args().nth(1).unwrap()) }";
    project.write("crates/double/src/bin/gen.rs", generator);
    project.write("crates/double/src/bin/brute.rs", DOUBLES.replace("u8", "u64"));
    project.set_keys("double", "generator = \"src/bin/gen.rs\"\nreference = \"src/bin/brute.rs\"");
    let stress = |flags: &[&str]| {
        let mut command =
            project.command(&[&["stress", ".", "--seed=120", "--runs=20", AMPLE], flags].concat());
        Said::by(command.current_dir(project.root.join("crates/double/src")))
    };
    stress(&[]).exits(1).prints("seed 128");
    stress(&["--command=bin/brute.rs"]).exits(0);
    stress(&["--reference=src/main.rs"]).exits(0);
    project.cp(&["stress", "."]).exits(2).tells("is not a task's folder");
    project.cp(&["export", "double", "--out-dir", "../out"]).exits(0).prints("20 cases");

    project.edit("crates/double/Cargo.toml", "reference = \"src/bin/brute.rs\"", "");
    stress(&[]).exits(2).tells("needs both a generator and a reference");
    // testlib's way to say that the answer is wrong, which here is the program's own.
    let is_double =
        r#"f() { [ "$(cat "$3")" = $((2 * $(cat "$1"))) ] || exit 3; cmp "$2" "$3"; }; f"#;
    stress(&["--checker", is_double, "--command=bin/brute.rs"]).exits(0).prints("own output");
    stress(&["--checker", is_double, "--save", &project.temp_path("found")]).exits(1).prints("WA");
    assert_eq!(project.entries(&project.temp_path("found")), ["double-1.in"]);
}

#[test]
fn stress_keeps_judging_the_program_that_it_began_with() {
    let project = Project::with_echo_task();
    project.write("crates/echo/src/main.rs", "fn main() { println!(\"1\") }");
    project.add_sample("echo", "5", "1");
    let stress = |flags: &[&str]| {
        project.cp(&[&["stress", "echo", "--reference=echo 1", "--runs=3", AMPLE], flags].concat())
    };
    stress(&["--generator", "rm -f ../target/release/echo; echo"]).exits(0);
    // A script runs where it is, so what it writes beside itself stays.
    project.write_script("crates/script", "#!/bin/sh\ncd \"$(dirname \"$0\")\"; tee log < ../far");
    project.write("far", "1");
    stress(&["--generator=echo", "--command=./script"]).exits(0);
    assert_eq!(project.read("crates/log"), "1");
}

#[test]
fn ctrl_c_and_a_full_disk_leave_nothing_half_written() {
    let project = Project::with_echo_task();
    let (started, out, temp) =
        (project.temp_path("started"), project.temp_path("out/deep"), project.temp_path("temp"));
    fs::create_dir(&temp).unwrap();
    project.set_keys(
        "echo",
        &format!("generator = \"echo\"\nreference = \"touch {started}; sleep 600\""),
    );
    let mut command = project.command(&["export", "echo", "--out-dir", &out]);
    let mut export = command.env("TMPDIR", &temp).stderr(Stdio::null()).spawn().unwrap();
    assert!(eventually(|| fs::exists(&started).unwrap()));
    rustix::process::kill_process(
        rustix::process::Pid::from_child(&export),
        rustix::process::Signal::INT,
    )
    .unwrap();
    assert_eq!(export.wait().unwrap().code(), None);
    assert!(project.entries(&temp).is_empty() && !fs::exists(project.temp_path("out")).unwrap());

    // A limit on the size of files stands in for the full disk.
    project.edit("crates/echo/Cargo.toml", &format!("touch {started}; sleep 600"), "seq 99999");
    fs::remove_dir_all(project.root.join("samples/echo")).unwrap();
    let saving = ["stress", "echo", "--command=true", "--runs=1", "--save", &out, AMPLE];
    for args in [&["export", "echo", "--out-dir", &out][..], &saving] {
        let mut limited = std::process::Command::new("sh");
        limited
            .args(["-c", "ulimit -f 200; exec \"$@\"", "sh"])
            .arg(&*crate::support::CLI)
            .args(args);
        Said::by(limited.current_dir(&project.root)).exits(2).tells("cannot write");
        assert!(!fs::exists(project.temp_path("out")).unwrap());
    }
}

#[test]
fn in_a_tasks_folder_test_takes_that_task_and_says_whose_program_it_judges() {
    let project = Project::with_echo_task();
    project.add_task("other", "fn main() {}");
    project.add_sample("other", "", "");
    let test = |args: &[&str]| {
        Said::by(
            project.command(args).arg(AMPLE).current_dir(project.root.join("crates/other/src")),
        )
    };
    test(&["test"]).exits(0).prints("judging crates/other/src/main.rs").prints("1 of 1 case");
    test(&["test", "--command=cat"]).exits(0).prints("judging cat");
    test(&["stress", "--command=cat", "--reference=cat", "--generator=echo", "--runs=2"])
        .exits(0)
        .prints("other  AC");
    project.cp(&["test", AMPLE]).exits(1).prints("1 of 2 cases");
}

#[test]
fn run_holds_a_dialogue_and_times_on_a_line_of_its_own() {
    let project = Project::with_echo_task();
    let run = |command| project.cp(&["run", "echo", "../samples/echo/1.in", "--command", command]);
    assert!(run("printf 5").exits(0).stderr.starts_with("\n../samples/echo/1.in: "));
    project.set_keys("echo", r#"interactor = "f() { cat $1; read reply; [ $reply = 5 ]; }; f""#);
    run("head -n 1").exits(0).prints("interactor: 5\nsolution:   5").tells(": AC");
    run("read n; echo 6").exits(1).tells(": WA");
}
