//! `cargo cp run`

use crate::options;
use crate::report::console::Progress;
use crate::report::run::{self, Relay};
use crate::status::Status;
use anyhow::{Context, Result};
use cp_judge::process::execution::Ending;
use cp_judge::program::runnable::Program;
use cp_judge::work::session::Options;
use cp_workspace::{Limits, Workspace, text};
use std::ffi::OsString;
use std::io::{self, ErrorKind, IsTerminal, Read};
use std::path::PathBuf;
use std::time::Duration;
use std::{fs, slice};

/// Run a solution and see what it prints, with no answer needed
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cargo cp run mancala samples/mancala/1.in
  cargo cp run mancala samples/mancala/1.in -- --explain
  cargo cp run . big.txt --debug
  cargo cp run uz-f --command f.py")]
pub struct Args {
    /// The task whose solution to run
    task: String,
    /// Run it once on each of these [default: stdin]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Run this source file or shell command instead of the task's solution
    #[arg(long, value_name = "CMD")]
    command: Option<String>,
    /// Check for overflow and run debug assertions
    #[arg(long)]
    debug: bool,
    /// Passed on to the solution, such as --explain
    #[arg(last = true)]
    args: Vec<OsString>,
}

pub fn run(workspace: Workspace, args: Args) -> Result<Status> {
    let options = Options { command: args.command, debug: args.debug, ..Options::default() };
    let session = options::session(workspace, options)?;
    let task = session.workspace.task(&args.task)?;
    let built =
        Progress::during("building", || session.solutions(slice::from_ref(&task)))?.remove(0);
    let (program, limits) = match built {
        Ok(program) => session.entrant(&task, program)?,
        Err(error) => return Ok(Status::of_build(error)),
    };
    let program = program.with_args(&args.args);
    if args.files.is_empty() {
        // A person or an interactor must see the program's replies before giving all the input.
        let is_live = io::stdin().is_terminal() || task.interactive;
        let mut input = Vec::new();
        if !is_live {
            io::stdin().read_to_end(&mut input)?;
        }
        return run_once(&program, limits, "stdin", (!is_live).then_some(input));
    }
    let run_file = |file: &PathBuf| {
        let input = fs::read(file).with_context(|| format!("cannot read {}", file.display()))?;
        run_once(&program, limits, &file.to_string_lossy(), Some(input))
    };
    let statuses = args
        .files
        .iter()
        .map(|file| run_file(file).unwrap_or_else(|error| Status::SetUpError.report(error)));
    Ok(statuses.fold(Status::Success, Status::max))
}

/// With no `input`, the program reads our stdin as it comes.
fn run_once(
    program: &Program,
    judged: Limits,
    name: &str,
    input: Option<Vec<u8>>,
) -> Result<Status> {
    // The user decides how long to wait. Only a runaway allocation is stopped.
    let memory_kib = Limits::GENEROUS.memory_kib.max(2 * judged.memory_kib);
    let limits = Limits { time: Duration::from_secs(u32::MAX.into()), memory_kib };
    let input = input.map(text::clean_input);
    let run = match program.watch(
        input.as_deref(),
        limits,
        Relay::to(io::stdout()),
        Relay::to(io::stderr()),
    ) {
        // A reader such as `head` may leave when it has seen enough.
        Err(error)
            if error
                .downcast_ref::<io::Error>()
                .is_some_and(|error| error.kind() == ErrorKind::BrokenPipe) =>
        {
            return Ok(Status::Success);
        }
        run => run?,
    };
    run::figures(name, &run, judged);
    Ok(Status::of_check(run.ending == Ending::Exited(0)))
}
