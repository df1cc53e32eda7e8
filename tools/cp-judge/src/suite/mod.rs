//! A task's cases, and many programs on them.
//!
//! `test`, `bundle`, `learn`, `mark` and `grade` get their cases as a [`Suite`], and run them through
//! [`judging::judge_all`]. [`scoring`] turns the results into points.

pub mod changes;
mod folder;
mod generate;
pub mod helpers;
pub mod judging;
pub mod names;
pub mod references;
pub mod scoring;
pub mod session;

use crate::verdict::case::{Provenance, TestCase};
use crate::verdict::rules::Rules;
use anyhow::{Result, bail, ensure};
use cp_workspace::samples::SLOW;
use cp_workspace::{Case, Cases, Task, text};
use session::Session;
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// `export` writes this file beside the cases, so a folder that has it holds generated cases.
pub(crate) const STATEMENT: &str = "statement.md";

/// Which of a task's cases to take.
#[derive(Clone, Copy)]
pub enum Pick<'a> {
    Samples,
    /// The samples, the generated cases and the stored ones.
    Full {
        seed: u64,
    },
    /// `--cases DIR`, for a command that works on the `chosen` tasks.
    Folder {
        dir: &'a Path,
        chosen: &'a [Task],
    },
}

/// A task's cases, and the rules that they are judged by.
pub struct Suite {
    pub task: Task,
    pub cases: Vec<TestCase>,
    /// The user's folder that the cases are from, if any.
    pub folder: Option<PathBuf>,
    /// Why each of the other cases could not be read.
    pub unreadable: Vec<String>,
    pub(crate) rules: Arc<Rules>,
}

/// The error of a task that has no case in this folder.
#[derive(Debug)]
pub struct NoCases(PathBuf);

impl Suite {
    pub fn load(session: &Session, task: &Task, pick: Pick) -> Result<Self> {
        let suite = Self::load_readable(session, task, pick)?;
        ensure!(suite.unreadable.is_empty(), suite.unreadable.join("\n"));
        Ok(suite)
    }

    /// A case that cannot be read, such as one with no answer yet, is left out of `cases`.
    pub fn load_readable(session: &Session, task: &Task, pick: Pick) -> Result<Self> {
        let mut reader = CaseReader::new(session, task);
        let mut folder = None;
        let mut cases = match pick {
            Pick::Samples => reader.read(&session.sample_files(task)?, Provenance::Sample),
            Pick::Full { seed } => reader.full_set(seed)?,
            Pick::Folder { dir, chosen } => {
                let (dir, found) = folder::cases_in(&session.workspace, dir, task, chosen)?;
                let is_exported = dir.join(STATEMENT).exists();
                let provenance =
                    if is_exported { Provenance::Generated } else { Provenance::Given };
                folder = Some(dir);
                reader.read(&found.checked()?, provenance)
            }
        };
        if cases.is_empty() && reader.unreadable.is_empty() {
            bail!(NoCases(folder.unwrap_or(task.samples_dir.clone())));
        }
        recognise_samples(&mut cases, task);
        let rules = session.rules(task, &cases)?;
        Ok(Self { task: task.clone(), cases, folder, unreadable: reader.unreadable, rules })
    }

    /// The task's samples that can be read, under the same rules.
    pub(crate) fn samples(&self, session: &Session) -> Self {
        let (task, rules) = (self.task.clone(), self.rules.clone());
        let cases = session.readable_samples(&task);
        Self { task, cases, folder: None, unreadable: Vec::new(), rules }
    }
}

/// The cases of [`Pick::Full`], for a job that judges nothing.
pub(crate) fn full_set(session: &Session, task: &Task, seed: u64) -> Result<Vec<TestCase>> {
    let mut reader = CaseReader::new(session, task);
    let cases = reader.full_set(seed)?;
    ensure!(reader.unreadable.is_empty(), reader.unreadable.join("\n"));
    Ok(cases)
}

struct CaseReader<'a> {
    session: &'a Session,
    task: &'a Task,
    unreadable: Vec<String>,
}

impl<'a> CaseReader<'a> {
    fn new(session: &'a Session, task: &'a Task) -> Self {
        Self { session, task, unreadable: Vec::new() }
    }

    fn read(&mut self, files: &[Case], provenance: Provenance) -> Vec<TestCase> {
        let mut cases = Vec::new();
        for case in files {
            match TestCase::read(case, provenance, self.session.is_dialogue(self.task)) {
                Ok(case) => cases.push(case),
                Err(error) => self.unreadable.push(format!("{error:#}")),
            }
        }
        cases
    }

    /// The stored cases come last, so that adding one changes no other case's number.
    fn full_set(&mut self, seed: u64) -> Result<Vec<TestCase>> {
        let (session, task) = (self.session, self.task);
        let mut cases = match generate::numbered_set(session, task, seed)? {
            Some(cases) => cases,
            None => self.read(&session.sample_files(task)?, Provenance::Sample),
        };
        let stored = Cases::find(&session.workspace.stored_cases_dir(&task.name), &[SLOW]);
        for mut case in self.read(&stored.checked()?, Provenance::Stored) {
            if cases.iter().any(|other| other.name == case.name) {
                case.name.insert_str(0, "stored/");
            }
            let is_twin = |other: &TestCase| {
                other.provenance == Provenance::Generated && other.input == case.input
            };
            match cases.iter().position(is_twin) {
                // An input should count only once. With subtasks both cases stay, because a
                // subtask's pattern may match either name.
                Some(twin) if !task.table.has_subtasks() => cases[twin] = case,
                _ => cases.push(case),
            }
        }
        Ok(cases)
    }
}

/// A case is a sample only if it has a sample's input. Its name proves nothing.
fn recognise_samples(cases: &mut [TestCase], task: &Task) {
    let samples = Cases::find(&task.samples_dir, &[]).cases;
    let inputs: Vec<_> = samples.iter().flat_map(Case::input).collect();
    for case in cases {
        let has_its_input = |input: &Vec<u8>| text::lines(input).eq(text::lines(&case.input));
        if inputs.iter().any(has_its_input) {
            case.provenance = Provenance::Sample;
        }
    }
}

impl fmt::Display for NoCases {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let dir = self.0.display();
        write!(f, "found no case in {dir}; a case is NAME.in with NAME.out or NAME.ans")
    }
}
