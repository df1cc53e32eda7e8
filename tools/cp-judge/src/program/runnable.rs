//! A program to run: a path with arguments, or a command line.

use super::folder::{Folder, RunFolder};
use super::shell::{self, is_unknown_to_cmd, plain_words};
use crate::process;
use crate::process::disk::DiskWatch;
use crate::process::executables::{locate, runs_by_itself};
use crate::process::execution::{Ending, Execution, OUTPUT_LIMIT};
use crate::process::launch::{Call, Launch, Role, Running};
use crate::process::streams::{Stream, our_stdin};
use anyhow::{Context, Result, bail};
use cp_workspace::{FileNames, Limits, Task};
use std::ffi::{OsStr, OsString};
use std::io::{self, PipeReader, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;
use std::{fmt, iter, thread};
use tempfile::TempDir;

/// Where CPU time is unknown, the clock counts, and starting a program may take this much of it.
const STARTING: Duration = Duration::from_secs(1);

#[derive(Clone)]
pub struct Program {
    pub(crate) call: Call,
    pub(crate) origin: Origin,
    pub(crate) folder: Folder,
    /// The temporary folders that it runs from, which last as long as it does.
    pub(crate) files: Vec<Arc<TempDir>>,
    /// Whether each run gets a fresh copy of `files`, so that what it writes there cannot affect the
    /// next run.
    pub(crate) is_copied_for_each_run: bool,
    /// The compiler's warnings that may explain a failure, a sentence each.
    pub warnings: Vec<String>,
}

/// Where a program came from, with what the user typed for it.
#[derive(Clone, PartialEq)]
pub(crate) enum Origin {
    /// An executable that Cargo or the bundler made.
    Built,
    /// A source file, which is compiled or given to its interpreter.
    Source(String),
    /// A file that runs by itself.
    Executable(String),
    /// A program with arguments, of which the last `own_args` follow its file, as `-v` does in
    /// `python3 check.py -v`.
    Words {
        typed: Option<String>,
        own_args: usize,
    },
    Shell(String),
}

impl Origin {
    fn typed(&self) -> Option<&String> {
        match self {
            Self::Built => None,
            Self::Source(typed) | Self::Executable(typed) | Self::Shell(typed) => Some(typed),
            Self::Words { typed, .. } => typed.as_ref(),
        }
    }
}

impl Program {
    pub fn new(path: impl AsRef<OsStr>) -> Self {
        let is_file = Path::new(&path).is_absolute();
        let origin =
            if is_file { Origin::Built } else { Origin::Words { typed: None, own_args: 0 } };
        let call = Call { path: path.as_ref().into(), ..Call::default() };
        Self {
            call,
            origin,
            folder: Folder::Current,
            files: Vec::new(),
            is_copied_for_each_run: false,
            warnings: Vec::new(),
        }
    }

    /// A line of plain words is run directly, which saves starting a shell each time.
    pub(crate) fn of_line(line: &str, dir: Option<&Path>) -> Self {
        let (words, folder) = (plain_words(line).unwrap_or_default(), Folder::of(dir));
        let path = words.first().and_then(|name| locate(name, dir));
        // Only a shell runs its own commands, or a script with no `#!`.
        let Some(path) = path.filter(|path| runs_by_itself(path)) else {
            let (call, origin) = (shell::call(line, &[]), Origin::Shell(line.into()));
            return Self { call, origin, folder, ..Self::new("") };
        };
        let file = words.iter().position(|word| dir.unwrap_or("".as_ref()).join(word).is_file());
        let own_args = file.map_or(0, |index| words.len() - index - 1);
        let origin = Origin::Words { typed: Some(line.into()), own_args };
        Self { origin, folder, ..Self::new(path).with_args(&words[1..]) }
    }

    /// Makes a single file run in a fresh folder each time, as a solution of `task` does on a judge.
    /// Arguments may name files in the user's folder, so a program that has any stays there.
    pub(crate) fn in_fresh_folder(self, task: &Task) -> Self {
        match self.origin {
            Origin::Words { .. } | Origin::Shell(_) => self,
            _ => Self { folder: Folder::Fresh(FileNames::of(&task.table)), ..self },
        }
    }

    pub(crate) fn env(mut self, name: &str, value: &str) -> Self {
        self.call.variables.push((name.to_owned(), value.to_owned()));
        self
    }

    /// Adds arguments. A command line can be given them only once.
    pub fn with_args(&self, args: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Self {
        let args: Vec<OsString> = args.into_iter().map(|arg| arg.as_ref().into()).collect();
        let mut program = self.clone();
        if let Origin::Shell(line) = &self.origin {
            program.call = shell::call(line, &args);
            program.call.variables.extend(self.call.variables.clone());
        } else if !args.is_empty() {
            program.call.args.extend(args);
            program.origin = Origin::Words { typed: self.origin.typed().cloned(), own_args: 0 };
        }
        program
    }

    /// Like `with_args`, but before the arguments that the user gave after the program's file.
    pub(crate) fn with_first_args(&self, args: &[PathBuf]) -> Self {
        let mut program = self.with_args(args);
        if let Origin::Words { own_args, .. } = self.origin {
            program.call.args[self.call.args.len() - own_args..].rotate_left(own_args);
        }
        program
    }

    /// A shell command often writes to a file, so two copies of it should not run at once.
    pub(crate) fn needs_shell(&self) -> bool {
        matches!(self.origin, Origin::Shell(_))
    }

    pub(crate) fn words(&self) -> impl Iterator<Item = &OsString> {
        iter::once(&self.call.path).chain(&self.call.args)
    }

    /// An error means that the program could not be started, not that it failed.
    pub fn run(&self, input: &[u8], limits: Limits) -> Result<Execution> {
        self.run_as(Role::Judged, input, limits)
    }

    /// Returns an error unless the program exits with code 0.
    pub(crate) fn run_to_success(&self, input: &[u8], limits: Limits) -> Result<Execution> {
        let execution = self.run_as(Role::Trusted, input, limits)?;
        if execution.ending != Ending::Exited(0) {
            bail!("{}", self.failure(&execution));
        }
        Ok(execution)
    }

    /// Describes a failed run: how the program ended, and the end of its stderr.
    pub(crate) fn failure(&self, execution: &Execution) -> String {
        let ending = match execution.ending {
            Ending::OutOfTime => format!("hangs: it was stopped after {:.0?}", execution.time),
            ending => ending.to_string(),
        };
        let stderr = execution.end_of_stderr(12);
        format!("{self} {ending}\n{stderr}").trim_end().to_owned()
    }

    pub(crate) fn run_as(&self, role: Role, input: &[u8], limits: Limits) -> Result<Execution> {
        let (disk, folder) = (DiskWatch::start(), self.folder.for_a_run()?);
        let (running, stdout, stderr) = self.start(role, folder.store(input)?, limits, &folder)?;
        let mut execution =
            running.finish(stdout, stderr).with_context(|| format!("cannot run {self}"))?;
        for files in self.files.iter().filter(|_| self.is_copied_for_each_run) {
            execution.stderr = folder.without_copys_path(&execution.stderr, files.path());
        }
        if folder.is_fresh() {
            disk.finish()?;
        }
        if execution.stdout.len() <= OUTPUT_LIMIT && execution.stdout.trim_ascii().is_empty() {
            let written = folder.output_file()?;
            execution.stdout = if written.is_empty() { execution.stdout } else { written };
        }
        self.settle(execution, limits)
    }

    /// Runs it for a person to watch: what it prints is passed on as it comes, and is not kept.
    /// With no `input`, it reads the judge's own stdin.
    pub fn watch(
        &self,
        input: Option<&[u8]>,
        limits: Limits,
        mut stdout: impl Write,
        mut stderr: impl Write + Send,
    ) -> Result<Execution> {
        let folder = self.folder.for_a_run()?;
        let stdin = input.map_or_else(|| Ok(our_stdin()?), |input| folder.store(input))?;
        let (running, its_stdout, its_stderr) = self.start(Role::Judged, stdin, limits, &folder)?;
        let (is_blank, execution) = thread::scope(|scope| {
            scope.spawn(move || io::copy(&mut { its_stderr }, &mut stderr));
            let waiter = scope.spawn(|| running.wait());
            (pass_on(its_stdout, &mut stdout), waiter.join().expect("a worker panicked"))
        });
        let execution = execution.with_context(|| format!("cannot run {self}"))?;
        if is_blank? {
            stdout.write_all(&folder.output_file()?)?;
        }
        self.settle(execution, limits)
    }

    /// Returns the process, its stdout and its stderr.
    pub(crate) fn start(
        &self,
        role: Role,
        stdin: Stream,
        limits: Limits,
        folder: &RunFolder,
    ) -> Result<(Box<dyn Running>, PipeReader, PipeReader)> {
        let mut call = self.call.clone();
        if self.is_copied_for_each_run {
            for files in &self.files {
                call = folder.with_own_copy(&call, files.path())?;
            }
        }
        let launch = Launch {
            call,
            is_shell_line: self.needs_shell(),
            dir: folder.path.clone().into(),
            role,
            limits,
            limits_files: folder.is_fresh(),
        };
        process::start(&launch, stdin).with_context(|| format!("cannot run {self}"))
    }

    /// Compares a finished run with the limits, and sets its ending if it passed one.
    pub(crate) fn settle(&self, mut execution: Execution, limits: Limits) -> Result<Execution> {
        let was_not_found = match (execution.ending, &self.origin) {
            (Ending::Exited(0), _) => false,
            (_, Origin::Shell(line)) if cfg!(windows) => {
                is_unknown_to_cmd(line, self.folder.path())
            }
            (Ending::Exited(126 | 127), Origin::Shell(_)) => execution.stderr.starts_with("sh: "),
            // Windows has a `python` that only opens the Microsoft Store, and exits with this code.
            (ending, Origin::Words { .. }) => cfg!(windows) && ending == Ending::Exited(9009),
            _ => false,
        };
        if was_not_found {
            bail!("cannot run {self}: {}", execution.stderr.trim());
        }
        let filled_java_heap = execution.ending != Ending::Exited(0)
            && execution.stderr.contains("Terminating due to java.lang.OutOfMemoryError");
        if execution.stdout.len() > OUTPUT_LIMIT {
            execution.ending = Ending::TooMuchOutput;
        } else if filled_java_heap
            || execution.memory_kib.is_some_and(|peak| peak > limits.memory_kib)
        {
            execution.ending = Ending::OutOfMemory;
        } else if execution
            .cpu
            .map_or(execution.time > limits.time + STARTING, |cpu| cpu > limits.time)
        {
            execution.ending = Ending::OutOfTime;
        }
        Ok(execution)
    }
}

/// Copies a program's `output` as it comes. Returns whether it was all whitespace.
fn pass_on(mut output: PipeReader, to: &mut impl Write) -> io::Result<bool> {
    let (mut chunk, mut is_blank) = ([0; 1 << 14], true);
    while let count @ 1.. = output.read(&mut chunk)? {
        is_blank &= chunk[..count].trim_ascii().is_empty();
        to.write_all(&chunk[..count])?;
    }
    Ok(is_blank)
}

impl fmt::Display for Program {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let words: Vec<_> = self.words().map(|word| word.to_string_lossy()).collect();
        write!(f, "`{}`", self.origin.typed().unwrap_or(&words.join(" ")))
    }
}
