//! Sends programs to [wardens](super::warden), and keeps idle wardens for later runs.

use super::execution::{Execution, OUTPUT_LIMIT};
use super::heartbeat::Heartbeat;
use super::launch::{Launch, Running, set_common_environment};
use super::streams::{Stream, keep_ends};
use super::warden;
use anyhow::{Result, anyhow};
use cp_workspace::spawn_lock;
use rustix::event::{PollFd, PollFlags, poll};
use rustix::io::retry_on_intr;
use rustix::net::{SendAncillaryBuffer, SendAncillaryMessage, SendFlags, sendmsg};
use std::env;
use std::ffi::OsString;
use std::io::{BufRead, BufReader, IoSlice, PipeReader, Read, Write};
use std::mem::MaybeUninit;
use std::net::Shutdown;
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::path::PathBuf;
use std::process::{self, Child, Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, LazyLock, Mutex};

const FLAG: &str = "--cp-judge-warden";

static IDLE: Mutex<Vec<Warden>> = Mutex::new(Vec::new());

struct Warden {
    socket: Arc<UnixStream>,
    process: Child,
}

/// A warden that is busy with a run.
struct Lease {
    /// `None` only while the lease is being dropped.
    busy: Option<(Warden, Heartbeat)>,
    has_reported: AtomicBool,
    was_stopped: AtomicBool,
}

pub fn init() {
    if env::args_os().nth(1).is_some_and(|arg| arg == FLAG) {
        process::exit(warden::serve().is_err().into());
    }
}

/// Some kernels, such as WSL 1, claim to be Linux but lack system calls that a warden needs.
pub fn is_supported() -> bool {
    static IS_SUPPORTED: LazyLock<bool> = LazyLock::new(|| {
        #[cfg(target_os = "linux")]
        if super::streams::file_in_memory().is_err()
            || rustix::process::set_child_subreaper(None).is_err()
        {
            return false;
        }
        true
    });
    *IS_SUPPORTED
}

pub fn start(launch: &Launch, streams: [Stream; 3]) -> Result<Box<dyn Running>> {
    let idle = IDLE.lock().ok().and_then(|mut idle| idle.pop());
    let warden = idle.map_or_else(Warden::spawn, Ok)?;
    let request = (serde_json::to_string(launch)? + "\n").into_bytes();
    let streams = streams.each_ref().map(AsFd::as_fd);
    let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(3))];
    let mut control = SendAncillaryBuffer::new(&mut space);
    control.push(SendAncillaryMessage::ScmRights(&streams));
    let sent = retry_on_intr(|| {
        sendmsg(&warden.socket, &[IoSlice::new(&request)], &mut control, SendFlags::empty())
    })?;
    (&*warden.socket).write_all(&request[sent..])?;
    let heartbeat = Heartbeat::start(warden.socket.clone());
    Ok(Box::new(Lease {
        busy: Some((warden, heartbeat)),
        has_reported: false.into(),
        was_stopped: false.into(),
    }))
}

impl Warden {
    fn spawn() -> Result<Self> {
        // Unlike the executable's path, this link survives a rebuild.
        let this =
            if cfg!(target_os = "linux") { "/proc/self/exe".into() } else { env::current_exe()? };
        let (socket, its_end) = spawn_lock::socket_pair()?;
        let mut command = Command::new(this);
        command.arg(FLAG).stdin(OwnedFd::from(its_end));
        command.stdout(Stdio::null()).stderr(Stdio::null());
        set_common_environment(&mut command);
        match users_library_path() {
            Some(path) => command.env("LD_LIBRARY_PATH", path),
            None => command.env_remove("LD_LIBRARY_PATH"),
        };
        Ok(Self { socket: socket.into(), process: spawn_lock::spawn(&mut command)? })
    }
}

/// `LD_LIBRARY_PATH` without the folders that `cargo run` adds. Searching those would slow the start
/// of every program.
fn users_library_path() -> Option<OsString> {
    let own_dir = env::current_exe().ok()?.with_file_name("");
    let is_cargos = |dir: &PathBuf| {
        dir.starts_with(&own_dir)
            || dir.iter().any(|part| part == "rustlib" || part == "toolchains")
    };
    let all = env::var_os("LD_LIBRARY_PATH")?;
    env::join_paths(env::split_paths(&all).filter(|dir| !is_cargos(dir)))
        .ok()
        .filter(|path| !path.is_empty())
}

impl Lease {
    fn socket(&self) -> &UnixStream {
        &self.busy.as_ref().expect("it has not been dropped").0.socket
    }
}

impl Running for Lease {
    fn stop(&self) {
        self.was_stopped.store(true, Relaxed);
        let _ = self.socket().shutdown(Shutdown::Write);
    }

    fn wait(&self) -> Result<Execution> {
        let mut line = String::new();
        BufReader::with_capacity(512, self.socket()).read_line(&mut line)?;
        let report: Result<Execution, String> = serde_json::from_str(&line)
            .map_err(|_| anyhow!("the process that measures it was killed"))?;
        self.has_reported.store(true, Relaxed);
        report.map_err(|error| anyhow!(error))
    }

    fn finish(&self, stdout: PipeReader, stderr: PipeReader) -> Result<Execution> {
        let (mut output, mut errors, mut chunk) = (Vec::new(), Vec::new(), [0; 1 << 14]);
        let mut open = vec![(stdout, &mut output, false), (stderr, &mut errors, true)];
        while !open.is_empty() {
            let mut polled: Vec<_> =
                open.iter().map(|(pipe, ..)| PollFd::new(pipe, PollFlags::IN)).collect();
            retry_on_intr(|| poll(&mut polled, None))?;
            let ready = polled.iter().position(|pipe| !pipe.revents().is_empty()).unwrap_or(0);
            let (pipe, bytes, is_stderr) = &mut open[ready];
            let count = pipe.read(&mut chunk)?;
            bytes.extend_from_slice(&chunk[..count]);
            if *is_stderr {
                keep_ends(bytes);
            } else if bytes.len() > OUTPUT_LIMIT {
                self.stop();
            }
            if count == 0 || bytes.len() > OUTPUT_LIMIT {
                open.remove(ready);
            }
        }
        let stderr = String::from_utf8_lossy(&errors).into_owned();
        Ok(Execution { stdout: output, stderr, ..self.wait()? })
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        let Some((mut warden, heartbeat)) = self.busy.take() else { return };
        drop(heartbeat);
        if *self.has_reported.get_mut() && !*self.was_stopped.get_mut() {
            let _ = IDLE.lock().map(|mut idle| idle.push(warden));
        } else {
            drop(warden.socket);
            let _ = warden.process.wait();
        }
    }
}
