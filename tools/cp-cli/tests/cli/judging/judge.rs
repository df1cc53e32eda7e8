//! `cargo cp test`, on programs that have fooled other local judges.

use crate::support::{AMPLE, Project, Said, eventually};
use rustix::process::{Pid, Signal, kill_process_group, test_kill_process};
use std::fs;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::Stdio;

/// Judges `command` on one case, under task E's 8 MB.
fn judge(input: &str, expected: &str, command: &str, flags: &[&str]) -> Said {
    let project = Project::ours();
    project.write(project.temp_path("only.in"), input);
    project.write(project.temp_path("only.ans"), expected);
    let dir = project.temp_path("");
    project.cp(&[&["test", "uz-e", "--cases", &dir, "--command", command], flags].concat())
}

#[track_caller]
fn assert_verdict(verdict: &str, input: &str, expected: &str, command: &str, time_limit: &str) {
    let said = judge(input, expected, command, &["--json", time_limit]);
    assert_eq!(said.json()[0]["verdict"], verdict, "{command}: {said:?}");
    said.exits((verdict != "AC").into());
}

fn is_alive(pid: &str) -> bool {
    test_kill_process(Pid::from_raw(pid.trim().parse().unwrap()).unwrap()).is_ok()
}

#[test]
fn a_small_program_is_not_charged_for_the_judges_memory() {
    let (input, expected) = ("7 ".repeat(20 << 20), format!("1{}", "\n".repeat(20 << 20)));
    assert_verdict("AC", &input, &expected, "echo 1", AMPLE);
}

#[test]
fn a_megabyte_flows_through_all_three_streams() {
    let text = "0123456789abcde\n".repeat(1 << 16);
    assert_verdict("AC", &text, &text, "head -c 1048576 /dev/zero >&2; cat", AMPLE);
}

#[test]
fn verdicts() {
    assert_verdict("AC", &"unread\n".repeat(200_000), "1", "echo 1", AMPLE);
    assert_verdict("AC", "", "\u{FEFF}1\r\n", "echo debugging >&2; echo '1 '", AMPLE);
    assert_verdict("WA", "", "1", "echo 2", AMPLE);
    assert_verdict("RE", "", "1", "echo 1; exit 3", AMPLE);
    assert_verdict("RE", "", "1", "echo 1; kill -SEGV $$", AMPLE);
    assert_verdict("OLE", "", "1", "yes", AMPLE);
    assert_verdict("TLE", "", "1", "echo 2; while :; do :; done", "--time-limit=200");
    assert_verdict("TLE", "", "1", "echo 1; exec >&- 2>&-; sleep 600", "--time-limit=200");
    assert_verdict("TLE", "", "1", "sleep 600; echo 1", "--memory-limit=8");
}

#[test]
#[cfg(target_os = "linux")]
fn work_is_charged_and_sleep_is_not() {
    let project = Project::ours();
    // It works until the kernel has counted 400 ms, however long that takes.
    let work = "fn main() { let ticks = || std::fs::read_to_string(\"/proc/self/stat\").unwrap()\
                .split(' ').skip(13).take(2).map(|n| n.parse::<u32>().unwrap()).sum::<u32>(); \
                while ticks() < 40 {} }";
    let command = format!("{}; sleep 1", project.compile(work, &[]));
    let row = judge("", "", &command, &["--json", AMPLE]).exits(0).json().remove(0);
    let [cpu, clock] = ["cpu_ms", "time_ms"].map(|key| row[key].as_f64().unwrap());
    assert!(390.0 <= cpu && cpu + 900.0 <= clock, "{row}");
    judge("", "", &command, &["--time-limit=300"]).exits(1).prints("TLE");
}

#[test]
#[cfg(target_os = "linux")]
fn memory_that_children_share_counts_once() {
    let project = Project::ours();
    let forks = "extern \"C\" { fn fork() -> i32; } fn main() { let all = vec![1_u8; 100 << 20]; \
                 let is_parent = unsafe { fork() != 0 && fork() != 0 }; \
                 std::thread::sleep(std::time::Duration::from_millis(500)); \
                 if is_parent { println!(\"{}\", std::hint::black_box(all)[0]) } }";
    judge("", "1", &project.compile(forks, &[]), &["--memory-limit=256", AMPLE]).exits(0);
}

#[test]
#[cfg(target_os = "linux")]
fn a_runaway_allocation_is_stopped_early() {
    let project = Project::ours();
    let hog = "fn main() { let mut all = Vec::new(); loop { all.push(vec![1_u8; 1 << 20]); \
               std::hint::black_box(&all); if all.len() > 4000 { return; } } }";
    let command = format!("{} | cat", project.compile(hog, &[]));
    let rows = judge("", "", &command, &["--json", AMPLE]).exits(1).json();
    assert_eq!(rows[0]["verdict"], "MLE");
    assert!((8 << 10..2 << 20).contains(&rows[0]["memory_kib"].as_u64().unwrap()), "{rows:?}");
}

#[test]
#[cfg(target_os = "linux")]
fn no_child_survives_a_time_out_or_a_normal_end() {
    let project = Project::ours();
    let pid_file = project.temp_path("pid");
    let escape = format!("setsid sleep 600 & echo $! > {pid_file}");
    let rows = [("TLE", "while :; do :; done", "--time-limit=1000"), ("AC", "echo 1", AMPLE)];
    for (verdict, rest, limit) in rows {
        assert_verdict(verdict, "", "1", &format!("{escape}; {rest}"), limit);
        assert!(!is_alive(&project.read(&pid_file)));
    }
}

#[test]
fn no_child_survives_ctrl_c() {
    let project = Project::ours();
    let pid_file = project.temp_path("pid");
    let command = format!("trap '' INT; sleep 600 & echo $! > {pid_file}; wait");
    let mut judge =
        project.command(&["test", "uz-m", "--time-limit=600000", "--command", &command]);
    let mut judge = judge.process_group(0).stdout(Stdio::null()).spawn().unwrap();
    assert!(eventually(|| fs::read_to_string(&pid_file).is_ok_and(|pid| pid.ends_with('\n'))));
    kill_process_group(Pid::from_child(&judge), Signal::INT).unwrap();
    let has_ended = eventually(|| judge.try_wait().unwrap().is_some());
    let _ = judge.kill();
    assert!(has_ended, "Ctrl-C was ignored");
    assert_eq!(judge.wait().unwrap().signal(), Some(Signal::INT.as_raw()));
    assert!(eventually(|| !is_alive(&project.read(&pid_file))));
}

#[test]
fn a_failure_fits_a_screen_and_shows_the_difference() {
    let (input, line) = ("123 456\n".repeat(9999), "7 ".repeat(9999));
    let said =
        judge(&input, &format!("same\n{line}8\n"), &format!("echo same; echo {line}9"), &[AMPLE]);
    said.exits(1).prints("    123 456\n").prints("on line 2").prints("7 7 8\n").prints("7 7 9\n");
    assert!(said.stdout.lines().count() <= 24 && said.stdout.lines().all(|line| line.len() <= 100));
    assert!(!said.stdout.contains('\u{1b}'));
}

#[test]
fn set_up_errors() {
    let project = Project::ours();
    let dir = project.temp_path("");
    project.cp(&["test", "--cases", &dir]).exits(2).tells("found no case");
    project.cp(&["test", "uz-m", "--command", "./no-such-program"]).exits(2).tells("cannot run");
    project.cp(&["test", "--command", "cat"]).exits(2);
    project.write(project.temp_path("lonely.in"), "1");
    project
        .cp(&["test", "uz-m", "--cases", &dir, "--command", "cat"])
        .exits(2)
        .tells("no .out or .ans");
}

#[test]
fn tasks_are_built_and_judged_independently() {
    let project = Project::scratch();
    project.add_task("broken", "fn main() { nonsense() }");
    project.add_task("close", "fn main() { println!(\"0.3333\") }");
    project.add_sample("broken", "", "");
    project.add_sample("close", "", "0.33333333");
    let manifest = project.read("crates/close/Cargo.toml");
    project.write(
        "crates/close/Cargo.toml",
        manifest.replace("time-limit", "tolerance = 1e-3\ntime-limit"),
    );
    for extra in [&[][..], &["--bundled"]] {
        let said = project.cp(&[&["test", "--json", AMPLE], extra].concat());
        let rows = said.exits(1).tells("does not compile").json();
        assert_eq!(rows.len(), 1);
        assert_eq!([&rows[0]["task"], &rows[0]["case"], &rows[0]["verdict"]], ["close", "1", "AC"]);
        assert!(rows[0]["time_ms"].is_number() && rows[0]["memory_kib"].is_u64());
    }
    project.write("more/close/7.in", "");
    project.write("more/close/7.out", "0.34");
    project.cp(&["test", "--cases", "../more", AMPLE]).exits(1).prints("WA  close, case 7");
}

#[test]
fn control_characters_are_escaped() {
    let project = Project::with_echo_task();
    project.add_sample("echo", "\x1B[2J\x07", "5");
    project.write("samples/echo/\x1B[2J.out", "");
    let shown = project.cp(&["show", "echo"]);
    shown.exits(0).prints(r"\u{1b}[2J\u{7}").tells(r"\u{1b}[2J.out");
    fs::remove_file(project.root.join("samples/echo/\x1B[2J.out")).unwrap();
    project.cp(&["test", "echo", "--command=cat", AMPLE]).exits(1).prints(r"actual:   \u{1b}[2J");
}

/// A seccomp filter makes one system call fail, as it does on WSL 1.
#[test]
#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
fn a_kernel_that_lacks_a_call_gets_the_portable_runner() {
    let project = Project::with_echo_task();
    let without = project.compile(include_str!("../../programs/without-syscall.rs"), &[]);
    let (memfd_create, prctl) = ("319", "157");
    for call in [memfd_create, prctl] {
        let mut command = std::process::Command::new(&without);
        command.arg(call).arg(&*crate::support::CLI).current_dir(&project.root);
        let said = Said::by(command.args(["test", "echo", "--command=cat", "--json", AMPLE]));
        assert!(said.exits(0).tells("memory is not limited").json()[0]["memory_kib"].is_null());
    }
}
