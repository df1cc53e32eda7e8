//! `cargo cp run`

use crate::options;
use crate::report::console::{self, Progress};
use crate::report::run::{self, Relay};
use crate::status::Status;
use anyhow::{Context, Result};
use cp_judge::process::execution::Ending;
use cp_judge::program::runnable::Program;
use cp_judge::suite::session::Options;
use cp_judge::verdict::case::TestCase;
use cp_judge::verdict::judge::Judge;
use cp_workspace::{Cases, Limits, Workspace, text};
use std::ffi::OsString;
use std::io::{self, ErrorKind, IsTerminal, Read};
use std::path::PathBuf;
use std::time::Duration;
use std::{fs, slice};

/// Run a solution on an input, and see its output, time and memory
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cargo cp run mancala samples/mancala/1.in
  cargo cp run mancala samples/mancala/1.in -- --explain
  cargo cp run . big.txt --debug
  cargo cp run F --command mine/f.py")]
pub struct Args {
    /// The task whose solution to run
    task: String,
    /// The input files. The solution runs once on each [default: stdin]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Run this source file or shell command instead of the task's solution
    #[arg(long, value_name = "CMD")]
    command: Option<String>,
    /// Check for overflow, and for an index outside its array
    #[arg(long)]
    debug: bool,
    /// Arguments for the solution, such as --explain
    #[arg(last = true)]
    args: Vec<OsString>,
}

pub fn run(workspace: Workspace, args: Args) -> Result<Status> {
    let options = Options { command: args.command, debug: args.debug, ..Options::default() };
    let session = options::session(workspace, options)?;
    let task = session.workspace.task(&args.task)?;
    let built =
        Progress::during("building", || session.solutions(slice::from_ref(&task)))?.remove(0);
    let solution = match built {
        Ok(program) => program,
        Err(error) => return Ok(Status::of_build(error)),
    };
    // At a terminal, the user can play the interactor's part.
    let is_typed = args.files.is_empty() && io::stdin().is_terminal();
    let mut judge = None;
    if task.table.interactor.is_some() && !is_typed {
        let talker =
            judge.insert(session.judge(&task, &session.rules(&task, &[])?, solution.clone())?);
        talker.program = talker.program.with_args(&args.args);
    }
    let (program, limits) = session.as_solution(&task, solution)?;
    let program = program.with_args(&args.args);
    let run = |case: TestCase| match &judge {
        Some(judge) => talk(judge, &case),
        None => run_once(&program, limits, &case.name, Some(&case.input)),
    };

    if is_typed || args.files.is_empty() && session.lacks_interactor(&task) {
        return run_once(&program, limits, "stdin", None);
    }
    if args.files.is_empty() {
        let mut input = Vec::new();
        io::stdin().read_to_end(&mut input)?;
        return run(TestCase::new("stdin", text::clean_input(input), None));
    }
    let run_file = |file: &PathBuf| {
        let input = fs::read(file).with_context(|| format!("cannot read {}", file.display()))?;
        // An interactor may need the answer that is stored beside its input.
        let stored = Cases::find(file, &[]).cases.pop().and_then(|case| case.expected().ok());
        run(TestCase::new(&file.to_string_lossy(), text::clean_input(input), stored))
    };
    let statuses = args
        .files
        .iter()
        .map(|file| run_file(file).unwrap_or_else(|error| Status::SetUpError.report(error)));
    Ok(statuses.fold(Status::Success, Status::max))
}

fn talk(judge: &Judge, case: &TestCase) -> Result<Status> {
    let judgement = judge.judge(case)?;
    run::dialogue(&case.name, &judgement, judge.limits);
    Ok(Status::of_check(judgement.is_accepted()))
}

/// With no `input`, the program reads our stdin as it comes.
fn run_once(program: &Program, judged: Limits, name: &str, input: Option<&[u8]>) -> Result<Status> {
    // The user decides how long to wait. Only a runaway allocation is stopped.
    let memory_kib = Limits::GENEROUS.memory_kib.max(2 * judged.memory_kib);
    let limits = Limits { time: Duration::from_secs(u32::MAX.into()), memory_kib };
    let (mut stdout, mut stderr) = (Relay::to(io::stdout()), Relay::to(io::stderr()));
    let run = match program.watch(input, limits, &mut stdout, &mut stderr) {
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
    if stdout.is_mid_line || stderr.is_mid_line {
        console::tell("");
    }
    run::figures(name, &run, judged);
    Ok(Status::of_check(run.ending == Ending::Exited(0)))
}
