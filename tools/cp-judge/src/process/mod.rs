//! Starts, limits, measures and stops a process.

pub(crate) mod complaint;
pub(crate) mod disk;
pub(crate) mod executables;
pub mod execution;
#[cfg(unix)]
mod heartbeat;
#[cfg(windows)]
mod job;
pub(crate) mod launch;
#[cfg(unix)]
mod meter;
pub mod parallel;
#[cfg(unix)]
mod pool;
mod portable;
pub(crate) mod stopwatch;
pub(crate) mod streams;
#[cfg(unix)]
mod warden;

use anyhow::Result;
use cp_workspace::spawn_lock;
use launch::{Launch, Running};
use std::io::PipeReader;
use streams::Stream;

/// Call this first in `main`. The judge starts copies of its own executable as wardens, and in a
/// warden this function does not return.
pub fn init() {
    #[cfg(unix)]
    pool::init();
}

/// Kills every descendant of this process, including Cargo and compilers. It works only on Linux.
pub fn stop_descendants() {
    #[cfg(unix)]
    meter::kill_descendants();
}

/// Returns the process, its stdout and its stderr.
pub(crate) fn start(
    launch: &Launch,
    stdin: Stream,
) -> Result<(Box<dyn Running>, PipeReader, PipeReader)> {
    let ((stdout, its_stdout), (stderr, its_stderr)) = (spawn_lock::pipe()?, spawn_lock::pipe()?);
    #[cfg(unix)]
    let start = if pool::is_supported() { pool::start } else { portable::start };
    #[cfg(not(unix))]
    let start = portable::start;
    Ok((start(launch, [stdin, its_stdout.into(), its_stderr.into()])?, stdout, stderr))
}
