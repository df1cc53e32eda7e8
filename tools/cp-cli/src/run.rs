//! `cargo cp run`

use crate::select::Programs;
use crate::{Status, show};
use anyhow::{Context, Result};
use cp_judge::{Ending, Judge, Sources, Terms};
use cp_workspace::{Limits, Workspace, describe};
use std::ffi::OsString;
use std::io::{self, ErrorKind, IsTerminal, Read, Write};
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

pub fn run(workspace: &Workspace, args: Args) -> Result<Status> {
    let task = workspace.task(&args.task)?;
    task.warnings.iter().for_each(show::warning);
    let sources = Sources::new(args.debug).in_workspace(workspace);
    let program =
        match Programs::new(workspace, slice::from_ref(&task), args.command.as_deref(), &sources) {
            Ok(programs) => programs.of(&task).map_err(|error| Status::FailedCheck.report(error)),
            Err(error) => Err(Status::of_build(error)),
        };
    let mut judge = match program {
        Ok(program) => Judge::of(&task, program, Terms { debug: args.debug, ..Terms::default() })?,
        Err(status) => return Ok(status),
    };
    if !args.args.is_empty() {
        judge.program = judge.program.with_args(&args.args);
    }
    if args.files.is_empty() {
        // A person or an interactor must see the program's replies before giving all the input.
        let is_live = io::stdin().is_terminal() || task.interactive;
        let mut input = Vec::new();
        if !is_live {
            io::stdin().read_to_end(&mut input)?;
        }
        return run_once(&judge, "stdin", (!is_live).then_some(input));
    }
    let run_file = |file: &PathBuf| {
        let input = fs::read(file).with_context(|| format!("cannot read {}", file.display()))?;
        run_once(&judge, &file.to_string_lossy(), Some(input))
    };
    let statuses = args
        .files
        .iter()
        .map(|file| run_file(file).unwrap_or_else(|error| Status::SetUpError.report(error)));
    Ok(statuses.fold(Status::Success, Status::max))
}

/// With no `input`, the program reads our stdin as it comes.
fn run_once(judge: &Judge, name: &str, input: Option<Vec<u8>>) -> Result<Status> {
    // The user decides how long to wait. Only a runaway allocation is stopped.
    let memory_kib = Limits::GENEROUS.memory_kib.max(2 * judge.limits.memory_kib);
    let limits = Limits { time: Duration::from_secs(u32::MAX.into()), memory_kib };
    let input = input.map(cp_workspace::text::clean_input);
    let run = match judge.program.watch(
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
    let time = show::milliseconds(run.charged_time());
    let mut line = format!(
        "{}: {time:.1} ms, {}",
        describe::printable(name.as_bytes()),
        show::memory(run.memory_kib)
    );
    if run.charged_time() > judge.limits.time {
        line += "; over the time limit";
    }
    if run.memory_kib > Some(judge.limits.memory_kib) {
        line += "; over the memory limit";
    }
    if run.ending != Ending::Exited(0) {
        line += &format!("; the program {}", run.ending);
    }
    show::tell(line);
    Ok(Status::of_check(run.ending == Ending::Exited(0)))
}

/// Passes a program's output on at once, and on a terminal escapes its control characters.
struct Relay<W> {
    stream: W,
    /// The start of a character whose other bytes have yet to come.
    held: Vec<u8>,
}

impl<W> Relay<W> {
    fn to(stream: W) -> Self {
        Self { stream, held: Vec::new() }
    }
}

impl<W: Write + IsTerminal> Write for Relay<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.stream.is_terminal() {
            self.held.extend(bytes);
            let cut = str::from_utf8(&self.held).err().filter(|error| error.error_len().is_none());
            let whole: Vec<_> = self
                .held
                .drain(..cut.map_or(self.held.len(), |error| error.valid_up_to()))
                .collect();
            self.stream.write_all(describe::printable(&whole).as_bytes())?;
        } else {
            self.stream.write_all(bytes)?;
        }
        self.flush().map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.stream.flush()
    }
}
