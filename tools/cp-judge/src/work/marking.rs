//! Judges many people's programs on one set of cases.

use super::session::Session;
use crate::process::parallel::{cores, in_parallel};
use crate::program::compile_error::CompileError;
use crate::program::languages::Languages;
use crate::program::submission::Submission;
use crate::verdict::case::TestCase;
use crate::verdict::judge::{Judge, Judgement, Verdict};
use crate::verdict::result::CaseResult;
use crate::verdict::rules::Rules;
use anyhow::{Context, Result};
use cp_workspace::Task;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use walkdir::WalkDir;

pub struct Marking<'a> {
    pub task: &'a Task,
    pub rules: &'a Arc<Rules>,
    pub session: &'a Session,
    pub cases: &'a [TestCase],
}

/// What one file earned.
pub enum Mark {
    /// A result for each case.
    Judged(Vec<CaseResult>),
    /// With the compiler's first error.
    DoesNotCompile(String),
    NotAProgram,
    /// Through no fault of its own, such as a missing compiler or a checker that crashed.
    NotMarked(anyhow::Error),
}

struct Run {
    result: CaseResult,
    error: Option<String>,
}

impl Marking<'_> {
    /// A mark for each of `files`. `progress` is told how many runs have ended, and of how many.
    /// Where a file's first failure is RE, it comes with the error.
    pub fn mark(
        &self,
        files: &[PathBuf],
        progress: &(dyn Fn(usize, usize) + Sync),
    ) -> Vec<(Mark, Option<String>)> {
        let judges = in_parallel(files, cores(), |file| self.judge_for(file));
        let runs: Vec<_> = (judges.iter().flatten())
            .flat_map(|judge| self.cases.iter().map(move |case| (judge, case)))
            .collect();

        // Programs that run side by side slow each other. So each gets twice the time, and one that
        // needed some of the extra is run again afterwards, alone and under the real limit. So is one
        // that got no verdict, as the cause may have been another's, such as a full disk.
        let (jobs, ended) =
            (if self.rules.needs_shell() { 1 } else { cores() }, AtomicUsize::new(0));
        let first_tries = in_parallel(&runs, jobs, |(judge, case)| {
            let result = self.run(&judge.lenient(), case);
            progress(ended.fetch_add(1, Relaxed) + 1, runs.len());
            result
        });
        let mut first_tries = first_tries.into_iter();
        let mark = |judge: Result<Judge, Mark>| match judge {
            Ok(judge) => {
                let own = first_tries.by_ref().take(self.cases.len()).collect();
                self.confirm(&judge, own).unwrap_or_else(|error| (Mark::NotMarked(error), None))
            }
            Err(mark) => (mark, None),
        };
        judges.into_iter().map(mark).collect()
    }

    /// One program's mark and reason, once its doubtful first tries have been repeated.
    fn confirm(&self, judge: &Judge, tries: Vec<Result<Run>>) -> Result<(Mark, Option<String>)> {
        let mut runs = Vec::new();
        for (case, first_try) in self.cases.iter().zip(tries) {
            runs.push(match first_try {
                Ok(run) if !run.result.is_borderline(judge) => run,
                _ => self.run(judge, case)?,
            });
        }
        let failure = runs.iter().find(|run| run.result.verdict != Verdict::Accepted);
        let reason = failure.and_then(|run| run.error.clone());
        Ok((Mark::Judged(runs.into_iter().map(|run| run.result).collect()), reason))
    }

    /// The error is the mark of a file that cannot be run.
    fn judge_for(&self, file: &Path) -> Result<Judge, Mark> {
        let program = self
            .session
            .sources
            .submission(&Submission { file: file.into(), home: None })
            .map_err(|error| match error.downcast::<CompileError>() {
                Ok(rejection) => Mark::DoesNotCompile(rejection.first_error().to_owned()),
                Err(error) => Mark::NotMarked(error),
            })?;
        self.session
            .judge(self.task, self.rules, program.ok_or(Mark::NotAProgram)?)
            .map_err(Mark::NotMarked)
    }

    fn run(&self, judge: &Judge, case: &TestCase) -> Result<Run> {
        let judgement = judge.judge(case);
        let judgement = judgement.with_context(|| format!("case {}", case.name))?;
        let result = CaseResult::of(&judgement);
        let Judgement { verdict, execution: run, .. } = judgement;
        let error = || run.error_line().unwrap_or_else(|| format!("the program {}", run.ending));
        Ok(Run { result, error: (verdict == Verdict::RuntimeError).then(error) })
    }
}

impl CaseResult {
    /// Whether it ended within twice the limits on time, but not within them.
    fn is_borderline(&self, judge: &Judge) -> bool {
        let is_late =
            self.cpu.unwrap_or(self.time) > judge.limits.time || self.time > judge.limits.wait();
        is_late && self.verdict != Verdict::TimeLimit
    }
}

/// `paths`, with each folder replaced by the source files at any depth inside it. A folder that has
/// none stays, so that its pupil still gets a row.
pub fn files_in(paths: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let is_clutter = |name: &OsStr| name == "__MACOSX" || name.as_encoded_bytes().starts_with(b".");
    let mut files = Vec::new();
    for path in paths.iter().filter(|path| !path.ends_with("__MACOSX")) {
        let walk = WalkDir::new(path).min_depth(1).sort_by_file_name().into_iter();
        let before = files.len();
        for entry in
            walk.filter_entry(|entry| !is_clutter(entry.file_name())).take_while(|_| path.is_dir())
        {
            let file = entry?.into_path();
            files.extend(
                (file.is_file() && Languages::with(&().into())?.of(&file).is_some())
                    .then_some(file),
            );
        }
        files.extend((files.len() == before).then(|| path.clone()));
    }
    Ok(files)
}
