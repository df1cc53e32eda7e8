//! Terminals, pipes that stay open or close early, and a full disk.

use crate::program;
use anyhow::{Context, Result, ensure};
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Stdio};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

fn start(task: &str, stdin: Stdio, stdout: Stdio) -> Result<Child> {
    Ok(program(task)?.stdin(stdin).stdout(stdout).stderr(Stdio::piped()).spawn()?)
}

/// Fails, instead of hanging, if the program is waiting for more input.
fn patiently<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> Result<T> {
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || sender.send(work()));
    receiver.recv_timeout(Duration::from_secs(60)).context("the program is still waiting")
}

#[test]
fn answers_before_the_pipe_closes() -> Result<()> {
    let mut child = start("uz-m", Stdio::piped(), Stdio::piped())?;
    child.stdin.as_ref().context("no pipe")?.write_all(b"5\n")?;
    let stdout = BufReader::new(child.stdout.take().context("no pipe")?);
    ensure!(patiently(|| stdout.lines().next())?.transpose()? == Some("V".to_owned()));
    ensure!(child.wait()?.success());
    Ok(())
}

#[test]
fn a_closed_pipe_ends_quietly() -> Result<()> {
    let mut child = start("uz-h", Stdio::piped(), Stdio::piped())?;
    drop(child.stdout.take());
    write!(child.stdin.take().context("no pipe")?, "100000 {}", "1 ".repeat(100_000))?;
    let output = child.wait_with_output()?;
    ensure!(output.status.success() && output.stderr.is_empty(), "{output:?}");
    Ok(())
}

#[cfg(target_os = "linux")]
#[test]
fn a_failed_write_is_an_error() -> Result<()> {
    let full = std::fs::File::options().write(true).open("/dev/full")?;
    let mut child = start("uz-m", Stdio::piped(), full.into())?;
    child.stdin.take().context("no pipe")?.write_all(b"5\n")?;
    let output = child.wait_with_output()?;
    ensure!(output.status.code() == Some(2) && output.stderr.starts_with(b"cannot write"));
    Ok(())
}

#[cfg(unix)]
#[test]
fn answers_at_a_terminal() -> Result<()> {
    use rustix::pty;
    use std::fs::File;

    let cases =
        [("uz-l", "3\n4\n", "11\n"), ("ball", "R+ G+ G-\n", "1\nR-\n"), ("ball", "\n", "0\n\n")];
    for (task, typed, expected) in cases {
        let mut keyboard =
            File::from(pty::openpt(pty::OpenptFlags::RDWR | pty::OpenptFlags::NOCTTY)?);
        pty::grantpt(&keyboard).and_then(|()| pty::unlockpt(&keyboard))?;
        let terminal = File::open(pty::ptsname(&keyboard, Vec::new())?.to_str()?)?;
        let child = start(task, terminal.into(), Stdio::piped())?;
        keyboard.write_all(typed.as_bytes())?;
        let output = patiently(|| child.wait_with_output())??;
        ensure!(output.stdout == expected.as_bytes() && output.stderr.is_empty(), "{output:?}");
    }
    Ok(())
}
