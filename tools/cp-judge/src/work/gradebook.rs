//! A whole homework: finds each pupil's program for each task, and gives it points.

use super::class::{HandedIn, Pupil};
use super::exam::{self, Exam, Extent, OnProgress};
use super::marking::{self, Mark, PUPILS_AT_ONCE, Paper};
use super::points::Points;
use crate::process::parallel::{cores, in_parallel};
use crate::program::runnable::Program;
use crate::suite::session::Session;
use anyhow::{Context, Result};
use cp_workspace::Task;
use std::cmp::Reverse;
use std::path::Path;

const ARCHIVES: [&str; 8] = ["zip", "rar", "7z", "tar", "gz", "tgz", "bz2", "xz"];

pub struct Homework {
    pub papers: Vec<Paper>,
    /// Each paper's samples, which tell whether a program is for it.
    trials: Vec<Exam>,
}

pub struct Row {
    pub pupil: String,
    /// One for each paper.
    pub grades: Vec<Grade>,
    /// What stands for no task.
    pub unmatched: Vec<(HandedIn, Unmatched)>,
    /// What kept the pupil from being marked.
    pub faults: Vec<String>,
}

pub struct Grade {
    /// `None` if something that could not be judged might have earned more.
    pub points: Option<Points>,
    pub best: Option<(HandedIn, Mark)>,
}

pub enum Unmatched {
    Archive,
    /// It is named for no task, and passes no task's samples.
    ForNoTask,
    /// It cannot be run, and this is its mark.
    NotRun(Mark),
}

/// A file, and its mark for each paper that it stands for.
struct Work<'a> {
    file: &'a HandedIn,
    program: Result<Program, Mark>,
    marks: Vec<Option<Mark>>,
}

impl Homework {
    pub fn new(session: &Session, tasks: &[Task], cases_dir: Option<&Path>) -> Result<Self> {
        let (mut papers, mut trials) = (Vec::new(), Vec::new());
        for task in tasks {
            let given = cases_dir
                .map(|dir| (dir, session.workspace.cases_among(dir, &task.name, tasks.len() == 1)));
            papers.push(Paper::new(session, task, given).context(task.name.clone())?);
            trials.push(Exam::new(session, task, session.samples(task)?)?);
        }
        Ok(Self { papers, trials })
    }

    /// `progress` is told how many pupils are done.
    pub fn grade(&self, session: &Session, pupils: &[Pupil], progress: OnProgress) -> Vec<Row> {
        let mut rows = Vec::new();
        for batch in pupils.chunks(PUPILS_AT_ONCE) {
            let done = rows.len();
            let files: Vec<_> = batch.iter().flat_map(|pupil| &pupil.files).collect();
            let mut works = in_parallel(&files, cores(), |file| {
                progress(done, pupils.len());
                Work::new(session, file, &self.papers)
            });
            self.mark(session, &mut works, &|runs, all| {
                progress(done + batch.len() * runs / all, pupils.len())
            });
            let mut works = works.into_iter();
            rows.extend(
                batch
                    .iter()
                    .map(|pupil| self.row(pupil, works.by_ref().take(pupil.files.len()).collect())),
            );
        }
        rows
    }

    fn mark(&self, session: &Session, works: &mut [Work], progress: OnProgress) {
        let (mut standing, mut on_trial) = (Vec::new(), Vec::new());
        for (at, work) in works.iter().enumerate() {
            let Ok(program) = &work.program else { continue };
            for (paper, trial) in self.trials.iter().enumerate() {
                if work.file.is_named_for(&trial.task) {
                    standing.push((at, paper, program.clone()));
                } else if !trial.cases.is_empty() {
                    on_trial.push((at, paper, program.clone()));
                }
            }
        }
        let entries: Vec<_> =
            on_trial.iter().map(|(_, paper, it)| (&self.trials[*paper], it)).collect();
        let sheets =
            exam::sit(session, &entries, Extent::ToFirstFailure, &|_, all| progress(0, all));
        for ((at, paper, program), sheet) in on_trial.into_iter().zip(sheets) {
            match Mark::of(sheet) {
                mark if mark.is_accepted() => standing.push((at, paper, program)),
                Mark::Judged(_) => {}
                fault => works[at].marks[paper] = Some(fault),
            }
        }
        let entries: Vec<_> =
            standing.iter().map(|(_, paper, it)| (&self.papers[*paper].exam, it)).collect();
        let sheets = exam::sit(session, &entries, Extent::EveryCase, progress);
        for ((at, paper, _), sheet) in standing.into_iter().zip(sheets) {
            works[at].marks[paper] = Some(Mark::of(sheet));
        }
        works.iter_mut().for_each(|work| work.forget_chance_matches(&self.papers));
    }

    fn row(&self, pupil: &Pupil, works: Vec<Work>) -> Row {
        let mut faults = Vec::from_iter(pupil.fault.clone());
        let has_unopened = pupil.fault.is_some() || works.iter().any(|work| is_archive(work.file));
        let mut grades = Vec::new();
        for (at, paper) in self.papers.iter().enumerate() {
            let marks = works.iter().filter_map(|work| Some((work.file, work.marks[at].as_ref()?)));
            let (marked, unmarked): (Vec<_>, Vec<_>) =
                marks.partition(|(_, mark)| mark.code().is_some());
            let best = marked.into_iter().min_by_key(|(_, mark)| {
                Reverse((paper.points(mark), mark.passed(), mark.results().len()))
            });
            let points = best.and_then(|(_, mark)| paper.points(mark)).unwrap_or_default();
            let is_sure = points == paper.scheme.full()
                || unmarked.is_empty() && !(has_unopened && best.is_none());
            for (file, mark) in unmarked {
                if let Mark::NotMarked(error) = mark {
                    faults.push(format!("{}: {error}", file.label));
                }
            }
            let best = best.map(|(file, mark)| (file.clone(), mark.clone()));
            grades.push(Grade { points: is_sure.then_some(points), best });
        }
        faults.sort();
        faults.dedup();
        let loose = works.into_iter().filter(|work| work.marks.iter().all(Option::is_none));
        let unmatched = loose.map(|Work { file, program, .. }| {
            let why = if is_archive(file) {
                Unmatched::Archive
            } else {
                program.map_or_else(Unmatched::NotRun, |_| Unmatched::ForNoTask)
            };
            (file.clone(), why)
        });
        Row { pupil: pupil.name.clone(), grades, unmatched: unmatched.collect(), faults }
    }
}

impl<'a> Work<'a> {
    /// A file that cannot be run gets its marks here.
    fn new(session: &Session, file: &'a HandedIn, papers: &[Paper]) -> Self {
        let program = marking::build(session, &file.submission);
        let named: Vec<_> =
            papers.iter().map(|paper| file.is_named_for(&paper.exam.task)).collect();
        let mark = |&is_named: &bool| match &program {
            Err(mark @ Mark::DoesNotCompile(_)) if is_named => Some(mark.clone()),
            // With no name to go by, it might have been for any task.
            Err(mark @ Mark::NotMarked(_)) if is_named || !named.contains(&true) => {
                Some(mark.clone())
            }
            _ => None,
        };
        Self { file, marks: named.iter().map(mark).collect(), program }
    }

    /// A right program for one task may pass another's samples by chance, and earns no part of it.
    fn forget_chance_matches(&mut self, papers: &[Paper]) {
        if self.marks.iter().flatten().any(Mark::is_accepted) {
            for (mark, paper) in self.marks.iter_mut().zip(papers) {
                mark.take_if(|mark| {
                    !mark.is_accepted() && !self.file.is_named_for(&paper.exam.task)
                });
            }
        }
    }
}

impl Row {
    pub fn total(&self) -> Option<Points> {
        self.grades.iter().map(|grade| grade.points).sum()
    }
}

fn is_archive(file: &HandedIn) -> bool {
    file.path()
        .extension()
        .is_some_and(|ending| ARCHIVES.iter().any(|it| ending.eq_ignore_ascii_case(it)))
}
