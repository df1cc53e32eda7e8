//! Judges one of a pupil's files, unless its verdict is in the cache and still stands.

use super::overflow;
use crate::process::executables::locate;
use crate::program::command::words;
use crate::program::submission::SharedCopy;
use crate::suite::cache::Cache;
use crate::suite::changes::{reachable_folders, real_path};
use crate::suite::judging::{Entry, Outcome, Plan, judge_one};
use crate::suite::session::Session;
use crate::suite::{NoCases, Pick, Suite, references};
use crate::verdict::case::{Provenance, TestCase};
use crate::verdict::judge::Verdict;
use anyhow::Result;
use cp_workspace::{Fingerprint, Snapshot, Task};
use serde::{Deserialize, Serialize};
use std::env;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

pub(super) struct PupilsFile {
    pub path: PathBuf,
    /// Its path in the pupil's folder.
    pub name: PathBuf,
    /// The place of the task that it stands for.
    pub task: Option<usize>,
}

pub struct Attempt {
    pub path: PathBuf,
    /// Its path in the pupil's folder.
    pub name: PathBuf,
    pub diagnosis: Diagnosis,
    pub(super) saved: SystemTime,
}

#[derive(Serialize, Deserialize)]
pub struct Diagnosis {
    /// Its one failure is on a sample, or else on the smallest case that it fails.
    pub outcome: Outcome,
    /// That case, as in `sample 1`.
    pub failed_case: Option<String>,
    /// An overflow or an overrun that a checked run has shown on that case.
    pub overflow: Option<String>,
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
    pub fn is_accepted(&self) -> bool {
        self.diagnosis.outcome.is_accepted()
    }
}

impl From<Outcome> for Diagnosis {
    fn from(outcome: Outcome) -> Self {
        Self { outcome, failed_case: None, overflow: None }
    }
}

impl Context<'_> {
    /// It is first tried without the other tasks' files, so that saving one of them cannot change
    /// its verdict. If it may have failed for lack of one, it gets the whole folder.
    pub fn judge(&self, file: &PupilsFile) -> Attempt {
        let is_near = |other: &&PupilsFile| other.task.is_none() || other.task == file.task;
        let near: Vec<_> = self.files.iter().filter(is_near).collect();
        let mut diagnosis = self.cached(file, &near);
        if near.len() < self.files.len() && self.may_lack_a_file(file, &diagnosis.outcome) {
            diagnosis = self.cached(file, &Vec::from_iter(self.files));
        }
        let saved = file.path.metadata().and_then(|it| it.modified());
        let (path, name) = (file.path.clone(), file.name.clone());
        Attempt { path, name, diagnosis, saved: saved.unwrap_or(SystemTime::UNIX_EPOCH) }
    }

    /// A missing file stops a compiler, and crashes a script.
    fn may_lack_a_file(&self, file: &PupilsFile, outcome: &Outcome) -> bool {
        let is_script =
            self.session.sources.languages.of(&file.path).is_some_and(|it| it.is_interpreted());
        let has_crashed =
            outcome.first_failure().is_some_and(|(_, it)| it.verdict == Verdict::RuntimeError);
        matches!(outcome, Outcome::CompileError(_)) || is_script && has_crashed
    }

    fn cached(&self, file: &PupilsFile, copied: &[&PupilsFile]) -> Diagnosis {
        let cache = Cache { dir: self.session.workspace.target_dir.join("cp-verdicts") };
        let key = self.key(file, copied);
        if let Some(diagnosis) = cache.get(key) {
            return diagnosis;
        }
        (self.progress)(&file.name);
        let diagnosis =
            self.diagnose(file, copied).unwrap_or_else(|error| Outcome::not_judged(error).into());
        // A file may have been saved while it was judged.
        if diagnosis.outcome.fault().is_none() && self.key(file, copied) == key {
            cache.put(key, &diagnosis);
        }
        diagnosis
    }

    /// Stands for everything that the verdict could depend on.
    fn key(&self, file: &PupilsFile, copied: &[&PupilsFile]) -> Fingerprint {
        let (session, task) = (self.session, self.task);
        let (workspace, sources) = (&session.workspace, &session.sources);
        let language = sources.languages.of(&file.path);
        let mut paths: Vec<_> = copied.iter().map(|file| real_path(&file.path)).collect();
        paths.extend([task.samples_dir.clone(), workspace.stored_cases_dir(&task.name)]);
        paths.extend(references::sources(workspace));
        // This tool, and the language's compilers.
        paths.extend(env::current_exe());
        for command in language.iter().flat_map(|it| it.builds.iter().chain([&it.run])) {
            paths.extend(
                words(command).first().and_then(|name| locate(name, Some(&workspace.root))),
            );
        }
        // The user's own commands, and Cargo, work on the files where they lie.
        if task.table.helpers().next().is_some()
            || language.is_some_and(|language| language.is_users)
            || workspace.binary_at(&file.path).is_some()
        {
            paths.extend(reachable_folders(session, &[]));
        }
        let skipped = [self.dir, &workspace.target_dir].map(real_path);
        let files = Snapshot::of(&paths, &[&skipped[0], &skipped[1]]).fingerprint_of_contents();
        let names: Vec<_> = copied.iter().map(|file| &file.name).collect();
        let settings = format!("{task:?} {}", workspace.settings);
        let limits = (session.options.time, session.options.memory_kib);
        Fingerprint::of((&file.name, names, files, settings, limits))
    }

    /// The samples go first, as they need no generator.
    fn diagnose(&self, file: &PupilsFile, copied: &[&PupilsFile]) -> Result<Diagnosis> {
        let session = self.session;
        let files: Vec<_> = copied.iter().map(|file| (&*file.path, &*file.name)).collect();
        let copy = SharedCopy::of(&files, &session.sources.languages)?;
        let program = &match session.sources.submission(&file.path, &copy) {
            Ok(program) => program,
            Err(error) => return Ok(Outcome::not_built(error).into()),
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
            let entry = Entry { suite: &suite, program, earlier: outcome.results() };
            outcome = judge_one(session, entry, Plan::ToFirstFailure);
            if let Some((at, _)) = outcome.first_failure() {
                let case = &suite.cases[at];
                // The verdict stands even if the checked run cannot be made.
                let overflow = self.checked_run(file, &copy, &suite, case).unwrap_or_default();
                return Ok(Diagnosis { outcome, failed_case: Some(title(case)), overflow });
            }
            if !outcome.is_accepted() {
                break;
            }
        }
        Ok(outcome.into())
    }

    /// Runs a compiled program on `case` as `--debug` would.
    fn checked_run(
        &self,
        file: &PupilsFile,
        copy: &SharedCopy,
        suite: &Suite,
        case: &TestCase,
    ) -> Result<Option<String>> {
        if self.session.sources.languages.of(&file.path).is_none_or(|it| it.checks.is_empty()) {
            return Ok(None);
        }
        let session = self.session.for_debugging()?;
        let program = session.sources.submission(&file.path, copy)?;
        let judgement = session.judge(self.task, &suite.rules, program)?.judge(case)?;
        Ok(overflow::in_run(&judgement.execution, &file.path, copy))
    }
}

fn title(case: &TestCase) -> String {
    let kind = match case.provenance {
        Provenance::Sample => "sample",
        Provenance::Generated => "generated case",
        Provenance::Stored | Provenance::Given => "case",
    };
    format!("{kind} {}", case.name)
}
