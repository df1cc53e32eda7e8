//! Runs a program on an input, under limits.

mod portable;
#[cfg(unix)]
mod unix;

use anyhow::{Context, Result, bail};
use serde::{Deserialize, Serialize};
use std::ffi::{OsStr, OsString};
use std::io::{self, Read, Seek, Write};
use std::time::Duration;
use std::{fmt, iter};

/// A program that prints more bytes than this is stopped.
pub const OUTPUT_LIMIT: usize = 64 << 20;
/// Only this many bytes from the end of stderr are kept.
const STDERR_TAIL: usize = 2048;

#[derive(Clone, Debug, PartialEq)]
pub struct Program {
    path: OsString,
    args: Vec<OsString>,
    variables: Vec<(String, String)>,
    /// The command line, if the user gave one for the shell.
    typed: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Limits {
    /// By the clock on the wall.
    pub time: Duration,
    /// Resident memory.
    pub memory_kib: u64,
}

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
    pub time: Duration,
    /// The peak, where the platform tells it.
    pub memory_kib: Option<u64>,
    #[serde(skip)]
    pub stdout: Vec<u8>,
    /// Its last lines.
    #[serde(skip)]
    pub stderr: String,
}

/// Lets the judge start this same executable to watch each run; in that copy, it does not return.
/// Without this call, and off Unix, only time and output are limited.
pub fn init() {
    #[cfg(unix)]
    unix::init();
}

impl Limits {
    /// For programs that are not being timed. It only stops one that has run away.
    pub const GENEROUS: Self = Self { time: Duration::from_secs(60), memory_kib: 2 << 20 };
}

impl Program {
    pub fn new(path: impl AsRef<OsStr>) -> Self {
        Self { path: path.as_ref().into(), args: Vec::new(), variables: Vec::new(), typed: None }
    }

    /// A command line for the system's shell.
    pub fn shell(line: &str) -> Self {
        let (shell, flag) = if cfg!(windows) { ("cmd", "/C") } else { ("sh", "-c") };
        Self { typed: Some(line.to_owned()), ..Self::new(shell).arg(flag).arg(line) }
    }

    pub fn path(&self) -> &OsStr {
        &self.path
    }

    pub fn arg(mut self, arg: impl AsRef<OsStr>) -> Self {
        self.args.push(arg.as_ref().into());
        self
    }

    pub fn env(mut self, name: &str, value: &str) -> Self {
        self.variables.push((name.to_owned(), value.to_owned()));
        self
    }

    /// Adds a last argument to a program or a command line. A number needs no quoting.
    pub fn with_number(&self, number: u64) -> Self {
        match &self.typed {
            Some(line) => Self::shell(&format!("{} {number}", line.trim_end())),
            None => self.clone().arg(number.to_string()),
        }
    }

    /// An error means that the program could not be started, not that it failed.
    pub fn run(&self, input: &[u8], limits: Limits) -> Result<Execution> {
        // A file, unlike a pipe, cannot stall on a program that reads late or never.
        let mut stdin = tempfile::tempfile().context("cannot create a temporary file")?;
        stdin.write_all(input).and_then(|()| stdin.rewind()).context("cannot store the input")?;

        #[cfg(unix)]
        let run = if unix::is_ready() { unix::run } else { portable::run };
        #[cfg(not(unix))]
        let run = portable::run;
        let mut execution =
            run(self, stdin, limits).with_context(|| format!("cannot run {self}"))?;

        // The shell's own way to say "not found" or "not executable".
        let shell_refused = matches!(execution.ending, Ending::Exited(126 | 127));
        if self.typed.is_some() && shell_refused && execution.stderr.starts_with("sh: ") {
            bail!("cannot run {self}: {}", execution.stderr.trim());
        }
        if execution.stdout.len() > OUTPUT_LIMIT {
            execution.ending = Ending::TooMuchOutput;
        } else if execution.memory_kib.is_some_and(|peak| peak > limits.memory_kib) {
            execution.ending = Ending::OutOfMemory;
        } else if execution.time > limits.time {
            execution.ending = Ending::OutOfTime;
        }
        Ok(execution)
    }

    /// What the program prints, for one that is trusted to succeed.
    pub fn output(&self, input: &[u8]) -> Result<Vec<u8>> {
        Ok(self.run_to_success(input)?.stdout)
    }

    /// Any ending but exit code 0 is an error.
    pub(crate) fn run_to_success(&self, input: &[u8]) -> Result<Execution> {
        let execution = self.run(input, Limits::GENEROUS)?;
        if execution.ending != Ending::Exited(0) {
            bail!("{}", format!("{self} {}\n{}", execution.ending, execution.stderr).trim_end());
        }
        Ok(execution)
    }

    fn words(&self) -> impl Iterator<Item = &OsString> {
        iter::once(&self.path).chain(&self.args)
    }
}

impl fmt::Display for Program {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let words: Vec<_> = self.words().map(|word| word.to_string_lossy()).collect();
        write!(f, "`{}`", self.typed.clone().unwrap_or(words.join(" ")))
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

/// Reads up to one byte more than the limit, which is how a flood shows.
fn read_output(stdout: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    stdout.take(OUTPUT_LIMIT as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn read_tail(mut stderr: impl Read) -> Vec<u8> {
    let mut tail = Vec::new();
    while stderr.by_ref().take(1 << 16).read_to_end(&mut tail).is_ok_and(|count| count > 0) {
        tail.drain(..tail.len().saturating_sub(STDERR_TAIL));
    }
    tail
}
