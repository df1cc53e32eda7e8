//! A pupil's way through the tasks. Their progress is whatever the files in their folder solve.

mod attempt;
mod files;
mod overflow;
mod record;

pub use attempt::{Attempt, FailedRun};
pub use files::{BUNDLE_NAME, UnnamedFile, create_folder};

use crate::suite::judging::Outcome;
use crate::suite::names::shortest_name;
use crate::suite::session::Session;
use anyhow::{Result, ensure};
use cp_workspace::Task;
use files::PupilsFile;
use record::Key;
use std::cmp::Reverse;
use std::collections::HashMap;
use std::mem;
use std::path::{Path, PathBuf};

pub struct Course {
    /// The pupil's folder.
    pub dir: PathBuf,
    /// The failures of the last review. Under `--watch`, they spare us judging every failing file
    /// at each save. The file that was saved last is always judged again.
    failures: HashMap<Key, Outcome>,
}

pub struct Review {
    /// The easiest first. There is at least one.
    pub steps: Vec<Step>,
    pub unnamed: Vec<UnnamedFile>,
    /// Files such as `f.txt`, which stand for a task that has no source file.
    pub in_no_language: Vec<PathBuf>,
}

pub struct Step {
    pub task: Task,
    /// The shortest name for a file that stands for it.
    pub short_name: String,
    /// The latest first.
    attempts: Vec<Attempt>,
}

impl Course {
    pub fn new(dir: PathBuf) -> Self {
        Self { dir, failures: HashMap::new() }
    }

    /// Starts the slow build that the pupil's first success needs, while they are still writing.
    pub fn prepare(session: &Session) {
        session.references.prepare();
    }

    /// Judges each file whose verdict is not known, and tells `progress` its name.
    pub fn review(
        &mut self,
        session: &Session,
        tasks: &[Task],
        progress: &dyn Fn(&Path),
    ) -> Result<Review> {
        ensure!(!tasks.is_empty(), "the workspace has no task");
        let (dir, files) = (&*self.dir, &PupilsFile::all_in(&self.dir, tasks)?);
        let is_source = |file: &&PupilsFile| session.sources.languages.of(&file.path).is_some();
        let sources: Vec<_> = files.iter().filter(is_source).collect();
        let last_save = sources.iter().filter(|it| it.task.is_some()).map(|it| it.saved).max();
        let remembered = mem::take(&mut self.failures);

        let mut steps = Vec::new();
        for (at, task) in tasks.iter().enumerate() {
            let context = attempt::Context { session, task, dir, files, progress };
            let mut attempts = Vec::new();
            for &file in sources.iter().filter(|file| file.task == Some(at)) {
                let key = context.key(file, &context.near(file));
                let attempt = match remembered.get(&key) {
                    Some(outcome) if Some(file.saved) != last_save => {
                        Attempt::new(file, outcome.clone())
                    }
                    _ => context.judge(file, key),
                };
                if !attempt.is_accepted() && attempt.outcome.fault().is_none() {
                    self.failures.insert(key, attempt.outcome.clone());
                }
                attempts.push(attempt);
            }
            attempts.sort_by_key(|attempt| Reverse(attempt.file.saved));
            let short_name = shortest_name(tasks, at).into();
            steps.push(Step { task: task.clone(), short_name, attempts });
        }
        steps.sort_by_key(|step| step.task.table.level.unwrap_or(u8::MAX));
        let has_no_source = |file: &&PupilsFile| {
            file.task.is_some() && sources.iter().all(|source| source.task != file.task)
        };
        let in_no_language = files.iter().filter(has_no_source).map(|it| it.name.clone()).collect();
        Ok(Review { steps, unnamed: files::unnamed(&sources, tasks, dir), in_no_language })
    }
}

impl Review {
    /// The file that was saved last, with its task's step.
    pub fn latest(&self) -> Option<(&Step, &Attempt)> {
        let firsts = self.steps.iter().filter_map(|step| Some((step, step.attempts.first()?)));
        firsts.max_by_key(|(_, attempt)| attempt.file.saved)
    }

    /// The first task that is not begun, or else the first that is not solved.
    pub fn next(&self) -> Option<&Step> {
        let not_begun = self.steps.iter().find(|step| step.attempts.is_empty());
        not_begun.or_else(|| self.steps.iter().find(|step| !step.is_solved()))
    }
}

impl Step {
    /// The file that solves it, or else the latest.
    pub fn best(&self) -> Option<&Attempt> {
        self.attempts.iter().find(|attempt| attempt.is_accepted()).or(self.attempts.first())
    }

    pub fn is_solved(&self) -> bool {
        self.attempts.iter().any(Attempt::is_accepted)
    }
}
