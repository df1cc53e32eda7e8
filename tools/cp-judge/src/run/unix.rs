//! Every Unix-only call.
//!
//! The judge does not start a program itself. It starts a fresh copy of its own executable, the
//! warden, which does. That has two uses:
//!
//! - The kernel's figure for peak memory includes what a process held before `exec`. A child of the
//!   judge would be charged for the judge's buffers; the warden has none.
//! - The warden outlives the judge. However the judge ends, Ctrl-C included, their socket closes,
//!   and the warden kills the program and all that it started.
//!
//! The warden passes its stdin and stdout on to the program. Its stderr is that socket, on which it
//! reports one line of JSON and then the tail of the program's stderr.

#![allow(unsafe_code)]

use super::{Ending, Execution, Limits, Program, read_output, read_tail};
use anyhow::{Context, Result, bail};
use libc::pid_t;
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::net::Shutdown;
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{self, Command, ExitStatus, Stdio};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};
use std::{env, mem, ptr, thread};

const WARDEN_FLAG: &str = "--cp-judge-warden";
const POLL_INTERVAL: Duration = Duration::from_millis(10);
const IS_LINUX: bool = cfg!(target_os = "linux");

static READY: AtomicBool = AtomicBool::new(false);

enum Event {
    Finished { status: ExitStatus, peak_kib: u64, at: Instant },
    JudgeHungUp,
}

pub fn init() {
    let args: Vec<_> = env::args_os().collect();
    if let [_, flag, rest @ ..] = &args[..]
        && flag == WARDEN_FLAG
    {
        let report = watch(rest).unwrap_or_else(|error| format!("{error:#}").into_bytes());
        process::exit(io::stderr().write_all(&report).is_err().into());
    }
    READY.store(true, Relaxed);
}

pub fn is_ready() -> bool {
    READY.load(Relaxed)
}

pub fn run(program: &Program, stdin: File, limits: Limits) -> Result<Execution> {
    // Unlike the executable's path, this link survives a rebuild.
    let this_program = if IS_LINUX { "/proc/self/exe".into() } else { env::current_exe()? };
    let (mut socket, wardens_end) = UnixStream::pair()?;
    let mut warden = Command::new(this_program)
        .args([WARDEN_FLAG, &limits.time.as_millis().to_string(), &limits.memory_kib.to_string()])
        .args(program.words())
        .envs(program.variables.clone())
        .process_group(0)
        .stdin(stdin)
        .stdout(Stdio::piped())
        .stderr(OwnedFd::from(wardens_end))
        .spawn()?;
    let stdout = read_output(warden.stdout.take().context("no pipe")?)?;
    // After a flood, this is what stops the program. Otherwise the warden has already gone.
    let _ = socket.shutdown(Shutdown::Write);
    let mut report = Vec::new();
    socket.read_to_end(&mut report)?;
    warden.wait()?;

    let report = String::from_utf8_lossy(&report);
    let (json, stderr) = report.split_once('\n').unwrap_or_default();
    let Ok(execution) = serde_json::from_str(json) else { bail!("{report}") };
    Ok(Execution { stdout, stderr: stderr.to_owned(), ..execution })
}

/// The warden's work. Returns its report.
fn watch(args: &[OsString]) -> Result<Vec<u8>> {
    let [time_ms, memory_kib, path, args @ ..] = args else { bail!("too few arguments") };
    let time_limit = Duration::from_millis(time_ms.to_string_lossy().parse()?);
    let memory_limit_kib: u64 = memory_kib.to_string_lossy().parse()?;
    let mut socket = File::from(io::stderr().as_fd().try_clone_to_owned()?);

    prepare(memory_limit_kib);
    let mut command = Command::new(path);
    // Printing a backtrace takes enough memory to turn a small program's RE into MLE.
    command.args(args).env_remove("RUST_BACKTRACE").stderr(Stdio::piped()).process_group(0);
    // SAFETY: the hook does nothing. Having one makes this a real `fork`, whose child starts with
    // few resident pages, instead of a `vfork`, which inherits the warden's whole peak.
    unsafe { command.pre_exec(|| Ok(())) };
    let start = Instant::now();
    let mut child = command.spawn()?;
    let pid = pid_t::try_from(child.id())?;

    let stderr = child.stderr.take().context("no pipe")?;
    let stderr = thread::spawn(move || read_tail(stderr));
    let (sender, events) = mpsc::channel();
    let hang_up = sender.clone();
    thread::spawn(move || {
        let _ = socket.read(&mut [0]);
        hang_up.send(Event::JudgeHungUp)
    });
    thread::spawn(move || sender.send(wait_for(pid)));

    let mut seen_kib = 0;
    let mut execution = loop {
        match events.recv_timeout(POLL_INTERVAL) {
            Ok(Event::Finished { status, peak_kib, at }) => {
                break finished(status, peak_kib, at - start);
            }
            Err(RecvTimeoutError::Timeout) => {
                seen_kib = descendants().iter().map(|p| p.resident_kib).sum::<u64>().max(seen_kib);
                if seen_kib > memory_limit_kib || start.elapsed() > time_limit {
                    kill_all(pid);
                }
            }
            Ok(Event::JudgeHungUp) => kill_all(pid),
            Err(RecvTimeoutError::Disconnected) => bail!("lost track of the program"),
        }
    };
    execution.memory_kib = execution.memory_kib.max(Some(seen_kib));
    // SAFETY: `waitpid` accepts a null status. It fails once the warden has no child left.
    while unsafe { libc::waitpid(-1, ptr::null_mut(), libc::WNOHANG) } >= 0 {
        kill_all(pid);
    }
    kill(-pid);

    let mut report = serde_json::to_vec(&execution)?;
    report.push(b'\n');
    report.extend(stderr.join().unwrap_or_default());
    Ok(report)
}

fn finished(status: ExitStatus, peak_kib: u64, time: Duration) -> Execution {
    let signal = Ending::Signalled(status.signal().unwrap_or_default());
    let ending = status.code().map_or(signal, Ending::Exited);
    Execution {
        ending,
        time,
        memory_kib: Some(peak_kib),
        stdout: Vec::new(),
        stderr: String::new(),
    }
}

/// Sets what the program inherits, as judges do: no core dump, and a stack as large as its memory.
fn prepare(memory_limit_kib: u64) {
    // SAFETY: each call gets a valid `rlimit`, or plain integers. A failure changes nothing.
    unsafe {
        libc::setrlimit(libc::RLIMIT_CORE, &libc::rlimit { rlim_cur: 0, rlim_max: 0 });
        let mut stack = mem::zeroed();
        libc::getrlimit(libc::RLIMIT_STACK, &mut stack);
        let wanted = memory_limit_kib.min(1 << 20) as libc::rlim_t * 1024;
        stack.rlim_cur = stack.rlim_cur.max(wanted).min(stack.rlim_max);
        libc::setrlimit(libc::RLIMIT_STACK, &stack);
        // Orphans then become the warden's children, even those that left the process group.
        #[cfg(target_os = "linux")]
        libc::prctl(libc::PR_SET_CHILD_SUBREAPER, 1 as libc::c_ulong);
    }
}

fn wait_for(pid: pid_t) -> Event {
    let mut status = 0;
    // SAFETY: all zeros are a valid `rusage`, and both pointers are to live locals.
    let usage = unsafe {
        let mut usage: libc::rusage = mem::zeroed();
        while libc::wait4(pid, &mut status, 0, &mut usage) < 0
            && io::Error::last_os_error().kind() == io::ErrorKind::Interrupted
        {}
        usage
    };
    let peak_kib = usage.ru_maxrss as u64 / if cfg!(target_vendor = "apple") { 1024 } else { 1 };
    Event::Finished { status: ExitStatus::from_raw(status), peak_kib, at: Instant::now() }
}

fn kill_all(group: pid_t) {
    kill(-group);
    descendants().iter().for_each(|process| kill(process.pid));
}

fn kill(pid: pid_t) {
    // SAFETY: it takes plain integers, and fails harmlessly if the process has gone.
    unsafe { libc::kill(pid, libc::SIGKILL) };
}

struct Process {
    pid: pid_t,
    parent: pid_t,
    resident_kib: u64,
}

/// The program and all that it started. Empty where there is no Linux `/proc`.
fn descendants() -> Vec<Process> {
    let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
    let pids = entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok());
    let mut others: Vec<_> = pids.filter_map(inspect).collect();
    let (mut found, mut parents) = (Vec::new(), vec![process::id() as pid_t]);
    while let Some(parent) = parents.pop() {
        for child in others.extract_if(.., |process| process.parent == parent) {
            parents.push(child.pid);
            found.push(child);
        }
    }
    found
}

fn inspect(pid: pid_t) -> Option<Process> {
    let stat = fs::read(format!("/proc/{pid}/stat")).ok()?;
    let stat = String::from_utf8_lossy(&stat);
    // The process's name comes in brackets, and may hold anything.
    let fields: Vec<_> = stat.rsplit_once(") ")?.1.split(' ').collect();
    // SAFETY: it takes a plain integer.
    let page_kib = unsafe { libc::sysconf(libc::_SC_PAGESIZE) } as u64 / 1024;
    let resident_kib = fields.get(21)?.parse::<u64>().ok()? * page_kib;
    Some(Process { pid, parent: fields.get(1)?.parse().ok()?, resident_kib })
}
