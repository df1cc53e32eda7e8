//! The fallback, on the standard library alone. It limits time and output but not memory, and
//! stops the program but not its children.

use super::{Ending, Execution, Limits, Program, read_output, read_tail};
use anyhow::{Context, Result};
use std::fs::File;
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

/// A surviving child can keep a pipe open for ever, so wait for its end only this long.
const PIPE_PATIENCE: Duration = Duration::from_secs(1);

pub fn run(program: &Program, stdin: File, limits: Limits) -> Result<Execution> {
    let mut command = Command::new(&program.path);
    command.args(&program.args).stdin(stdin).stdout(Stdio::piped()).stderr(Stdio::piped());
    command.envs(program.variables.clone());
    let start = Instant::now();
    let mut child = command.spawn()?;
    let (stdout, stderr) = child.stdout.take().zip(child.stderr.take()).context("no pipes")?;
    let (stdout, stderr) = (later(|| read_output(stdout)), later(|| read_tail(stderr)));

    while child.try_wait()?.is_none() && start.elapsed() <= limits.time {
        thread::sleep(Duration::from_millis(1));
    }
    let time = start.elapsed();
    child.kill()?;
    let ending = child.wait()?.code().map_or(Ending::Signalled(0), Ending::Exited);
    let stdout = stdout.recv_timeout(PIPE_PATIENCE);
    let stderr = stderr.recv_timeout(PIPE_PATIENCE).unwrap_or_default();
    Ok(Execution {
        ending: if stdout.is_ok() { ending } else { Ending::OutOfTime },
        time,
        memory_kib: None,
        stdout: stdout.unwrap_or(Ok(Vec::new()))?,
        stderr: String::from_utf8_lossy(&stderr).into_owned(),
    })
}

fn later<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> Receiver<T> {
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || sender.send(work()));
    receiver
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn passes_data_through_and_reports_the_exit_code() {
        let program = Program::shell("cat; echo oops >&2; exit 3");
        let execution = program.run(b"hello", Limits::GENEROUS).unwrap();
        assert_eq!((execution.ending, execution.memory_kib), (Ending::Exited(3), None));
        assert_eq!((&execution.stdout[..], &execution.stderr[..]), (&b"hello"[..], "oops\n"));
    }

    #[test]
    fn stops_a_loop_and_a_flood() {
        let brief = Limits { time: Duration::from_millis(50), ..Limits::GENEROUS };
        let ending = |line, limits| Program::shell(line).run(b"", limits).unwrap().ending;
        assert_eq!(ending("while :; do :; done", brief), Ending::OutOfTime);
        assert_eq!(ending("yes", Limits::GENEROUS), Ending::TooMuchOutput);
    }
}
