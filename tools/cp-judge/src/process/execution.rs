//! How a run ended, and what it used.

use cp_workspace::Limits;
use serde::{Deserialize, Serialize};
use std::fmt;
use std::time::Duration;

/// A program that prints more bytes than this is stopped.
pub(crate) const OUTPUT_LIMIT: usize = 64 << 20;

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
    /// User and system time, children included, if the system reports it.
    pub cpu: Option<Duration>,
    /// The peak, if the system reports it.
    pub memory_kib: Option<u64>,
    #[serde(skip)]
    pub stdout: Vec<u8>,
    /// Without its middle, if it is long.
    #[serde(skip)]
    pub stderr: String,
}

impl Execution {
    pub(super) fn new(ending: Ending, time: Duration) -> Self {
        Self {
            ending,
            time,
            cpu: None,
            memory_kib: None,
            stdout: Vec::new(),
            stderr: String::new(),
        }
    }

    /// The time that counts against the limit.
    pub fn charged_time(&self) -> Duration {
        self.cpu.unwrap_or(self.time)
    }

    /// Whether it was stopped for sleeping or waiting, with CPU time to spare.
    pub(crate) fn was_waiting(&self, limits: Limits) -> bool {
        self.ending == Ending::OutOfTime && self.cpu.is_some_and(|cpu| cpu <= limits.time)
    }
}

impl Ending {
    /// What a common crash means: by its signal, or by its exit code on Windows.
    fn meaning(self) -> Option<&'static str> {
        let code = if let Self::Exited(code) = self { code as u32 } else { 0 };
        Some(match (self, code) {
            (Self::Signalled(11), _) => "a bad memory access, or a stack overflow",
            (_, 0xC000_0005) => "a bad memory access",
            (_, 0xC000_00FD) => "a stack overflow",
            (Self::Signalled(8), _) | (_, 0xC000_0094) => "a division by zero",
            (Self::Signalled(6), _) | (_, 0xC000_0409) => "an abort",
            (Self::Signalled(4), _) | (_, 0xC000_001D) => {
                "an illegal instruction, or a failed check"
            }
            (_, 0xC000_0135) => "a missing DLL",
            _ => return None,
        })
    }
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Exited(code @ ..-1024) => write!(f, "crashed with code {code:#X}"),
            Self::Exited(code) => write!(f, "exited with code {code}"),
            Self::Signalled(signal) => write!(f, "was killed by signal {signal}"),
            Self::OutOfTime => write!(f, "ran past the time limit"),
            Self::OutOfMemory => write!(f, "went over the memory limit"),
            Self::TooMuchOutput => write!(f, "printed more than {} MiB", OUTPUT_LIMIT >> 20),
        }?;
        self.meaning().map_or(Ok(()), |meaning| write!(f, ": {meaning}"))
    }
}
