//! Terminals, pipes that stay open or close early, and a full disk.

use crate::{program, trial};
use anyhow::{Context, Result, ensure};
use libtest_mimic::Trial;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

pub fn trials() -> Vec<Trial> {
    vec![
        trial("streams::open_pipe".into(), answers_before_the_pipe_closes),
        trial("streams::closed_pipe".into(), a_closed_pipe_ends_quietly),
        #[cfg(target_os = "linux")]
        trial("streams::full_disk".into(), a_failed_write_is_an_error),
        #[cfg(unix)]
        trial("streams::terminal".into(), answers_at_a_terminal),
    ]
}

fn start(task: &str, stdin: Stdio, stdout: Stdio) -> Result<Child> {
    Ok(Command::new(program(task)?.path())
        .stdin(stdin)
        .stdout(stdout)
        .stderr(Stdio::piped())
        .spawn()?)
}

/// Fails, instead of hanging, if the program is waiting for more input.
fn patiently<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> Result<T> {
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || sender.send(work()));
    receiver.recv_timeout(Duration::from_secs(60)).context("the program is still waiting")
}

fn answers_before_the_pipe_closes() -> Result<()> {
    let mut child = start("uz-m", Stdio::piped(), Stdio::piped())?;
    child.stdin.as_ref().context("no pipe")?.write_all(b"5\n")?;
    let stdout = BufReader::new(child.stdout.take().context("no pipe")?);
    ensure!(patiently(|| stdout.lines().next())?.transpose()? == Some("V".to_owned()));
    ensure!(child.wait()?.success());
    Ok(())
}

fn a_closed_pipe_ends_quietly() -> Result<()> {
    let mut child = start("uz-h", Stdio::piped(), Stdio::piped())?;
    drop(child.stdout.take());
    write!(child.stdin.take().context("no pipe")?, "100000 {}", "1 ".repeat(100_000))?;
    let output = child.wait_with_output()?;
    ensure!(output.status.success() && output.stderr.is_empty(), "{output:?}");
    Ok(())
}

#[cfg(target_os = "linux")]
fn a_failed_write_is_an_error() -> Result<()> {
    let full = std::fs::File::options().write(true).open("/dev/full")?;
    let mut child = start("uz-m", Stdio::piped(), full.into())?;
    child.stdin.take().context("no pipe")?.write_all(b"5\n")?;
    let output = child.wait_with_output()?;
    ensure!(output.status.code() == Some(2) && output.stderr.starts_with(b"cannot write"));
    Ok(())
}

#[cfg(unix)]
fn answers_at_a_terminal() -> Result<()> {
    let cases =
        [("uz-l", "3\n4\n", "11\n"), ("ball", "R+ G+ G-\n", "1\nR-\n"), ("ball", "\n", "0\n\n")];
    for (task, typed, expected) in cases {
        let terminal = nix::pty::openpty(None, None)?;
        let child = start(task, terminal.slave.into(), Stdio::piped())?;
        let mut keyboard = std::fs::File::from(terminal.master);
        keyboard.write_all(typed.as_bytes())?;
        let output = patiently(|| child.wait_with_output())??;
        ensure!(output.stdout == expected.as_bytes() && output.stderr.is_empty(), "{output:?}");
    }
    Ok(())
}
