//! `cargo cp`: arguments and presentation. The work is done in the libraries.

mod commands;
mod interrupt;
mod options;
mod report;
mod status;
mod watch;

use anyhow::{Result, anyhow};
use clap::Parser;
use commands::Command;
use cp_workspace::Workspace;
use status::Status;
use std::env;
use std::process::ExitCode;

/// Judges programs offline, makes the file to submit, and starts new tasks.
///
/// TASK can be a task's name, the start of its name, its letter, or its folder, such as `.`.
/// The exit code is 0 for success, 1 if a check failed, and 2 for an error.
#[derive(Parser)]
#[command(
    name = "cargo cp",
    bin_name = "cargo cp",
    version,
    after_help = "Examples:
  cargo cp list
  cargo cp learn mine --watch
  cargo cp test mancala
  cargo cp stress F --command mine/f.py
  cargo cp bundle mancala -o submit.rs
  cargo cp new two-sum

README.md links to a guide for each use."
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

fn main() -> ExitCode {
    cp_judge::process::init();
    // No Windows shell expands `class/*`.
    let command = Cli::parse_from(wild::args_os()).command;
    let _temporary_files = interrupt::watch();
    let mut status = run(command).unwrap_or_else(|error| Status::SetUpError.report(error));
    interrupt::obey();
    if let Some(cause) = report::console::lost_output() {
        status = Status::SetUpError.report(anyhow!("cannot print: {cause}"));
    }
    ExitCode::from(status as u8)
}

fn run(command: Command) -> Result<Status> {
    command.run(Workspace::around(&env::current_dir()?)?)
}
