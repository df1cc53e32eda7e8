//! A class's points for a homework. `grade` shows them for each pupil, and `mark` for each file.

pub use super::placing::ScoredSuite;

use super::placing::{self, Candidate};
use super::pupil::{Kind, Pupil, Submission};
use crate::process::parallel::{cores, in_parallel};
use crate::program::submission::Words;
use crate::suite::judging::{OnProgress, Outcome};
use crate::suite::scoring::{Points, Scoring, Sharing};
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
}

pub struct Row<'a> {
    pub pupil: &'a Pupil,
    pub files: Vec<JudgedFile<'a>>,
    /// The judge's points for each task, before any correction. `None` is left blank, because
    /// something that was not judged might have earned more.
    pub judged_points: Vec<Option<Points>>,
    /// The errors that kept the pupil from being marked.
    pub faults: Vec<String>,
}

pub struct JudgedFile<'a> {
    pub file: &'a Submission,
    pub kind: Kind,
    /// The index of the task that it counts for.
    pub task: Option<usize>,
    /// Its outcome on that task, or else the reason why it could not be built.
    pub outcome: Option<Outcome>,
    pub points: Points,
    /// The first sample that it fails, for each task that it may be for.
    pub failed_samples: Vec<(usize, CaseResult)>,
}

impl Homework {
    /// On the cases in `dir`, or else on each task's full set.
    pub fn new(
        session: &Session,
        tasks: &[Task],
        dir: Option<&Path>,
        sharing: Sharing,
    ) -> Result<Self> {
        let pick = dir.map_or(Pick::Full { seed: 0 }, |dir| Pick::Folder { dir, chosen: tasks });
        let load = |task: &Task| -> Result<ScoredSuite> {
            let suite = Suite::load(session, task, pick)?;
            let (scoring, samples) = (Scoring::of(&suite, sharing)?, suite.samples(session));
            Ok(ScoredSuite { suite, scoring, samples })
        };
        let tasks = tasks.iter().map(|task| load(task).context(task.name.clone()));
        Ok(Self { tasks: tasks.collect::<Result<_>>()? })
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
                rows.push(self.row(pupil, &own));
            }
        }
        rows
    }

    fn row<'a>(&self, pupil: &'a Pupil, candidates: &[Candidate<'a>]) -> Row<'a> {
        let placed: Vec<_> = candidates.iter().zip(placing::place(candidates)).collect();
        let files =
            placed.iter().map(|&(candidate, task)| self.judged_file(candidate, task)).collect();
        let mut row = Row { pupil, files, judged_points: Vec::new(), faults: pupil.faults.clone() };
        let unsolved: Vec<_> = placed.iter().filter(|(it, _)| it.solved().is_empty()).collect();
        for (task, scored) in self.tasks.iter().enumerate() {
            for (candidate, _) in &unsolved {
                if let Some(fault) = candidate.outcome(Some(task)).and_then(Outcome::fault) {
                    row.faults.push(format!("{}: {fault}", candidate.file.inside.display()));
                }
            }
            let best = row.best(task).map(|best| best.points);
            let may_earn_more = |(candidate, counts_for): &&(&Candidate, _)| {
                self.may_earn_more(candidate, *counts_for, task, best)
            };
            let is_certain = best == Some(scored.scoring.full())
                || pupil.faults.is_empty() && !unsolved.iter().any(may_earn_more);
            row.judged_points.push(is_certain.then(|| best.unwrap_or_default()));
        }
        row.faults.sort();
        row.faults.dedup();
        row
    }

    /// Whether a file that solves no task might deserve points for `task` that it has not been given.
    fn may_earn_more(
        &self,
        candidate: &Candidate,
        counts_for: Option<usize>,
        task: usize,
        best: Option<Points>,
    ) -> bool {
        let has_program = best.is_some();
        let (scoring, named_task) = (&self.tasks[task].scoring, candidate.file.named_task);
        let outcome = match candidate.outcome(Some(task)) {
            // A document may hold pasted code.
            None if candidate.kind == Kind::NotAProgram => {
                return !has_program || named_task == Some(task);
            }
            None | Some(Outcome::NotJudged(_)) => {
                return !has_program
                    || counts_for == Some(task)
                    || named_task.is_none_or(|it| it == task);
            }
            Some(outcome) => outcome,
        };
        if let Some(best) = best {
            let may_be_for_it = counts_for.is_none() || named_task == Some(task);
            return may_be_for_it
                && scoring.has_parts()
                && scoring.points(outcome.results()) > best;
        }
        if counts_for.is_some() {
            // It passes another task's samples, but its name may be right and that may be chance.
            return named_task == Some(task) && !scoring.points(outcome.results()).is_zero();
        }
        let has_part_score = outcome.first_failure().is_some_and(|(_, result)| result.score > 0.0);
        scoring.has_parts() || has_part_score
    }

    fn judged_file<'a>(&self, candidate: &Candidate<'a>, task: Option<usize>) -> JudgedFile<'a> {
        let outcome = candidate.outcome(task).cloned().map(with_one_explanation);
        let points = match (task, &outcome) {
            (Some(task), Some(outcome)) => self.tasks[task].scoring.points(outcome.results()),
            _ => Points::default(),
        };
        let mut failed_samples = Vec::new();
        for (at, outcome) in candidate.on_samples.iter().enumerate() {
            if let Some((_, result)) = outcome.as_ref().and_then(Outcome::first_failure)
                && task.is_none_or(|task| task == at)
            {
                failed_samples.push((at, result.clone()));
            }
        }
        JudgedFile {
            file: candidate.file,
            kind: candidate.kind,
            task,
            outcome,
            points,
            failed_samples,
        }
    }
}

/// Only the first failure is ever shown, and the explanations of the others would fill the memory.
fn with_one_explanation(mut outcome: Outcome) -> Outcome {
    if let Outcome::Ran(results) = &mut outcome {
        for result in results.iter_mut().filter(|result| !result.is_accepted()).skip(1) {
            result.failure = None;
        }
    }
    outcome
}

impl<'a> Row<'a> {
    /// The teacher's points for a task, or else the judge's.
    pub fn points(&self, task: usize) -> Option<Points> {
        self.pupil.corrections.get(&task).map(|it| it.points).or(self.judged_points[task])
    }

    pub fn total(&self) -> Option<Points> {
        (0..self.judged_points.len()).map(|task| self.points(task)).sum()
    }

    /// The best of the files that count for a task, and were judged.
    pub fn best(&self, task: usize) -> Option<&JudgedFile<'a>> {
        let own = self.files.iter().filter(|it| it.task == Some(task) && it.code().is_some());
        // If two files pass nothing, the one that compiles is better.
        own.min_by_key(|it| Reverse((it.points, it.passed(), it.results().len())))
    }

    /// The files that are not the best for any task.
    pub fn other_files(&self) -> impl Iterator<Item = &JudgedFile<'a>> {
        self.files.iter().filter(|file| {
            let best = file.task.and_then(|task| self.best(task));
            !best.is_some_and(|best| std::ptr::eq(best, *file))
        })
    }

    /// The files, without those that seem to be only modules of a program: a source file that
    /// passes no case, and whose name appears in a program that passes one.
    pub fn files_except_modules(&self) -> Vec<&JudgedFile<'a>> {
        let passing = self.files.iter().filter(|it| it.passed() > 0);
        let programs: Vec<_> = passing.map(|it| Words::of(&it.file.path)).collect();
        let is_module = |it: &JudgedFile| {
            let is_named = |program: &Words| program.names(&it.file.own_path);
            it.code().is_some() && it.passed() == 0 && programs.iter().any(is_named)
        };
        self.files.iter().filter(|it| !is_module(it)).collect()
    }
}

impl JudgedFile<'_> {
    /// Such as `AC` or `CE`. `None` if it is not a program, or was not judged.
    pub fn code(&self) -> Option<&'static str> {
        self.outcome.as_ref()?.code()
    }

    /// The error that kept it from being judged.
    pub fn fault(&self) -> Option<&str> {
        self.outcome.as_ref()?.fault()
    }

    pub fn results(&self) -> &[CaseResult] {
        self.outcome.as_ref().map_or(&[], Outcome::results)
    }

    pub fn passed(&self) -> usize {
        self.outcome.as_ref().map_or(0, Outcome::passed)
    }
}
