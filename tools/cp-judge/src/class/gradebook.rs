//! A class's points for a homework. `grade` shows a row for each pupil, and `mark` one for each file.

pub use super::placing::ScoredSuite;

use super::placing::{self, Candidate};
use super::reader::{Kind, Pupil, Submission};
use crate::process::parallel::{cores, in_parallel};
use crate::program::submission::Words;
use crate::suite::judging::{Entry, OnProgress, Outcome, Plan, judge_one};
use crate::suite::scoring::{Points, Score, Scoring};
use crate::suite::session::Session;
use crate::suite::{Pick, Suite};
use crate::verdict::result::CaseResult;
use anyhow::{Context, Result};
use cp_workspace::Task;
use std::cmp::Reverse;
use std::path::Path;

/// Only this many pupils' programs exist at once, so that a whole school needs no more memory or
/// disk than a class.
const PUPILS_AT_ONCE: usize = 16;

pub struct Homework {
    pub tasks: Vec<ScoredSuite>,
    /// Whether to find [`JudgedFile::failed_samples`], which only feedback shows.
    pub tries_samples: bool,
}

pub struct Row<'a> {
    pub pupil: &'a Pupil,
    pub files: Vec<JudgedFile<'a>>,
    /// For each task. `None` is left blank, as something that was not judged might have earned more.
    pub points: Vec<Option<Points>>,
    /// What kept the pupil from being marked.
    pub faults: Vec<String>,
}

pub struct JudgedFile<'a> {
    pub file: &'a Submission,
    /// The place of the task that it counts for.
    pub task: Option<usize>,
    /// On that task, or else why it could not be run.
    pub outcome: Option<Outcome>,
    pub score: Score,
    /// If it earns nothing: the first sample that it fails, for each task that it may be for.
    pub failed_samples: Vec<(usize, CaseResult)>,
}

impl Homework {
    /// On the cases in `dir`, or else on each task's full set.
    pub fn new(session: &Session, tasks: &[Task], dir: Option<&Path>) -> Result<Self> {
        let pick = dir.map_or(Pick::Full { seed: 0 }, |dir| Pick::Folder { dir, chosen: tasks });
        let load = |task: &Task| -> Result<ScoredSuite> {
            let suite = Suite::load(session, task, pick)?;
            Ok(ScoredSuite {
                scoring: Scoring::of(&suite)?,
                samples: suite.samples(session),
                suite,
            })
        };
        let tasks = tasks.iter().map(|task| load(task).context(task.name.clone()));
        Ok(Self { tasks: tasks.collect::<Result<_>>()?, tries_samples: false })
    }

    /// `progress` is told how many pupils are done.
    pub fn grade<'a>(
        &self,
        session: &Session,
        pupils: &'a [Pupil],
        progress: OnProgress,
    ) -> Vec<Row<'a>> {
        let mut rows = Vec::new();
        for batch in pupils.chunks(PUPILS_AT_ONCE) {
            let done = rows.len();
            progress(done, pupils.len());
            let uploads: Vec<_> = batch.iter().flat_map(|pupil| &pupil.uploads).collect();
            let built = in_parallel(&uploads, cores(), |upload| {
                placing::build(session, upload, self.tasks.len())
            });
            let mut candidates: Vec<_> = built.into_iter().flatten().collect();
            placing::judge(session, &self.tasks, &mut candidates, &|runs, all| {
                progress(done + batch.len() * runs / all, pupils.len())
            });
            for pupil in batch {
                let own: Vec<_> = candidates.drain(..pupil.files().count()).collect();
                rows.push(self.row(session, pupil, &own));
            }
        }
        rows
    }

    fn row<'a>(
        &self,
        session: &Session,
        pupil: &'a Pupil,
        candidates: &[Candidate<'a>],
    ) -> Row<'a> {
        let faults = pupil.faults.clone();
        let mut row = Row { pupil, files: Vec::new(), points: Vec::new(), faults };
        for (candidate, task) in candidates.iter().zip(placing::place(&self.tasks, candidates)) {
            row.files.push(self.judged_file(session, candidate, task));
        }
        for (task, scored) in self.tasks.iter().enumerate() {
            let mut is_open = !pupil.faults.is_empty();
            for candidate in candidates.iter().filter(|it| it.solved().is_empty()) {
                if let Some(fault) = candidate.outcomes[task].as_ref().and_then(Outcome::fault) {
                    row.faults.push(format!("{}: {fault}", candidate.file.label));
                    is_open = true;
                }
            }
            let points = row.best(task).map(|best| best.score.points);
            is_open |= pupil.files().any(|file| may_earn_more(file, task, points));
            let points = points.unwrap_or_default();
            row.points.push((!is_open || points == scored.scoring.full()).then_some(points));
        }
        row.faults.sort();
        row.faults.dedup();
        row
    }

    fn judged_file<'a>(
        &self,
        session: &Session,
        candidate: &Candidate<'a>,
        task: Option<usize>,
    ) -> JudgedFile<'a> {
        let file = candidate.file;
        let mut judged = JudgedFile {
            file,
            task,
            outcome: None,
            score: Score::default(),
            failed_samples: Vec::new(),
        };
        let program = match &candidate.program {
            None => return JudgedFile { task: None, ..judged },
            Some(Err(outcome)) => return JudgedFile { outcome: Some(outcome.clone()), ..judged },
            Some(Ok(program)) => program,
        };
        for (at, scored) in self.tasks.iter().enumerate() {
            let Some(outcome) = &candidate.outcomes[at] else { continue };
            if task.is_some_and(|task| task != at) {
                continue;
            }
            let score = scored.score(outcome);
            judged.score = Score { is_guess: judged.score.is_guess || score.is_guess, ..score };
            judged.outcome = task.map(|_| with_one_explanation(outcome.clone()));
            if self.tries_samples && score.points.is_zero() && outcome.fault().is_none() {
                let entry = Entry { suite: &scored.samples, program, earlier: outcome.results() };
                let on_samples = judge_one(session, entry, Plan::ToFirstFailure);
                if let Some((_, result)) = on_samples.first_failure() {
                    judged.failed_samples.push((at, result.clone()));
                }
            }
        }
        judged
    }
}

/// Whether `file` is one that we cannot run, and may be for a task whose best program has `points`.
fn may_earn_more(file: &Submission, task: usize, points: Option<Points>) -> bool {
    let is_unread = matches!(file.kind, Kind::Archive | Kind::OtherLanguage);
    let may_be_for_it = match file.named_task {
        Some(named) => named == task || points.is_none(),
        // An archive is often left beside what was unpacked from it.
        None => points.is_none_or(Points::is_zero),
    };
    is_unread && may_be_for_it
}

/// Only the first failure is ever shown, and the others' would fill the memory.
fn with_one_explanation(mut outcome: Outcome) -> Outcome {
    if let Outcome::Ran(results) = &mut outcome {
        for result in results.iter_mut().filter(|result| !result.is_accepted()).skip(1) {
            result.failure = None;
        }
    }
    outcome
}

impl<'a> Row<'a> {
    /// The best of the files that count for a task, and were judged.
    pub fn best(&self, task: usize) -> Option<&JudgedFile<'a>> {
        let own = self.files.iter().filter(|it| it.task == Some(task) && it.code().is_some());
        // With nothing else between them, a file that runs is better than one that does not.
        own.min_by_key(|it| Reverse((it.score.points, it.passed(), it.results().len())))
    }

    /// The files that count for no task.
    pub fn unmatched(&self) -> impl Iterator<Item = &JudgedFile<'a>> {
        self.files.iter().filter(|it| {
            it.task.is_none() && it.outcome.as_ref().and_then(Outcome::fault).is_none()
        })
    }

    /// The files, without those that seem to be only parts of a program: a source that passes
    /// nothing, and is named in one that passes something.
    pub fn files_but_parts(&self) -> Vec<&JudgedFile<'a>> {
        let passing = self.files.iter().filter(|it| it.passed() > 0);
        let programs: Vec<_> = passing.map(|it| Words::of(&it.file.path)).collect();
        let is_part = |it: &JudgedFile| {
            let is_named = |program: &Words| program.names(it.file.label.as_ref());
            it.code().is_some() && it.passed() == 0 && programs.iter().any(is_named)
        };
        self.files.iter().filter(|it| !is_part(it)).collect()
    }

    pub fn total(&self) -> Option<Points> {
        self.points.iter().copied().sum()
    }
}

impl JudgedFile<'_> {
    /// Such as `AC` or `CE`. `None` if it is no program, or was not judged.
    pub fn code(&self) -> Option<&'static str> {
        self.outcome.as_ref()?.code()
    }

    pub fn results(&self) -> &[CaseResult] {
        self.outcome.as_ref().map_or(&[], Outcome::results)
    }

    pub fn passed(&self) -> usize {
        self.outcome.as_ref().map_or(0, Outcome::passed)
    }
}
