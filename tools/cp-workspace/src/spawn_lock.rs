//! Keeps a new process from inheriting a pipe that another thread is making.
//!
//! On macOS, making a pipe or a socket pair and marking it close-on-exec are two steps. A process
//! that starts between them inherits the pipe, and keeps it open. If that process is a warden, which
//! lives as long as the judge, the pipe's reader waits for ever. So one lock covers both actions.

use std::io::{self, PipeReader, PipeWriter};
#[cfg(unix)]
use std::os::unix::net::UnixStream;
use std::process::{Child, Command, Output, Stdio};
use std::sync::{Mutex, MutexGuard, PoisonError};

static LOCK: Mutex<()> = Mutex::new(());

fn lock() -> MutexGuard<'static, ()> {
    LOCK.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn pipe() -> io::Result<(PipeReader, PipeWriter)> {
    let _guard = lock();
    io::pipe()
}

#[cfg(unix)]
pub fn socket_pair() -> io::Result<(UnixStream, UnixStream)> {
    let _guard = lock();
    UnixStream::pair()
}

pub fn spawn(command: &mut Command) -> io::Result<Child> {
    let _guard = lock();
    command.spawn()
}

/// Like [`Command::output`], which makes pipes too. The lock is not held while the command runs.
pub fn output(command: &mut Command) -> io::Result<Output> {
    command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
    spawn(command)?.wait_with_output()
}
