//! Judges pupils' files, and finds the one task that each file counts for.
//!
//! A file counts for the task that it solves. Otherwise it counts for the only task whose samples
//! it passes. Otherwise it counts for the task that it is named for, if there is one.

use super::pupil::{Kind, Submission, Upload};
use crate::program::languages::extension;
use crate::program::runnable::Program;
use crate::program::submission::{SharedCopy, Words};
use crate::suite::Suite;
use crate::suite::judging::{Entry, OnProgress, Outcome, Plan, judge_all};
use crate::suite::scoring::Scoring;
use crate::suite::session::Session;
use crate::verdict::judge::Verdict;
use std::path::{Path, PathBuf};

/// One of the homework's tasks.
pub struct ScoredSuite {
    pub suite: Suite,
    pub scoring: Scoring,
    pub(super) samples: Suite,
}

/// A file, and how it has done so far.
pub struct Candidate<'a> {
    pub file: &'a Submission,
    pub kind: Kind,
    /// `None` unless its `kind` is a program. The error says why it could not be built.
    pub program: Option<Result<Program, Outcome>>,
    /// For each task, the outcome on its cases, if the program has been tried on them.
    pub on_cases: Vec<Option<Outcome>>,
    /// The same for each task's samples. Only a program that solves no task is tried on them.
    pub on_samples: Vec<Option<Outcome>>,
}

#[derive(Clone, Copy)]
enum Set {
    Cases,
    Samples,
}

impl ScoredSuite {
    /// Whether the result at this index is WA, on a case whose answer follows the built-in reading
    /// of an unclear statement.
    pub fn may_rest_on_reading(&self, outcome: &Outcome, at: usize) -> bool {
        let result = outcome.results().get(at);
        result.is_some_and(|it| it.verdict == Verdict::WrongAnswer)
            && self.suite.cases[at].is_built_in()
    }
}

/// Builds each of an upload's programs, from one copy of its files.
pub fn build<'a>(session: &Session, upload: &'a Upload, tasks: usize) -> Vec<Candidate<'a>> {
    let name_in_copy = |file: &Submission| match upload.key {
        Some(_) => file.own_path.clone(),
        // Under its own name, a `random.py` would hide Python's module.
        None => Path::new("program").with_extension(extension(&file.path)),
    };
    let readable = upload.files.iter().filter(|file| file.path.is_file());
    let names: Vec<(_, PathBuf)> = readable.map(|file| (&*file.path, name_in_copy(file))).collect();
    let files: Vec<_> = names.iter().map(|(path, name)| (*path, &**name)).collect();
    let mut copy = None;
    let mut build = |file: &Submission| {
        let copy = copy.get_or_insert_with(|| {
            SharedCopy::of(&files, &session.sources.languages).map_err(Outcome::not_judged)
        });
        let copy = copy.as_ref().map_err(Outcome::clone)?;
        session.sources.submission(&file.path, copy).map_err(Outcome::not_built)
    };
    let mut candidates = Vec::new();
    for file in &upload.files {
        let (kind, program) = match (file.kind == Kind::Program).then(|| build(file)) {
            Some(Err(Outcome::CompileError(_))) if may_need_cargo(session, file, upload) => {
                (Kind::NeedsCargo, None)
            }
            program => (file.kind, program),
        };
        let (on_cases, on_samples) = (vec![None; tasks], vec![None; tasks]);
        candidates.push(Candidate { file, kind, program, on_cases, on_samples });
    }
    candidates
}

/// Whether the file is a program in a pupil's Cargo project. That project may have its own edition
/// and crates, so a compile error without them proves nothing.
fn may_need_cargo(session: &Session, file: &Submission, upload: &Upload) -> bool {
    let is_projects_src =
        |dir: &Path| dir.ends_with("src") && dir.with_file_name("Cargo.toml").exists();
    let has_manifest = upload.files.iter().any(|other| other.own_path.ends_with("Cargo.toml"));
    extension(&file.path) == "rs"
        && (has_manifest || file.path.ancestors().take(4).any(is_projects_src))
        && session.workspace.binary_at(&file.path).is_none()
        && Words::of(&file.path).has_main()
}

/// Runs each candidate as far as it takes to find its task, and on all the cases of that task.
pub fn judge(
    session: &Session,
    tasks: &[ScoredSuite],
    candidates: &mut [Candidate],
    progress: OnProgress,
) {
    let mut run = |set, plan, is_wanted: &dyn Fn(&Candidate, usize) -> bool| {
        let (mut places, mut entries) = (Vec::new(), Vec::new());
        for (at, candidate) in candidates.iter().enumerate() {
            let Some(Ok(program)) = &candidate.program else { continue };
            if !candidate.solved().is_empty() {
                continue;
            }
            for task in (0..tasks.len()).filter(|&task| is_wanted(candidate, task)) {
                let suite = match set {
                    Set::Cases => &tasks[task].suite,
                    Set::Samples => &tasks[task].samples,
                };
                let earlier = candidate.on_cases[task].as_ref().map_or(&[][..], Outcome::results);
                entries.push(Entry { suite, program, earlier });
                places.push((at, task));
            }
        }
        for ((at, task), outcome) in places.into_iter().zip(judge_all(session, &entries, plan)) {
            match set {
                Set::Cases => candidates[at].on_cases[task] = Some(outcome),
                Set::Samples => candidates[at].on_samples[task] = Some(outcome),
            }
        }
    };
    // Most files solve the task that they are named for, and then need no other run.
    run(Set::Cases, Plan::EveryCase(progress), &|it, task| it.file.named_task == Some(task));
    run(Set::Cases, Plan::ToFirstFailure, &|it, task| it.on_cases[task].is_none());
    run(Set::Samples, Plan::ToFirstFailure, &|_, task| !tasks[task].samples.cases.is_empty());
    run(Set::Cases, Plan::EveryCase(&|_, _| ()), &|it, task| {
        it.task_by_samples() == Some(task) && it.file.named_task != Some(task)
    });
    // A program that counts for no task may still deserve more part points than the one that counts.
    run(Set::Cases, Plan::EveryCase(&|_, _| ()), &|it, task| {
        it.task_by_samples().or(it.file.named_task).is_none() && tasks[task].scoring.has_parts()
    });
}

/// The task that each of one pupil's candidates counts for, if any.
pub fn place(candidates: &[Candidate]) -> Vec<Option<usize>> {
    let mut places = vec![None; candidates.len()];
    // A file that solves several tasks chooses last, and takes a task that no other file solves.
    let mut order: Vec<_> = (0..candidates.len()).collect();
    order.sort_by_key(|&at| candidates[at].solved().len());
    let mut taken = Vec::new();
    for at in order.into_iter().filter(|&at| candidates[at].program.is_some()) {
        let candidate = &candidates[at];
        let solved = candidate.solved().into_iter().min_by_key(|task| taken.contains(task));
        taken.extend(solved);
        places[at] = solved.or(candidate.task_by_samples()).or(candidate.file.named_task);
    }
    places
}

impl Candidate<'_> {
    pub fn solved(&self) -> Vec<usize> {
        accepted(&self.on_cases)
    }

    /// Its outcome on a task, or else the reason why it could not be built.
    pub fn outcome(&self, task: Option<usize>) -> Option<&Outcome> {
        match &self.program {
            Some(Err(outcome)) => Some(outcome),
            _ => self.on_cases[task?].as_ref(),
        }
    }

    fn task_by_samples(&self) -> Option<usize> {
        match accepted(&self.on_samples)[..] {
            [task] => Some(task),
            _ => None,
        }
    }
}

/// The indices of the outcomes that are accepted.
fn accepted(outcomes: &[Option<Outcome>]) -> Vec<usize> {
    (0..outcomes.len())
        .filter(|&at| outcomes[at].as_ref().is_some_and(Outcome::is_accepted))
        .collect()
}
