//! The runner for where there is no warden. It stops a program by the clock, and by its output.
//! On Windows, a [job](super::job) also stops its children, and measures it after the run.

#[cfg(windows)]
use super::job::Job;
use super::{Ending, Execution, OUTPUT_LIMIT, Role, Running, Stream, read_ends};
use crate::parallel::locked;
use crate::{Limits, Program};
use anyhow::Result;
use std::io::{PipeReader, Read};
use std::path::Path;
use std::process::Child;
use std::sync::Mutex;
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

/// A surviving child can keep a pipe open for ever, so wait for its end only this long.
const PIPE_PATIENCE: Duration = Duration::from_secs(1);

struct Timed {
    child: Mutex<Child>,
    #[cfg(windows)]
    job: Job,
    start: Instant,
    limits: Limits,
}

pub fn start(
    program: &Program,
    dir: Option<&Path>,
    _: Role,
    [stdin, stdout, stderr]: [Stream; 3],
    limits: Limits,
) -> Result<Box<dyn Running>> {
    let mut command = program.call.command();
    // cmd has its own rules for quotes, so its line must reach it as it is.
    #[cfg(windows)]
    if program.needs_shell() {
        command = crate::program::Call { args: Vec::new(), ..program.call.clone() }.command();
        std::os::windows::process::CommandExt::raw_arg(
            &mut command,
            program.call.args.join(std::ffi::OsStr::new(" ")),
        );
    }
    command.current_dir(dir.unwrap_or(".".as_ref())).env_remove("RUST_BACKTRACE");
    let start = Instant::now();
    let child = command.stdin(stdin).stdout(stdout).stderr(stderr).spawn()?;
    Ok(Box::new(Timed {
        #[cfg(windows)]
        job: Job::around(&child)?,
        child: child.into(),
        start,
        limits,
    }))
}

impl Running for Timed {
    fn stop(&self) {
        let _ = locked(&self.child).kill();
    }

    fn wait(&self) -> Result<Execution> {
        let mut ending = Ending::OutOfTime;
        while self.start.elapsed() <= self.limits.wait() {
            if let Some(status) = locked(&self.child).try_wait()? {
                ending = status.code().map_or(Ending::Signalled(0), Ending::Exited);
                break;
            }
            thread::sleep(Duration::from_millis(1));
        }
        let execution = Execution::new(ending, self.start.elapsed());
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
        let stderr = stderr.recv_timeout(PIPE_PATIENCE).unwrap_or_default();
        Ok(match stdout.recv_timeout(PIPE_PATIENCE) {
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
