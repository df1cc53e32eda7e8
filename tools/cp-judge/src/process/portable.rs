//! The runner for systems that have no warden. It limits a program's time by the clock, and the
//! size of its output. On Windows, a [job](super::job) also kills the program's children, and
//! measures the program after the run.

use super::execution::{Ending, Execution, OUTPUT_LIMIT};
#[cfg(windows)]
use super::job::Job;
use super::launch::{Launch, Running, set_common_environment};
use super::parallel::locked;
use super::stopwatch::{Stopwatch, receive_within};
use super::streams::{Stream, read_ends};
use anyhow::Result;
use cp_workspace::{Limits, spawn_lock};
use std::io::{PipeReader, Read};
use std::process::{Child, Command};
use std::sync::Mutex;
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

/// A surviving child can keep a pipe open for ever, so wait for its end only this long.
const PIPE_PATIENCE: Duration = Duration::from_secs(1);

struct Timed {
    child: Mutex<Child>,
    #[cfg(windows)]
    job: Job,
    stopwatch: Mutex<Stopwatch>,
    limits: Limits,
}

pub fn start(launch: &Launch, [stdin, stdout, stderr]: [Stream; 3]) -> Result<Box<dyn Running>> {
    let mut command = Command::new(&launch.call.path);
    set_common_environment(&mut command);
    launch.configure(&mut command);
    let stopwatch = Stopwatch::start().into();
    let child = spawn_lock::spawn(command.stdin(stdin).stdout(stdout).stderr(stderr))?;
    Ok(Box::new(Timed {
        #[cfg(windows)]
        job: Job::around(&child)?,
        child: child.into(),
        stopwatch,
        limits: launch.limits,
    }))
}

impl Running for Timed {
    fn stop(&self) {
        let _ = locked(&self.child).kill();
    }

    fn wait(&self) -> Result<Execution> {
        let (mut ending, mut stopwatch) = (Ending::OutOfTime, locked(&self.stopwatch));
        while stopwatch.elapsed() <= self.limits.wait() {
            if let Some(status) = locked(&self.child).try_wait()? {
                ending = status.code().map_or(Ending::Signalled(0), Ending::Exited);
                break;
            }
            thread::sleep(Duration::from_millis(1));
        }
        let execution = Execution::new(ending, stopwatch.elapsed());
        self.stop();
        locked(&self.child).wait()?;
        #[cfg(windows)]
        let execution = self.job.end(&mut locked(&self.child), execution)?;
        Ok(execution)
    }

    fn finish(&self, stdout: PipeReader, stderr: PipeReader) -> Result<Execution> {
        let stdout = later(|| {
            let mut bytes = Vec::new();
            stdout.take(OUTPUT_LIMIT as u64 + 1).read_to_end(&mut bytes).map(|_| bytes)
        });
        let stderr = later(|| read_ends(stderr));
        let execution = self.wait()?;
        let stderr = receive_within(&stderr, PIPE_PATIENCE).unwrap_or_default();
        Ok(match receive_within(&stdout, PIPE_PATIENCE) {
            Ok(stdout) => Execution { stdout: stdout?, stderr, ..execution },
            Err(_) => Execution { ending: Ending::OutOfTime, stderr, ..execution },
        })
    }
}

fn later<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> Receiver<T> {
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || sender.send(work()));
    receiver
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;
    use crate::process::launch::{Call, Role};
    use crate::process::streams::nameless_file;

    fn run(line: &str, input: &[u8], limits: Limits) -> Execution {
        let call =
            Call { path: "sh".into(), args: vec!["-c".into(), line.into()], ..Call::default() };
        let (role, dir) = (Role::Judged, ".".into());
        let launch = Launch { call, is_shell_line: true, dir, role, limits, limits_files: false };
        let [(stdout, its_stdout), (stderr, its_stderr)] =
            [(); 2].map(|()| spawn_lock::pipe().unwrap());
        let streams = [nameless_file(input).unwrap().into(), its_stdout.into(), its_stderr.into()];
        start(&launch, streams).unwrap().finish(stdout, stderr).unwrap()
    }

    #[test]
    fn passes_data_through_and_reports_the_exit_code() {
        let execution = run("cat; echo oops >&2; exit 3", b"hello", Limits::GENEROUS);
        assert_eq!((execution.ending, execution.memory_kib), (Ending::Exited(3), None));
        assert_eq!((&execution.stdout[..], &execution.stderr[..]), (&b"hello"[..], "oops\n"));
    }

    #[test]
    fn stops_a_loop_and_a_flood() {
        let brief = Limits { time: Duration::from_millis(50), ..Limits::GENEROUS };
        assert_eq!(run("while :; do :; done", b"", brief).ending, Ending::OutOfTime);
        assert_eq!(run("yes", b"", Limits::GENEROUS).stdout.len(), OUTPUT_LIMIT + 1);
    }
}
