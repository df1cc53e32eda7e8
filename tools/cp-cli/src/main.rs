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

/// An offline judge, a bundler and a task starter for this workspace.
///
/// TASK is a task's name, any start of it that fits no other, its letter, or its folder, such as `.`.
/// Exit code 0 is success, 1 a failed check, and 2 a usage or set-up error.
#[derive(Parser)]
#[command(
    name = "cargo cp",
    bin_name = "cargo cp",
    version,
    after_help = "Examples:
  cargo cp list
  cargo cp learn mine --watch
  cargo cp test mancala
  cargo cp stress uz-f --command f.py
  cargo cp bundle uz-w -o submit.rs
  cargo cp new two-sum"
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
