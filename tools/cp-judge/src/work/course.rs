//! A pupil's way through the tasks. The files in their folder are the only state.

use super::changes::{self, Stamp};
use super::class::HandedIn;
use super::exam::{self, Exam, Extent};
use super::marking::{self, Mark};
use super::test_set;
use crate::process::parallel::{cores, in_parallel};
use crate::program::runnable::Program;
use crate::program::submission::{Words, files_in};
use crate::suite::session::Session;
use crate::verdict::case::TestCase;
use anyhow::{Result, ensure};
use cp_workspace::samples::SLOW;
use cp_workspace::{Cases, Task};
use std::cmp::Reverse;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// It remembers its verdicts, so that a second look judges only what has changed.
pub struct Course {
    pub dir: PathBuf,
    /// By the file and the task's name.
    marks: HashMap<(PathBuf, String), (Stamp, Mark)>,
    /// By the task's name. A task may have none.
    generated: HashMap<String, (Stamp, Option<Exam>)>,
}

pub struct Review {
    /// The easiest first.
    pub steps: Vec<Step>,
    /// Source files that are named for no task.
    pub strangers: Vec<HandedIn>,
}

/// A task, and the files that are named for it, the latest first.
pub struct Step {
    pub task: Task,
    attempts: Vec<Attempt>,
}

pub struct Attempt {
    pub file: HandedIn,
    pub mark: Mark,
    saved: SystemTime,
}

/// What the pupil should turn to.
pub enum Focus<'a> {
    Failure(&'a Task, &'a Attempt),
    Next(&'a Task),
    AllSolved,
}

impl Course {
    pub fn new(dir: PathBuf) -> Self {
        Self { dir, marks: HashMap::new(), generated: HashMap::new() }
    }

    /// What a task's verdicts depend on, besides the pupil's file.
    pub fn paths_of(session: &Session, task: &Task) -> Vec<PathBuf> {
        let cases = [task.samples_dir.clone(), session.workspace.stored_cases_dir(&task.name)];
        [changes::of_the_rules(session, task), cases.into()].concat()
    }

    /// `progress` is told of each file that is judged.
    pub fn review(
        &mut self,
        session: &Session,
        tasks: &[Task],
        progress: &dyn Fn(&str),
    ) -> Result<Review> {
        let files = self.sources(session)?;
        let pairs = tasks.iter().flat_map(|task| {
            files.iter().filter(|it| it.is_named_for(task)).map(move |file| (task, file))
        });
        let key = |task: &Task, file: &HandedIn| (file.path().to_owned(), task.name.clone());
        let mut changed = Vec::new();
        for (task, file) in pairs {
            let stamp = Stamp::of(
                &[Self::paths_of(session, task), changes::with_its_parts(session, file.path())]
                    .concat(),
            );
            if self
                .marks
                .get(&key(task, file))
                .is_none_or(|(known, mark)| *known != stamp || mark.code().is_none())
            {
                changed.push((task, file, stamp));
            }
        }
        let programs = in_parallel(&changed, cores(), |(_, file, _)| {
            marking::build(session, &file.submission)
        });
        for ((task, file, stamp), program) in changed.into_iter().zip(programs) {
            progress(&file.label);
            let judged =
                |program| self.judge(session, task, &program).unwrap_or_else(Mark::of_error);
            let mark = program.map_or_else(|mark| mark, judged);
            self.marks.insert(key(task, file), (stamp, mark));
        }

        let step = |task: &Task| {
            let attempt = |file: &HandedIn| Attempt {
                file: file.clone(),
                mark: self.marks[&key(task, file)].1.clone(),
                saved: saved(file.path()),
            };
            let mut attempts: Vec<_> =
                files.iter().filter(|it| it.is_named_for(task)).map(attempt).collect();
            attempts.sort_by_key(|attempt| Reverse(attempt.saved));
            Step { task: task.clone(), attempts }
        };
        let mut steps: Vec<_> = tasks.iter().map(step).collect();
        steps.sort_by_key(|step| step.task.table.level.unwrap_or(u8::MAX));
        let words: Vec<_> = files.iter().map(|file| Words::of(file.path())).collect();
        let is_stranger = |file: &&HandedIn| {
            !tasks.iter().any(|task| file.is_named_for(task))
                && !files
                    .iter()
                    .zip(&words)
                    .any(|(it, words)| it.path() != file.path() && words.names(file.path()))
        };
        Ok(Review { steps, strangers: files.iter().filter(is_stranger).cloned().collect() })
    }

    fn sources(&self, session: &Session) -> Result<Vec<HandedIn>> {
        let dir = &self.dir;
        ensure!(!dir.is_file(), "{} is a file; name the folder that it is in", dir.display());
        let mut files = if dir.exists() { files_in(dir)? } else { Vec::new() };
        files.retain(|file| session.sources.languages.of(file).is_some());
        Ok(files.into_iter().map(|file| HandedIn::in_folder(dir, file)).collect())
    }

    /// The samples and the stored cases go first: they need no build, and their names say what they
    /// show.
    fn judge(&mut self, session: &Session, task: &Task, program: &Program) -> Result<Mark> {
        let sit = |exam| {
            Mark::of(
                exam::sit(session, &[(exam, program)], Extent::ToFirstFailure, &|_, _| ())
                    .remove(0),
            )
        };
        let stored = Exam::new(session, task, stored_cases(session, task)?)?;
        let mark = sit(&stored);
        if !mark.is_accepted() {
            return Ok(mark);
        }
        let stamp = Stamp::of(&Self::paths_of(session, task));
        if self.generated.get(&task.name).is_none_or(|(known, _)| *known != stamp) {
            let cases = test_set::generate(session, task, 0)?;
            let exam = cases
                .map(|cases| Exam::new(session, task, labelled("generated case", cases)))
                .transpose()?;
            self.generated.insert(task.name.clone(), (stamp, exam));
        }
        let generated = self.generated[&task.name].1.as_ref();
        ensure!(generated.is_some() || !stored.cases.is_empty(), "{} has no cases", task.name);
        Ok(generated.map_or(mark, sit))
    }
}

fn stored_cases(session: &Session, task: &Task) -> Result<Vec<TestCase>> {
    let stored = Cases::find(&session.workspace.stored_cases_dir(&task.name), &[SLOW]).checked()?;
    let stored = stored.iter().map(|case| session.read(task, case)).collect::<Result<_>>()?;
    Ok([labelled("sample", session.samples(task)?), labelled("case", stored)].concat())
}

fn labelled(kind: &str, mut cases: Vec<TestCase>) -> Vec<TestCase> {
    cases.iter_mut().for_each(|case| case.name = format!("{kind} {}", case.name));
    cases
}

fn saved(file: &Path) -> SystemTime {
    file.metadata().and_then(|it| it.modified()).unwrap_or(SystemTime::UNIX_EPOCH)
}

impl Step {
    /// The file that solves it, or else the latest.
    pub fn best(&self) -> Option<&Attempt> {
        self.attempts.iter().find(|attempt| attempt.mark.is_accepted()).or(self.attempts.first())
    }

    pub fn is_solved(&self) -> bool {
        self.best().is_some_and(|attempt| attempt.mark.is_accepted())
    }
}

impl Review {
    /// The file that was saved last, with its task.
    pub fn latest(&self) -> Option<(&Task, &Attempt)> {
        let firsts =
            self.steps.iter().filter_map(|step| Some((&step.task, step.attempts.first()?)));
        firsts.max_by_key(|(_, attempt)| attempt.saved)
    }

    /// The latest file's failure, or else the first task not begun, or else the first that fails.
    pub fn focus(&self) -> Focus<'_> {
        if let Some((task, attempt)) = self.latest().filter(|(_, it)| !it.mark.is_accepted()) {
            return Focus::Failure(task, attempt);
        }
        let unsolved = self.steps.iter().filter(|step| !step.is_solved());
        match unsolved.min_by_key(|step| step.best().is_some()) {
            Some(step) => {
                step.best().map_or(Focus::Next(&step.task), |it| Focus::Failure(&step.task, it))
            }
            None => Focus::AllSolved,
        }
    }
}
