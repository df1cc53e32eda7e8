//! Ctrl-Z and `fg`: time for which the judge is stopped does not count against a program.

use crate::support::{Project, eventually};
use rustix::process::{Pid, Signal, kill_process_group};
use serde_json::Value;
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};
use std::thread;
use std::time::Duration;

/// Under this limit, a program may wait for 2 s.
const LIMIT: &str = "--time-limit=500";
const PAUSE: Duration = Duration::from_secs(4);

/// Shell commands that tell the test to stop the judge, and wait until the test has done so.
const AWAIT_CTRL_Z: &str = ": > $SIGNS/started; until [ -e $SIGNS/stopped ]; do sleep 0.05; done";

/// Runs `judge`, suspends it for `pause` as a shell would, and returns its first row of JSON.
fn suspended(project: &Project, judge: &mut Command, pause: Duration) -> Value {
    judge.arg("--json").env("SIGNS", project.temp.path());
    let judge = judge.process_group(0).stdout(Stdio::piped()).stderr(Stdio::piped());
    let judge = judge.spawn().unwrap();
    let group = Pid::from_child(&judge);
    assert!(eventually(|| project.temp.path().join("started").exists()));
    kill_process_group(group, Signal::STOP).unwrap();
    project.write(project.temp_path("stopped"), "");
    thread::sleep(pause);
    project.write(project.temp_path("resumed"), "");
    kill_process_group(group, Signal::CONT).unwrap();
    let output = judge.wait_with_output().unwrap();
    serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("no verdict: {output:?}"))
}

#[test]
fn a_program_that_fills_its_pipe_is_not_timed_out() {
    let project = Project::with_echo_task();
    let program = format!("{AWAIT_CTRL_Z}; head -c 1000000 /dev/zero >&2; cat");
    let mut judge = project.command(&["test", "echo", "--command", &program, LIMIT]);
    let row = suspended(&project, &mut judge, PAUSE);
    assert_eq!(row["verdict"], "AC", "{row}");
    assert!(row["time_ms"].as_f64().unwrap() < PAUSE.as_millis() as f64, "{row}");
}

#[test]
fn a_program_that_waits_for_the_interactor_is_not_timed_out() {
    let project = Project::with_echo_task();
    let program = format!("{AWAIT_CTRL_Z}; echo ready; read n; echo $n");
    let interactor = "--interactor=read ready; echo 5; read n; [ $n = 5 ]; exit; :";
    let mut judge = project.command(&["test", "echo", "--command", &program, interactor, LIMIT]);
    assert_eq!(suspended(&project, &mut judge, PAUSE)["verdict"], "AC");
}

#[test]
#[ignore = "it waits for longer than an interactor may"]
fn an_interactor_that_outlives_the_program_is_not_said_to_hang() {
    let project = Project::with_echo_task();
    let interactor =
        format!("--interactor=cat >/dev/null; {AWAIT_CTRL_Z}; head -c 1000000 /dev/zero >&2; :");
    let mut judge = project.command(&["test", "echo", "--command=echo 5", &interactor, LIMIT]);
    assert_eq!(suspended(&project, &mut judge, Duration::from_secs(12))["verdict"], "AC");
}

#[test]
fn a_compiler_is_paused_with_the_judge() {
    let project = Project::with_echo_task();
    project.add_shell_language();
    let compiler = project.temp_path("compiler");
    let script = format!("#!/bin/sh\n{AWAIT_CTRL_Z}; sleep 2; [ -e $SIGNS/resumed ]");
    project.write_script(&compiler, &script);
    project.edit("Cargo.toml", "sh -n", &compiler);
    project.write("crates/echo.sh", "cat");
    let mut judge = project.command(&["test", "echo", "--command=echo.sh", LIMIT]);
    assert_eq!(suspended(&project, &mut judge, PAUSE)["verdict"], "AC");
}

#[test]
fn a_program_that_sleeps_on_after_fg_is_still_timed_out() {
    let project = Project::with_echo_task();
    let program = format!("{AWAIT_CTRL_Z}; sleep 600");
    let mut judge = project.command(&["test", "echo", "--command", &program, LIMIT]);
    assert_eq!(suspended(&project, &mut judge, Duration::from_secs(1))["verdict"], "TLE");
}

/// Without `memfd_create`, system call 319, the judge uses the same runner as on Windows.
#[test]
#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
fn the_portable_runner_does_not_count_the_pause() {
    let project = Project::with_echo_task();
    let without = project.compile(include_str!("../../programs/without-syscall.rs"), &[]);
    let program = format!("{AWAIT_CTRL_Z}; cat");
    let mut judge = Command::new(without);
    judge.arg("319").arg(&*crate::support::CLI).current_dir(&project.root);
    let row =
        suspended(&project, judge.args(["test", "echo", "--command", &program, LIMIT]), PAUSE);
    assert!(row["verdict"] == "AC" && row["memory_kib"].is_null(), "{row}");
}
