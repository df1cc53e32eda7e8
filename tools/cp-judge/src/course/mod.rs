//! A pupil's way through the tasks. The files in their folder are all that it goes by.

mod attempt;
mod overflow;

pub use attempt::{Attempt, Diagnosis};

use crate::program::languages::without_txt;
use crate::program::submission::{Words, files_in};
use crate::suite::names::{parts_of, shortest_name, spells, task_of_path, words};
use crate::suite::session::Session;
use anyhow::{Result, ensure};
use attempt::PupilsFile;
use cp_workspace::Task;
use std::cell::LazyCell;
use std::cmp::Reverse;
use std::path::{Path, PathBuf};

/// With more tasks than this to suggest, a file's name is no clue.
const MOST_SUGGESTIONS: usize = 3;

pub struct Review {
    /// The easiest first.
    pub steps: Vec<Step>,
    pub unnamed: Vec<UnnamedFile>,
}

pub struct Step {
    pub task: Task,
    /// The shortest name for a file that stands for it.
    pub short_name: String,
    /// The latest first.
    attempts: Vec<Attempt>,
}

/// A source file that stands for no task.
pub struct UnnamedFile {
    pub name: PathBuf,
    /// Names that would stand for the tasks that it may be meant for.
    pub suggestions: Vec<PathBuf>,
}

/// What the pupil should turn to.
pub enum Focus<'a> {
    Failure(&'a Step, &'a Attempt),
    Next(&'a Step),
    AllSolved,
}

impl Review {
    /// Judges each file in `dir` whose verdict may have changed, and tells `progress` its name.
    pub fn of(
        session: &Session,
        tasks: &[Task],
        dir: &Path,
        progress: &dyn Fn(&Path),
    ) -> Result<Self> {
        ensure!(!dir.is_file(), "{} is a file; name the folder that it is in", dir.display());
        let mut files = Vec::new();
        for path in if dir.exists() { files_in(dir)? } else { Vec::new() } {
            let name = path.strip_prefix(dir)?.to_owned();
            let words: Vec<_> = parts_of(&name).iter().map(|part| words(part)).collect();
            files.push(PupilsFile { task: task_of_path(&words, tasks), path, name });
        }
        let is_source = |file: &&PupilsFile| session.sources.languages.of(&file.path).is_some();
        let sources: Vec<_> = files.iter().filter(is_source).collect();

        let mut steps = Vec::new();
        for (at, task) in tasks.iter().enumerate() {
            let context = attempt::Context { session, task, dir, files: &files, progress };
            let own = sources.iter().filter(|file| file.task == Some(at));
            let mut attempts: Vec<_> = own.map(|file| context.judge(file)).collect();
            attempts.sort_by_key(|attempt| Reverse(attempt.saved));
            steps.push(Step {
                task: task.clone(),
                short_name: shortest_name(tasks, at).into(),
                attempts,
            });
        }
        steps.sort_by_key(|step| step.task.table.level.unwrap_or(u8::MAX));

        let mut unnamed = Vec::new();
        let contents = LazyCell::new(|| {
            Vec::from_iter(sources.iter().map(|it| (&it.path, Words::of(&it.path))))
        });
        for file in sources.iter().filter(|file| file.task.is_none()) {
            let mut others = contents.iter().filter(|(path, _)| **path != file.path);
            if !others.any(|(_, words)| words.names(&file.path)) {
                let suggestions = suggestions(&file.name, tasks, dir);
                unnamed.push(UnnamedFile { name: file.name.clone(), suggestions });
            }
        }
        Ok(Self { steps, unnamed })
    }

    /// The file that was saved last, with its task's step.
    pub fn latest(&self) -> Option<(&Step, &Attempt)> {
        let firsts = self.steps.iter().filter_map(|step| Some((step, step.attempts.first()?)));
        firsts.max_by_key(|(_, attempt)| attempt.saved)
    }

    /// The latest file's failure, or else the first task not begun, or else the first that fails.
    pub fn focus(&self) -> Focus<'_> {
        if let Some((step, attempt)) = self.latest()
            && !attempt.is_accepted()
        {
            return Focus::Failure(step, attempt);
        }
        if let Some(step) = self.steps.iter().find(|step| step.attempts.is_empty()) {
            return Focus::Next(step);
        }
        match self.steps.iter().find(|step| !step.is_solved()) {
            Some(step) => Focus::Failure(step, &step.attempts[0]),
            None => Focus::AllSolved,
        }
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

/// A task may be meant if a word of the file's name, less its digits, is the task's letter or a
/// word of its name. No suggestion is the name of a file that is there.
fn suggestions(file: &Path, tasks: &[Task], dir: &Path) -> Vec<PathBuf> {
    let name = without_txt(file);
    let stem = name.file_stem().unwrap_or_default().to_string_lossy();
    let clues = words(&stem.replace(char::is_numeric, " "));
    let may_be_meant = |&at: &usize| {
        let (name, its_words) = (&tasks[at].name, words(&tasks[at].name));
        spells(&clues, name) || clues.iter().any(|clue| its_words.contains(clue))
    };
    let free_name = |at| {
        let short = shortest_name(tasks, at);
        let stems = [short.into()].into_iter().chain((2..).map(|n| format!("{short}-{n}")));
        let mut names = stems
            .map(|stem| PathBuf::from(stem).with_extension(name.extension().unwrap_or_default()));
        names.find(|name| !dir.join(name).exists())
    };
    let meant: Vec<_> = (0..tasks.len()).filter(may_be_meant).collect();
    if meant.len() > MOST_SUGGESTIONS {
        return Vec::new();
    }
    meant.into_iter().filter_map(free_name).collect()
}
