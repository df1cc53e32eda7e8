//! One command's options, resolved once. Every job gets its programs, rules and judges from here.

use super::references::References;
use crate::program::runnable::Program;
use crate::program::runtime::{Allowance, Runtimes, with_java_set_up};
use crate::program::sources::Sources;
use crate::verdict::case::{Provenance, TestCase};
use crate::verdict::judge::Judge;
use crate::verdict::notes::Notes;
use crate::verdict::rules::{PROBED_CASES, Rules};
use anyhow::{Result, bail};
use cp_workspace::{Case, Cases, Convention, Limits, Task, TaskTable, Workspace};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

/// A sanitizer needs memory of its own, however small the task's limit is: up to 68 MB for a report.
const SANITIZER_KIB: u64 = 128 << 10;

/// What the user gives in place of a task's own.
#[derive(Clone, Default)]
pub struct Options {
    /// The solution.
    pub command: Option<String>,
    pub checker: Option<String>,
    pub interactor: Option<String>,
    pub convention: Option<Convention>,
    pub generator: Option<String>,
    pub reference: Option<String>,
    pub validator: Option<String>,
    pub time: Option<Duration>,
    /// A cap on the whole process, its runtime included.
    pub memory_kib: Option<u64>,
    /// Programs check their arithmetic and their assertions, and get more time and memory.
    pub debug: bool,
}

impl Options {
    /// The commands of the programs that they name.
    pub(crate) fn programs(&self) -> impl Iterator<Item = &String> {
        let Self { command, checker, interactor, generator, reference, validator, .. } = self;
        [command, checker, interactor, generator, reference, validator].into_iter().flatten()
    }

    /// Whether an option is given that makes sense for only one task.
    pub fn names_a_program(&self) -> bool {
        self.programs().next().is_some() || self.convention.is_some()
    }
}

pub struct Session {
    pub workspace: Arc<Workspace>,
    pub options: Options,
    pub(crate) notes: Notes,
    pub(crate) sources: Sources,
    pub(crate) references: References,
    runtimes: Arc<Runtimes>,
}

impl Session {
    pub fn new(workspace: Workspace, options: Options, notes: Notes) -> Result<Self> {
        let workspace = Arc::new(workspace);
        Ok(Self {
            sources: Sources::new(workspace.clone(), options.debug)?,
            references: References::new(workspace.clone(), notes.clone()),
            runtimes: Arc::default(),
            workspace,
            options,
            notes,
        })
    }

    /// A session with the same options, for the files as they are now.
    pub fn renewed(&self) -> Result<Self> {
        self.successor(self.workspace.reread()?, self.options.clone())
    }

    /// As if `--debug` had been given. A cap on memory that the user gave is raised as a task's is.
    pub(crate) fn for_debugging(&self) -> Result<Self> {
        let raised =
            |memory_kib| checked_limits(Limits { memory_kib, ..Limits::HELPER }).memory_kib;
        let memory_kib = self.options.memory_kib.map(raised);
        let options = Options { debug: true, memory_kib, ..self.options.clone() };
        self.successor((*self.workspace).clone(), options)
    }

    /// A new session that remembers which compilers work, and how much memory each runtime takes.
    fn successor(&self, workspace: Workspace, options: Options) -> Result<Self> {
        let mut successor = Self::new(workspace, options, self.notes.clone())?;
        successor.runtimes = self.runtimes.clone();
        successor.sources.compilers = self.sources.compilers.clone();
        Ok(successor)
    }

    pub(crate) fn is_dialogue(&self, task: &Task) -> bool {
        task.interactive || self.options.interactor.is_some()
    }

    /// Whether it is interactive, and has no interactor.
    pub fn lacks_interactor(&self, task: &Task) -> bool {
        task.interactive && task.table.interactor.is_none() && self.options.interactor.is_none()
    }

    /// For each of `tasks`, the program that the user gives, or else the task's own solution.
    pub fn solutions(&self, tasks: &[Task]) -> Result<Vec<Result<Program>>> {
        if let Some(line) = &self.options.command {
            return Ok(tasks.iter().map(|task| self.sources.given(task, line)).collect());
        }
        self.sources.solutions(tasks)
    }

    /// The Rust source file of the program that the user gives, or else of the task's own solution.
    pub fn rust_source(&self, task: &Task) -> Result<PathBuf> {
        match &self.options.command {
            Some(line) => self.sources.rust_file(task, line),
            None => self.workspace.solution_of(task).map(PathBuf::from),
        }
    }

    /// The task's rules, once its checker has been tried on the samples, and then on `cases`.
    pub fn rules(&self, task: &Task, cases: &[TestCase]) -> Result<Arc<Rules>> {
        let rules = self.untried_rules(task)?;
        if rules.has_checker() {
            let samples = self.readable_samples(task);
            // Even if there are many samples, some of `cases` must be tried too.
            let (early, late) = samples.split_at(samples.len().min(PROBED_CASES / 2));
            let is_new = |case: &&TestCase| samples.iter().all(|sample| sample.input != case.input);
            rules.vet(early.iter().chain(cases.iter().filter(is_new)).chain(late))?;
        }
        Ok(rules)
    }

    pub(crate) fn untried_rules(&self, task: &Task) -> Result<Arc<Rules>> {
        task.check_table()?;
        if self.lacks_interactor(task) {
            bail!(
                "{} is interactive, so it cannot be judged here without an interactor",
                task.name
            );
        }
        let (options, table) = (&self.options, &task.table);
        let checker = self.sources.helper(task, "checker", &options.checker, &table.checker)?;
        let interactor =
            self.sources.helper(task, "interactor", &options.interactor, &table.interactor)?;
        let table =
            TaskTable { convention: options.convention.or(table.convention), ..table.clone() };
        Rules::new(&table, checker, interactor).map(Arc::new)
    }

    /// Sets `program` up as a solution of `task`: in a folder of its own, and not charged for the
    /// memory of its runtime. Returns it with its limits.
    pub fn as_solution(&self, task: &Task, program: Program) -> Result<(Program, Limits)> {
        let Options { time, memory_kib, debug, .. } = self.options;
        let usual = if debug { checked_limits(task.limits) } else { task.limits };
        let program = with_java_set_up(program, debug);
        let Allowance { program, memory_kib, reason } = match memory_kib {
            Some(cap) => self.runtimes.cap(program, cap)?,
            None => self.runtimes.allow(program, usual.memory_kib)?,
        };
        reason.iter().for_each(|reason| self.notes.give(reason));
        Ok((program.in_fresh_folder(task), Limits { time: time.unwrap_or(usual.time), memory_kib }))
    }

    pub fn judge(&self, task: &Task, rules: &Arc<Rules>, program: Program) -> Result<Judge> {
        let (program, limits) = self.as_solution(task, program)?;
        Ok(Judge { program, limits, rules: rules.clone(), notes: self.notes.clone() })
    }

    /// The extensions of the source files that can be run.
    pub fn extensions(&self) -> Vec<&str> {
        self.sources.languages.extensions()
    }

    /// Whether the file is of a kind that people write, and that a build does not.
    pub fn is_source(&self, file: &Path) -> bool {
        let is_other_source =
            |extension| ["h", "hpp", "inc", "toml"].iter().any(|it| extension == *it);
        self.sources.languages.of(file).is_some() || file.extension().is_some_and(is_other_source)
    }

    /// Fails if an input has no answer, or an answer has no input.
    pub(crate) fn sample_files(&self, task: &Task) -> Result<Vec<Case>> {
        Cases::find(&task.samples_dir, &[]).checked()
    }

    pub(crate) fn readable_samples(&self, task: &Task) -> Vec<TestCase> {
        let read = |case| TestCase::read(case, Provenance::Sample, self.is_dialogue(task));
        Cases::find(&task.samples_dir, &[]).cases.iter().flat_map(read).collect()
    }

    /// A sample that has no answer yet can show nothing about a reference.
    pub(crate) fn answered_samples(&self, task: &Task) -> Result<Vec<TestCase>> {
        let mut samples = self.sample_files(task)?;
        samples.retain(|case| case.answer_path.is_some());
        samples.iter().map(|case| TestCase::read(case, Provenance::Sample, false)).collect()
    }
}

/// The limits of a run under `--debug`.
fn checked_limits(limits: Limits) -> Limits {
    let limits = limits.for_debugging();
    Limits { memory_kib: limits.memory_kib + SANITIZER_KIB, ..limits }
}
