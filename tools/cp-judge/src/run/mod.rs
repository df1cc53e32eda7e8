//! Runs a program on an input, under limits.

#[cfg(unix)]
mod meter;
mod portable;
#[cfg(unix)]
mod warden;
#[cfg(unix)]
mod wardens;

use crate::{Limits, Program};
use anyhow::{Context, Result, bail};
use serde::{Deserialize, Serialize};
use std::fmt;
use std::fs::File;
use std::io::{self, PipeReader, Read, Seek, Write};
use std::time::Duration;

#[cfg(unix)]
pub(crate) use std::os::fd::OwnedFd as Stream;
#[cfg(windows)]
pub(crate) use std::os::windows::io::OwnedHandle as Stream;

/// A program that prints more bytes than this is stopped.
pub const OUTPUT_LIMIT: usize = 64 << 20;
/// Only this many bytes from the end of stderr are kept.
const STDERR_TAIL: usize = 8192;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Ending {
    Exited(i32),
    Signalled(i32),
    OutOfTime,
    OutOfMemory,
    TooMuchOutput,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Execution {
    pub ending: Ending,
    /// By the clock.
    pub time: Duration,
    /// User and system time, children included, where the platform tells it.
    pub cpu: Option<Duration>,
    /// The peak, where the platform tells it.
    pub memory_kib: Option<u64>,
    #[serde(skip)]
    pub stdout: Vec<u8>,
    /// Its last lines.
    #[serde(skip)]
    pub stderr: String,
}

/// A trusted program starts a little sooner, as its peak memory may include the warden's.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) enum Role {
    Judged,
    Trusted,
}

/// A program that has been started.
pub(crate) trait Running: Sync {
    /// Ends it now. Any thread may call this.
    fn stop(&self);
    /// Waits for its end. The result has no output yet.
    fn wait(&self) -> Result<Execution>;
    /// Reads its stdout and stderr as well.
    fn finish(&self, stdout: PipeReader, stderr: PipeReader) -> Result<Execution>;
}

/// Lets the judge start this same executable to watch its runs; in that copy, it does not return.
/// Without this call, and off Unix, only time by the clock and output are limited.
pub fn init() {
    #[cfg(unix)]
    wardens::init();
}

impl Program {
    /// An error means that the program could not be started, not that it failed.
    pub fn run(&self, input: &[u8], limits: Limits) -> Result<Execution> {
        self.run_as(Role::Judged, input, limits)
    }

    /// What the program prints, for one that is trusted to succeed.
    pub fn output(&self, input: &[u8]) -> Result<Vec<u8>> {
        Ok(self.run_to_success(input, Limits::GENEROUS)?.stdout)
    }

    /// Any ending but exit code 0 is an error.
    pub(crate) fn run_to_success(&self, input: &[u8], limits: Limits) -> Result<Execution> {
        let execution = self.run_as(Role::Trusted, input, limits)?;
        if execution.ending != Ending::Exited(0) {
            bail!("{}", self.failure(&execution));
        }
        Ok(execution)
    }

    /// How a helper ended, and its last words.
    pub(crate) fn failure(&self, execution: &Execution) -> String {
        let ending = match execution.ending {
            Ending::OutOfTime => format!("hangs: it was stopped after {:.0?}", execution.time),
            ending => ending.to_string(),
        };
        let stderr = cp_workspace::describe::end_of("end of stderr", &execution.stderr, 8);
        format!("{self} {ending}\n{stderr}").trim_end().to_owned()
    }

    pub(crate) fn run_as(&self, role: Role, input: &[u8], limits: Limits) -> Result<Execution> {
        let stdin = stored(input).context("cannot store the input")?;
        let (running, stdout, stderr) = self.start(role, stdin.into(), limits)?;
        let execution = running.finish(stdout, stderr);
        self.settle(execution.with_context(|| format!("cannot run {self}"))?, limits)
    }

    /// Returns the program, its stdout and its stderr.
    pub(crate) fn start(
        &self,
        role: Role,
        stdin: Stream,
        limits: Limits,
    ) -> Result<(Box<dyn Running>, PipeReader, PipeReader)> {
        let ((stdout, its_stdout), (stderr, its_stderr)) = (io::pipe()?, io::pipe()?);
        let streams = [stdin, its_stdout.into(), its_stderr.into()];
        #[cfg(unix)]
        let start = if wardens::is_ready() { wardens::start } else { portable::start };
        #[cfg(not(unix))]
        let start = portable::start;
        let running = start(self, role, streams, limits);
        Ok((running.with_context(|| format!("cannot run {self}"))?, stdout, stderr))
    }

    /// Holds a finished run against the limits.
    pub(crate) fn settle(&self, mut execution: Execution, limits: Limits) -> Result<Execution> {
        // The shell's own way to say "not found" or "not executable".
        let shell_refused = matches!(execution.ending, Ending::Exited(126 | 127));
        if self.needs_shell() && shell_refused && execution.stderr.starts_with("sh: ") {
            bail!("cannot run {self}: {}", execution.stderr.trim());
        }
        if execution.stdout.len() > OUTPUT_LIMIT {
            execution.ending = Ending::TooMuchOutput;
        } else if execution.memory_kib.is_some_and(|peak| peak > limits.memory_kib) {
            execution.ending = Ending::OutOfMemory;
        } else if execution.cpu.unwrap_or(execution.time) > limits.time {
            execution.ending = Ending::OutOfTime;
        }
        Ok(execution)
    }
}

impl Execution {
    fn new(ending: Ending, time: Duration) -> Self {
        Self {
            ending,
            time,
            cpu: None,
            memory_kib: None,
            stdout: Vec::new(),
            stderr: String::new(),
        }
    }

    /// Whether it was stopped for sleeping or waiting, with CPU time to spare.
    pub fn was_waiting(&self, limits: Limits) -> bool {
        self.ending == Ending::OutOfTime && self.cpu.is_some_and(|cpu| cpu <= limits.time)
    }
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Exited(code) => write!(f, "exited with code {code}"),
            Self::Signalled(signal) => write!(f, "was killed by signal {signal}"),
            Self::OutOfTime => write!(f, "ran past the time limit"),
            Self::OutOfMemory => write!(f, "went over the memory limit"),
            Self::TooMuchOutput => write!(f, "printed more than {} MiB", OUTPUT_LIMIT >> 20),
        }
    }
}

/// A file, unlike a pipe, cannot stall on a program that reads late or never.
fn stored(input: &[u8]) -> io::Result<File> {
    #[cfg(target_os = "linux")]
    let mut file = File::from(rustix::fs::memfd_create("input", rustix::fs::MemfdFlags::CLOEXEC)?);
    #[cfg(not(target_os = "linux"))]
    let mut file = tempfile::tempfile()?;
    file.write_all(input).and_then(|()| file.rewind()).map(|()| file)
}

pub(crate) fn read_tail(mut stderr: impl Read) -> String {
    let mut tail = Vec::new();
    while stderr.by_ref().take(1 << 16).read_to_end(&mut tail).is_ok_and(|count| count > 0) {
        keep_tail(&mut tail);
    }
    String::from_utf8_lossy(&tail).into_owned()
}

pub(crate) fn keep_tail(bytes: &mut Vec<u8>) {
    bytes.drain(..bytes.len().saturating_sub(STDERR_TAIL));
}
