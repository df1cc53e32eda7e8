//! `cargo cp`: arguments and presentation. The work is done in the libraries.

mod bench;
mod bundle;
mod export;
mod interrupt;
mod mark;
mod marks_table;
mod new;
mod run;
mod select;
mod show;
mod shrinking;
mod stress;
mod tasks;
mod test;

use anyhow::Result;
use clap::{Parser, Subcommand};
use cp_workspace::Workspace;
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
  cargo cp test mancala
  cargo cp stress uz-f --command f.py
  cargo cp bundle uz-w -o submit.rs
  cargo cp new two-sum"
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Show the tasks, with their titles and limits
    #[command(after_help = "Examples:\n  cargo cp list")]
    List,
    /// Show a task's statement, limits and samples, but not the idea
    #[command(after_help = "Examples:\n  cargo cp show uz-f")]
    Show {
        /// The task to show
        task: String,
    },
    Run(run::Args),
    Test(test::Args),
    Stress(stress::Args),
    Mark(mark::Args),
    Export(export::Args),
    Bundle(bundle::Args),
    Bench(bench::Args),
    New(new::NewArgs),
    Import(new::ImportArgs),
}

/// The exit code. When several tasks are worked on, the worst one counts.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    Success = 0,
    FailedCheck = 1,
    SetUpError = 2,
}

impl Status {
    fn of_check(passed: bool) -> Self {
        if passed { Self::Success } else { Self::FailedCheck }
    }

    /// Shows why the user's program could not be made. A compile error is a failed check.
    fn of_build(error: anyhow::Error) -> Self {
        if error.is::<cp_judge::CompileError>() { Self::FailedCheck } else { Self::SetUpError }
            .report(error)
    }

    /// Shows an error that should not stop work on other tasks.
    fn report(self, error: anyhow::Error) -> Self {
        // Ctrl-C also ends the compilers that we start, and their failure is no news.
        interrupt::obey();
        show::error(&error);
        self
    }
}

fn main() -> ExitCode {
    cp_judge::init();
    cp_judge::on_notice(show::notice);
    // No Windows shell expands `class/*`.
    let command = Cli::parse_from(wild::args_os()).command;
    let _temporary_files = interrupt::watch();
    let status = run(command).unwrap_or_else(|error| Status::SetUpError.report(error));
    interrupt::obey();
    ExitCode::from(show::finish(status) as u8)
}

fn run(command: Command) -> Result<Status> {
    let workspace = Workspace::around(&env::current_dir()?)?;
    if matches!(command, Command::New(_) | Command::Import(_)) {
        for part in cp_scaffold::unused_in_template(&workspace.root) {
            show::warning(format!("`{part}` in the template's Cargo.toml is not used"));
        }
    }
    match command {
        Command::List => tasks::list(&workspace),
        Command::Show { task } => tasks::show(&workspace, &task),
        Command::Export(args) => export::run(&workspace, args),
        Command::Run(args) => run::run(&workspace, args),
        Command::Mark(args) => mark::run(&workspace, args),
        Command::Test(args) => test::run(&workspace, args),
        Command::Stress(args) => stress::run(&workspace, args),
        Command::Bundle(args) => bundle::run(&workspace, args),
        Command::Bench(args) => bench::run(&workspace, args),
        Command::New(args) => new::create(&workspace, args),
        Command::Import(args) => new::import(&workspace, args),
    }
}
