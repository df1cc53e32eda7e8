//! The warden: a copy of the judge's executable that starts programs for it, one after another.
//!
//! - The kernel's figure for peak memory includes what a process held before `exec`. A child of the
//!   judge would be charged for the judge's buffers; the warden has none.
//! - The warden outlives the judge. However the judge ends, Ctrl-C included, their socket closes,
//!   and the warden kills the program and its descendants.
//!
//! Its stdin is that socket. A request is a line of JSON that carries the program's three streams,
//! and the reply is another line. Between the two, the judge sends a [heartbeat].

use super::execution::{Ending, Execution, OUTPUT_LIMIT};
use super::heartbeat::{self, Heard};
use super::launch::{Launch, Role};
use super::meter::{Meter, kill_all};
use super::parallel::locked;
use anyhow::{Result, anyhow};
use rustix::io::{FdFlags, fcntl_setfd};
use rustix::net::{RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, recvmsg};
use rustix::process::{Pid, Resource, Rlimit, WaitOptions, getrlimit, setrlimit};
use std::io::{self, IoSliceMut, Write};
use std::mem::MaybeUninit;
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::Command;
use std::sync::Mutex;
use std::thread;
use std::time::{Duration, Instant};
use wait4::Wait4;

const TICK: Duration = Duration::from_millis(10);

/// The run in progress.
static METER: Mutex<Option<Meter>> = Mutex::new(None);

/// Takes requests until the judge hangs up.
pub fn serve() -> Result<()> {
    let mut socket = UnixStream::from(io::stdin().as_fd().try_clone_to_owned()?);
    // In a session of its own the warden gets no Ctrl-C, and programs can read from a terminal.
    rustix::process::setsid()?;
    let _ = setrlimit(Resource::Core, Rlimit { current: Some(0), maximum: Some(0) });
    // Orphans then become the warden's children, even those that left the process group.
    #[cfg(target_os = "linux")]
    rustix::process::set_child_subreaper(Some(rustix::process::getpid()))?;
    let (usual_stack, usual_file_size) = (getrlimit(Resource::Stack), getrlimit(Resource::Fsize));
    thread::spawn(watch);
    while let Some((request, streams)) = receive(&socket)? {
        enlarge_stack(usual_stack, request.limits.memory_kib);
        let file_size = Rlimit { current: Some(OUTPUT_LIMIT as u64 + 1), ..usual_file_size };
        let _ = setrlimit(
            Resource::Fsize,
            if request.limits_files { file_size } else { usual_file_size },
        );
        let report = run(request, streams).map_err(|error| format!("{error:#}"));
        socket.write_all((serde_json::to_string(&report)? + "\n").as_bytes())?;
    }
    Ok(())
}

fn receive(socket: &UnixStream) -> Result<Option<(Launch, [OwnedFd; 3])>> {
    let (mut line, mut streams) = (Vec::new(), Vec::new());
    while !line.ends_with(b"\n") {
        let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(3))];
        let (mut control, mut chunk) = (RecvAncillaryBuffer::new(&mut space), [0; 4096]);
        match recvmsg(socket, &mut [IoSliceMut::new(&mut chunk)], &mut control, RecvFlags::empty())?
            .bytes
        {
            0 => return Ok(None),
            count => line.extend_from_slice(&chunk[..count]),
        }
        if let Some(RecvAncillaryMessage::ScmRights(received)) = control.drain().next() {
            streams.extend(received);
        }
    }
    streams.iter().try_for_each(|stream| fcntl_setfd(stream, FdFlags::CLOEXEC))?;
    let streams = streams.try_into().map_err(|_| anyhow!("the streams did not arrive"))?;
    Ok(Some((serde_json::from_slice(&line)?, streams)))
}

/// The program inherits a stack as large as its memory, as on most judges.
fn enlarge_stack(usual: Rlimit, memory_kib: u64) {
    let wanted = (memory_kib.min(1 << 20) * 1024).min(usual.maximum.unwrap_or(u64::MAX));
    let _ = setrlimit(
        Resource::Stack,
        Rlimit { current: usual.current.map(|size| size.max(wanted)), ..usual },
    );
}

fn run(request: Launch, [stdin, stdout, stderr]: [OwnedFd; 3]) -> Result<Execution> {
    let mut command = Command::new(&request.call.path);
    request.configure(&mut command);
    command.process_group(0).stdin(stdin).stdout(stdout).stderr(stderr);
    if request.role != Role::Trusted {
        // Setting a group ID, even the current one, makes std use a real `fork`. Its child starts
        // with few resident pages, whereas the child of a `vfork` inherits the warden's whole peak.
        command.gid(rustix::process::getgid().as_raw());
    }
    let start = Instant::now();
    let mut child = command.spawn()?;
    let group = Pid::from_child(&child);
    *locked(&METER) = Some(Meter::new(group, &request));
    // A dialogue's other side must see the end of the stream when the program closes it.
    drop(command);
    let used = child.wait4()?;
    let time = start.elapsed();

    let mut meter = locked(&METER).take().ok_or_else(|| anyhow!("lost track of the program"))?;
    let time = time.saturating_sub(meter.paused());
    if rustix::process::wait(WaitOptions::NOHANG).is_ok() {
        meter.look(Duration::ZERO);
        while rustix::process::wait(WaitOptions::NOHANG).is_ok() {
            kill_all(group);
        }
    }
    let _ = rustix::process::kill_process_group(group, rustix::process::Signal::KILL);
    let signal = Ending::Signalled(used.status.signal().unwrap_or_default());
    let ending = used.status.code().map_or(signal, Ending::Exited);
    Ok(Execution {
        cpu: Some(meter.cpu.max(used.rusage.utime + used.rusage.stime)),
        memory_kib: Some(meter.memory_kib.max(used.rusage.maxrss / 1024)),
        ..Execution::new(if meter.waited_too_long { Ending::OutOfTime } else { ending }, time)
    })
}

/// Kills the program when it passes a limit or the judge hangs up, and pauses it while the judge is
/// suspended.
fn watch() {
    let mut interval = TICK;
    loop {
        thread::sleep(interval);
        let start = Instant::now();
        if let Some(meter) = locked(&METER).as_mut() {
            match heartbeat::listen(io::stdin()) {
                Heard::Beat => meter.note_beat(),
                Heard::Nothing => meter.pause_if_judge_is_silent(),
                Heard::HangUp => kill_all(meter.group),
            }
            if meter.last_look.elapsed() >= TICK && meter.look(interval) {
                kill_all(meter.group);
            }
        }
        // On a machine with many processes, looking must not take much of a core.
        interval = (4 * start.elapsed()).clamp(TICK, 10 * TICK);
    }
}
