//! No process inherits a pipe that another thread is making, as it could on macOS.

use crate::support::{AMPLE, Project, Said, eventually, has};
use std::process::{Command, Stdio};

#[test]
fn the_judge_does_not_hang_where_making_a_pipe_takes_two_steps() {
    if !has("gcc") {
        return;
    }
    let project = Project::with_echo_task();
    let (source, library) = (project.temp_path("pipes.c"), project.temp_path("pipes.so"));
    project.write(&source, include_str!("../../programs/slow-pipes.c"));
    Said::by(Command::new("gcc").args(["-shared", "-fPIC", &source, "-o", &library])).exits(0);

    let stress = ["stress", "echo", "--runs=32", "--jobs=16", "--generator=echo", AMPLE];
    let plain = ["--reference=cat", "--command=cat"];
    let dialogue = ["--interactor=cat >/dev/null; :", "--command=echo 5"];
    for programs in [plain, dialogue] {
        let mut judge = project.command(&[&stress[..], &programs].concat());
        let mut judge = judge.env("LD_PRELOAD", &library).stdout(Stdio::null()).spawn().unwrap();
        let has_ended = eventually(|| judge.try_wait().unwrap().is_some());
        let _ = judge.kill();
        assert!(has_ended && judge.wait().unwrap().success(), "{programs:?}");
    }
}
