//! A process's stdin, and what is kept of its stderr.

use std::fs::File;
use std::io::{self, Read, Seek, Write};

#[cfg(unix)]
pub use std::os::fd::OwnedFd as Stream;
#[cfg(windows)]
pub use std::os::windows::io::OwnedHandle as Stream;

/// Only this many bytes from each end of stderr are kept. A compiler names its first error at the
/// start, and most programs name theirs at the end.
const STDERR_END: usize = 8192;

pub fn nameless_file(bytes: &[u8]) -> io::Result<File> {
    #[cfg(target_os = "linux")]
    let mut file = file_in_memory().or_else(|_| tempfile::tempfile())?;
    #[cfg(not(target_os = "linux"))]
    let mut file = tempfile::tempfile()?;
    file.write_all(bytes).and_then(|()| file.rewind()).map(|()| file)
}

#[cfg(target_os = "linux")]
pub fn file_in_memory() -> io::Result<File> {
    Ok(rustix::fs::memfd_create("input", rustix::fs::MemfdFlags::CLOEXEC)?.into())
}

pub fn our_stdin() -> io::Result<Stream> {
    #[cfg(unix)]
    return std::os::fd::AsFd::as_fd(&io::stdin()).try_clone_to_owned();
    #[cfg(windows)]
    return std::os::windows::io::AsHandle::as_handle(&io::stdin()).try_clone_to_owned();
}

pub fn read_ends(mut stderr: impl Read) -> String {
    let mut tail = Vec::new();
    while stderr.by_ref().take(1 << 16).read_to_end(&mut tail).is_ok_and(|count| count > 0) {
        keep_ends(&mut tail);
    }
    String::from_utf8_lossy(&tail).into_owned()
}

pub fn keep_ends(bytes: &mut Vec<u8>) {
    if bytes.len() > 2 * STDERR_END + 5 {
        bytes.splice(STDERR_END..bytes.len() - STDERR_END, *b"\n...\n");
    }
}
