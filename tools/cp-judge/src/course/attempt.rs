//! Judges one of a pupil's files.

use super::files::PupilsFile;
use super::overflow;
use super::record::Key;
use crate::program::submission::SharedCopy;
use crate::suite::judging::{Entry, Outcome, Plan, judge_one};
use crate::suite::session::Session;
use crate::suite::{NoCases, Pick, Suite};
use crate::verdict::case::{Provenance, TestCase};
use crate::verdict::judge::Verdict;
use crate::verdict::rules::Rules;
use anyhow::Result;
use cp_workspace::Task;
use std::path::Path;
use std::sync::Arc;

pub struct Attempt {
    pub file: PupilsFile,
    /// Judging stops at the first failure.
    pub outcome: Outcome,
    /// Present if the file has just been judged, and has failed a case.
    pub failed_run: Option<FailedRun>,
}

/// A failure on a sample, or else on the smallest case that the program fails.
pub struct FailedRun {
    /// The compiler's warnings that may explain it.
    pub warnings: Vec<String>,
    case: TestCase,
    rules: Arc<Rules>,
    copy: SharedCopy,
}

pub(super) struct Context<'a> {
    pub session: &'a Session,
    pub task: &'a Task,
    /// The pupil's folder, and all that is in it.
    pub dir: &'a Path,
    pub files: &'a [PupilsFile],
    pub progress: &'a dyn Fn(&Path),
}

impl Attempt {
    pub(super) fn new(file: &PupilsFile, outcome: Outcome) -> Self {
        Self { file: file.clone(), outcome, failed_run: None }
    }

    pub fn is_accepted(&self) -> bool {
        self.outcome.is_accepted()
    }

    /// Whether the file has failed a case, and its language has checks that could say why.
    pub fn can_be_checked(&self, session: &Session) -> bool {
        let language = session.sources.languages.of(&self.file.path);
        self.failed_run.is_some() && language.is_some_and(|it| !it.checks.is_empty())
    }

    /// Builds the program again as `--debug` would, and runs it on the case that it failed. Returns
    /// the overflow or overrun that this shows. The verdict stands even if the run cannot be made.
    pub fn checked_run(&self, session: &Session, task: &Task) -> Option<String> {
        let FailedRun { case, rules, copy, .. } =
            self.failed_run.as_ref().filter(|_| self.can_be_checked(session))?;
        let session = session.for_debugging().ok()?;
        let program = session.sources.submission(&self.file.path, copy).ok()?;
        let judgement = session.judge(task, rules, program).ok()?.judge(case).ok()?;
        overflow::in_run(&judgement.execution, &self.file.path, copy)
    }
}

impl FailedRun {
    /// Such as `sample 1`.
    pub fn case_title(&self) -> String {
        let kind = match self.case.provenance {
            Provenance::Sample => "sample",
            Provenance::Generated => "generated case",
            Provenance::Stored | Provenance::Given => "case",
        };
        format!("{kind} {}", self.case.name)
    }
}

impl Context<'_> {
    /// The file is first built without the other tasks' files, so that saving one of those cannot
    /// change its verdict. If it may have failed for lack of one, it is built with the whole folder.
    /// `near_key` is the file's key with its [near](Self::near) files.
    pub fn judge(&self, file: &PupilsFile, near_key: Key) -> Attempt {
        let (near, whole) = (self.near(file), Vec::from_iter(self.files));
        let whole_is_solved =
            || near.len() < whole.len() && self.key(file, &whole).is_solved(self.session);
        if near_key.is_solved(self.session) || whole_is_solved() {
            return Attempt::new(file, Outcome::Ran(Vec::new()));
        }
        (self.progress)(&file.name);
        let attempt = self.judge_and_record(file, &near, near_key);
        if near.len() < whole.len() && self.may_lack_a_file(&attempt) {
            return self.judge_and_record(file, &whole, self.key(file, &whole));
        }
        attempt
    }

    /// The files that stand for no other task than `file` does.
    pub fn near(&self, file: &PupilsFile) -> Vec<&PupilsFile> {
        self.files.iter().filter(|other| other.task.is_none() || other.task == file.task).collect()
    }

    pub fn key(&self, file: &PupilsFile, copied: &[&PupilsFile]) -> Key {
        Key::of(self.session, self.task, self.dir, file, copied)
    }

    /// A missing file stops a compiler, and crashes a script.
    fn may_lack_a_file(&self, Attempt { file, outcome, .. }: &Attempt) -> bool {
        let is_script =
            self.session.sources.languages.of(&file.path).is_some_and(|it| it.is_interpreted());
        let has_crashed =
            outcome.first_failure().is_some_and(|(_, it)| it.verdict == Verdict::RuntimeError);
        matches!(outcome, Outcome::CompileError(_)) || is_script && has_crashed
    }

    fn judge_and_record(&self, file: &PupilsFile, copied: &[&PupilsFile], key: Key) -> Attempt {
        let attempt = self.run_cases(file, copied);
        let attempt =
            attempt.unwrap_or_else(|error| Attempt::new(file, Outcome::not_judged(error)));
        // A file may have been saved while it was judged.
        if attempt.is_accepted() && self.key(file, copied) == key {
            key.record_as_solved(self.session);
        }
        attempt
    }

    /// The samples go first, as they need no generator.
    fn run_cases(&self, file: &PupilsFile, copied: &[&PupilsFile]) -> Result<Attempt> {
        let session = self.session;
        let files: Vec<_> = copied.iter().map(|file| (&*file.path, &*file.name)).collect();
        let copy = SharedCopy::of(&files, &session.sources.languages)?;
        let program = match session.sources.submission(&file.path, &copy) {
            Ok(program) => program,
            Err(error) => return Ok(Attempt::new(file, Outcome::not_built(error))),
        };
        let mut outcome = Outcome::Ran(Vec::new());
        for pick in [Pick::Samples, Pick::Full { seed: 0 }] {
            let mut suite = match Suite::load(session, self.task, pick) {
                Err(error) if error.is::<NoCases>() && matches!(pick, Pick::Samples) => continue,
                suite => suite?,
            };
            // Among cases of one size a stored one goes first, as its name says what it shows.
            suite
                .cases
                .sort_by_key(|case| (case.input.len(), case.provenance != Provenance::Stored));
            let entry = Entry { suite: &suite, program: &program, earlier: outcome.results() };
            outcome = judge_one(session, entry, Plan::ToFirstFailure);
            if let Some((at, _)) = outcome.first_failure() {
                let failed_run = Some(FailedRun {
                    warnings: program.warnings,
                    case: suite.cases.swap_remove(at),
                    rules: suite.rules,
                    copy,
                });
                return Ok(Attempt { failed_run, ..Attempt::new(file, outcome) });
            }
            if !outcome.is_accepted() {
                break;
            }
        }
        Ok(Attempt::new(file, outcome))
    }
}
