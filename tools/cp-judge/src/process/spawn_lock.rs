//! Keeps a new process from inheriting a pipe that another thread is making.
//!
//! On macOS, making a pipe or a socket pair and marking it close-on-exec are two steps. A process
//! that starts between them inherits the pipe, and keeps it open. If that process is a warden, which
//! lives as long as the judge, the pipe's reader waits for ever. So one lock covers both actions.

use super::parallel::locked;
use std::io::{self, PipeReader, PipeWriter};
#[cfg(unix)]
use std::os::unix::net::UnixStream;
use std::process::{Child, Command};
use std::sync::Mutex;

static LOCK: Mutex<()> = Mutex::new(());

pub fn pipe() -> io::Result<(PipeReader, PipeWriter)> {
    let _guard = locked(&LOCK);
    io::pipe()
}

#[cfg(unix)]
pub fn socket_pair() -> io::Result<(UnixStream, UnixStream)> {
    let _guard = locked(&LOCK);
    UnixStream::pair()
}

pub fn spawn(command: &mut Command) -> io::Result<Child> {
    let _guard = locked(&LOCK);
    command.spawn()
}
