//! Marks many people's programs for one task.

use super::exam::{self, Exam, Extent, Failure, OnProgress, Sheet};
use super::points::{Points, Scheme};
use super::test_set::{self, Provenance};
use crate::process::parallel::{cores, in_parallel};
use crate::program::compile_error::CompileError;
use crate::program::runnable::Program;
use crate::program::submission::{SharedCopy, Words, files_in, is_clutter};
use crate::suite::session::Session;
use crate::verdict::judge::Verdict;
use crate::verdict::result::CaseResult;
use anyhow::{Context, Result, ensure};
use cp_workspace::{Cases, Task};
use std::path::{Path, PathBuf};

/// Only this many pupils' programs exist at once, so that a whole school needs no more memory or
/// disk than a class.
pub(crate) const PUPILS_AT_ONCE: usize = 16;

/// An exam that gives points.
pub struct Paper {
    pub exam: Exam,
    pub scheme: Scheme,
    pub provenance: Provenance,
    /// For each case, whether pupils have seen its input.
    are_samples: Vec<bool>,
}

/// What one file earned.
#[derive(Clone)]
pub enum Mark {
    Judged(Sheet),
    DoesNotCompile(CompileError),
    /// With what it is instead.
    NotAProgram(String),
    /// Through no fault of its own, such as a missing compiler or a checker that crashed.
    NotMarked(String),
}

impl Paper {
    /// On the cases that are `given` with their folder, or else the generated set, or else the samples.
    pub fn new(session: &Session, task: &Task, given: Option<(&Path, Cases)>) -> Result<Self> {
        let (cases, provenance) = test_set::for_marking(session, task, given)?;
        let scheme = Scheme::of(task, &cases)?;
        let samples = Cases::find(&task.samples_dir, &[]).cases;
        let samples: Vec<_> = samples
            .iter()
            .flat_map(|case| case.input())
            .map(|it| test_set::as_generated(&it))
            .collect();
        let are_samples =
            cases.iter().map(|it| samples.contains(&test_set::as_generated(&it.input))).collect();
        Ok(Self { exam: Exam::new(session, task, cases)?, scheme, provenance, are_samples })
    }

    /// `None` if it is no program, or could not be marked.
    pub fn points(&self, mark: &Mark) -> Option<Points> {
        mark.code().map(|_| self.scheme.points(mark.results()))
    }

    pub fn is_sample(&self, case: usize) -> bool {
        self.are_samples[case]
    }

    /// Whether `mark` has WA on that case, and we made the case by our reading of the statement.
    pub fn may_rest_on_our_reading(&self, mark: &Mark, case: usize) -> bool {
        let is_wrong =
            mark.results().get(case).is_some_and(|it| it.verdict == Verdict::WrongAnswer);
        is_wrong && self.provenance.is_ours() && !self.is_sample(case)
    }
}

impl Mark {
    pub(crate) fn of(sheet: Result<Sheet>) -> Self {
        sheet.map_or_else(Self::of_error, Self::Judged)
    }

    /// Even a compile error is not the pupil's here, but a checker's or a reference's.
    pub(crate) fn of_error(error: anyhow::Error) -> Self {
        Self::NotMarked(format!("{error:#}"))
    }

    /// Such as `AC` or `CE`. `None` if it is no program, or could not be marked.
    pub fn code(&self) -> Option<&'static str> {
        match self {
            Self::Judged(sheet) => Some(sheet.verdict().code()),
            Self::DoesNotCompile(_) => Some("CE"),
            Self::NotAProgram(_) | Self::NotMarked(_) => None,
        }
    }

    pub fn is_accepted(&self) -> bool {
        matches!(self, Self::Judged(sheet) if sheet.first_failure.is_none())
    }

    pub fn results(&self) -> &[CaseResult] {
        if let Self::Judged(sheet) = self { &sheet.results } else { &[] }
    }

    pub fn passed(&self) -> usize {
        self.results().iter().filter(|result| result.verdict == Verdict::Accepted).count()
    }

    pub fn failure(&self) -> Option<&Failure> {
        if let Self::Judged(sheet) = self { sheet.first_failure.as_ref() } else { None }
    }
}

/// The error is the mark of a file that cannot be run.
pub(crate) fn build(session: &Session, submission: &Submission) -> Result<Program, Mark> {
    let mark =
        |error: anyhow::Error| error.downcast().map_or_else(Mark::of_error, Mark::DoesNotCompile);
    let (file, languages) = (&*submission.file, &session.sources.languages);
    let is_executable =
        submission.home.is_none() && crate::process::executables::runs_by_itself(file);
    if !(is_executable || languages.of(file).is_some() && file.is_file()) {
        return Err(Mark::NotAProgram("not a program".into()));
    }
    let build = || {
        let ending = crate::program::languages::without_txt(file).extension().unwrap_or_default();
        let (lone, all) = (
            Path::new("program").with_extension(ending),
            submission.home.as_deref().map(files_in).transpose()?,
        );
        let files: Vec<_> = match (&all, &submission.home) {
            (Some(all), Some(home)) => {
                all.iter().map(|it| (&**it, it.strip_prefix(home).unwrap_or(it))).collect()
            }
            _ => vec![(file, &*lone)],
        };
        session.sources.submission(file, &SharedCopy::of(&files, languages)?)
    };
    build().map_err(mark)
}

#[derive(Clone)]
pub(crate) struct Submission {
    pub file: PathBuf,
    pub home: Option<PathBuf>,
}

/// What a class's folder holds, but for clutter, sorted.
pub(crate) fn entries_of(class: &Path) -> Result<Vec<PathBuf>> {
    let read =
        || class.read_dir()?.map(|entry| Ok(entry?.path())).collect::<std::io::Result<Vec<_>>>();
    let mut entries =
        read().with_context(|| format!("cannot read the folder {}", class.display()))?;
    entries.retain(|path| !is_clutter(path));
    entries.sort();
    Ok(entries)
}

/// Each pupil's file or folder.
pub struct HandIns {
    pub paths: Vec<PathBuf>,
    /// The folder whose lone files these are, if they may be one pupil's.
    home: Option<PathBuf>,
}

impl HandIns {
    /// One folder alone is the class.
    pub fn at(session: &Session, paths: &[PathBuf]) -> Result<Self> {
        for path in paths {
            let is_task = || session.workspace.resolve(&path.to_string_lossy()).is_ok();
            let advice = || {
                if is_task() {
                    "; for several tasks, use `cargo cp grade CLASS --tasks A,B`"
                } else {
                    ""
                }
            };
            ensure!(
                path.symlink_metadata().is_ok(),
                "there is no file or folder {}{}",
                path.display(),
                advice()
            );
        }
        let [class] = paths else {
            return Ok(Self {
                paths: paths.iter().filter(|path| !is_clutter(path)).cloned().collect(),
                home: None,
            });
        };
        if !class.is_dir() {
            return Ok(Self { paths: paths.into(), home: None });
        }
        let paths = entries_of(class)?;
        let programs = paths
            .iter()
            .filter(|path| path.is_dir() || session.sources.languages.of(path).is_some());
        Ok(Self { home: (programs.count() == 1).then(|| class.clone()), paths })
    }

    /// A row for each program, and one for each pupil who has none.
    pub fn mark(
        &self,
        session: &Session,
        paper: &Paper,
        progress: OnProgress,
    ) -> Vec<(PathBuf, Mark)> {
        let mut rows = Vec::new();
        for (batch, paths) in self.paths.chunks(PUPILS_AT_ONCE).enumerate() {
            let built = in_parallel(paths, cores(), |path| self.programs_in(session, path));
            let programs = built.iter().flatten().filter_map(|(_, program)| program.as_ref().ok());
            let entries: Vec<_> = programs.map(|program| (&paper.exam, program)).collect();
            let in_pupils = |done, all| {
                progress(batch * PUPILS_AT_ONCE + paths.len() * done / all, self.paths.len())
            };
            let mut sheets =
                exam::sit(session, &entries, Extent::EveryCase, &in_pupils).into_iter();
            for files in built {
                let marked = files.into_iter().filter_map(|(file, program)| {
                    Some((file, program.map_or_else(Some, |_| sheets.next().map(Mark::of))?))
                });
                rows.extend(without_parts(marked.collect()));
            }
        }
        rows
    }

    fn programs_in(&self, session: &Session, path: &Path) -> Vec<(PathBuf, Result<Program, Mark>)> {
        let build = |file: &Path, home| {
            (file.into(), build(session, &Submission { file: file.into(), home }))
        };
        if !path.is_dir() {
            let is_source = session.sources.languages.of(path).is_some();
            return vec![build(path, self.home.clone().filter(|_| is_source))];
        }
        let files = match files_in(path) {
            Ok(files) => files,
            Err(error) => return vec![(path.into(), Err(Mark::of_error(error)))],
        };
        let sources = files.iter().filter(|file| session.sources.languages.of(file).is_some());
        let mut programs: Vec<_> = sources.map(|file| build(file, Some(path.into()))).collect();
        if programs.is_empty() {
            let what = format!("no program in this folder: {}", contents(&files));
            programs.push((path.into(), Err(Mark::NotAProgram(what))));
        }
        programs
    }
}

/// A file that passes nothing, and that a program which passes something names, is a part of it.
fn without_parts(mut rows: Vec<(PathBuf, Mark)>) -> Vec<(PathBuf, Mark)> {
    let scoring = rows.iter().filter(|(_, mark)| mark.passed() > 0);
    let scoring: Vec<_> = scoring.map(|(file, _)| Words::of(file)).collect();
    rows.retain(|(file, mark)| {
        mark.code().is_none()
            || mark.passed() > 0
            || !scoring.iter().any(|program| program.names(file))
    });
    rows
}

fn contents(files: &[PathBuf]) -> String {
    const MOST_NAMED: usize = 5;
    let names = files.iter().take(MOST_NAMED).flat_map(|file| file.file_name());
    let names = Vec::from_iter(names.map(|name| name.to_string_lossy())).join(", ");
    match files.len() {
        0 => "it is empty".into(),
        1..=MOST_NAMED => format!("only {names}"),
        all => format!("only {names} and {} more", all - MOST_NAMED),
    }
}
