//! What a pupil is told about their homework.
//!
//! A program's stderr, its exit code and a checker's message can all quote a hidden case, and so can
//! the case's name. So of a failure on one, only the verdict is given.

use super::grades;
use cp_judge::work::gradebook::{Grade, Row, Unmatched};
use cp_judge::work::marking::{Mark, Paper};
use cp_judge::work::points::Points;
use cp_workspace::describe::{count, one_line, printable};
use cp_workspace::{Statement, Workspace};
use std::fmt::Write;

/// The rest of a compiler's message is seldom of use.
const COMPILERS_LINES: usize = 15;

pub struct Feedback<'a> {
    /// Each with our reading of its statement, if it needs one.
    papers: Vec<(&'a Paper, Option<String>)>,
    reveals: bool,
}

impl<'a> Feedback<'a> {
    pub fn new(workspace: &Workspace, papers: &'a [Paper], reveals: bool) -> Self {
        let reading = |paper: &Paper| Statement::of(workspace, &paper.exam.task).ok()?.reading;
        Self { papers: papers.iter().map(|paper| (paper, reading(paper))).collect(), reveals }
    }

    pub fn text(&self, row: &Row) -> String {
        let full = self.papers.iter().map(|(paper, _)| paper.scheme.full()).sum();
        let mut text = format!("{}: {}\n", one_line(&row.pupil), out_of(row.total(), full));
        for ((paper, reading), grade) in self.papers.iter().zip(&row.grades) {
            let _ = write!(
                text,
                "\n{}: {}\n",
                paper.exam.task.name,
                out_of(grade.points, paper.scheme.full())
            );
            text += &self.details(paper, reading.as_deref(), grade);
        }
        if !row.unmatched.is_empty() {
            text += "\nNot counted for any task:\n";
        }
        for entry in &row.unmatched {
            let _ = writeln!(text, "  {}", one_line(&grades::unmatched(entry)));
            if let (_, Unmatched::NotRun(mark)) = entry {
                text += &compilers_message(mark);
            }
        }
        text
    }

    fn details(&self, paper: &Paper, reading: Option<&str>, grade: &Grade) -> String {
        let Some((file, mark)) = &grade.best else {
            return if grade.points.is_some() {
                "  no program was found for it\n".into()
            } else {
                String::new()
            };
        };
        let mut text = format!("  file: {}\n", one_line(&file.label));
        if let Mark::DoesNotCompile(_) = mark {
            return text + "  CE (it does not compile):\n" + &compilers_message(mark);
        }
        for (number, (earned, worth)) in (1..).zip(paper.scheme.by_subtask(mark.results())) {
            let _ = writeln!(text, "  subtask {number}: {earned} of {worth}");
        }
        let _ = writeln!(
            text,
            "  passed {} of {}",
            mark.passed(),
            count(paper.exam.cases.len(), "case")
        );
        let Some(failure) = mark.failure() else { return text };
        let _ = write!(
            text,
            "  first failure: {} ({}), on ",
            failure.verdict.code(),
            failure.verdict.meaning()
        );
        let _ = match (paper.is_sample(failure.at), self.reveals) {
            (true, _) => write!(text, "a sample\n{}", failure.account),
            (false, true) => write!(text, "case {}\n{}", one_line(&failure.case), failure.account),
            (false, false) => writeln!(text, "a hidden case"),
        };
        if let Some(reading) = reading.filter(|_| paper.may_rest_on_our_reading(mark, failure.at)) {
            text += "  The statement leaves a choice, which may have decided this. Our reading:\n";
            text.extend(reading.lines().map(indented));
        }
        text
    }
}

fn out_of(points: Option<Points>, full: Points) -> String {
    points.map_or("not marked".into(), |points| format!("{points} of {full} points"))
}

fn compilers_message(mark: &Mark) -> String {
    let Mark::DoesNotCompile(error) = mark else { return String::new() };
    // The first line has the file's path on the teacher's computer.
    printable(error.0.as_bytes()).lines().skip(1).take(COMPILERS_LINES).map(indented).collect()
}

fn indented(line: &str) -> String {
    format!("    {line}").trim_end().to_owned() + "\n"
}
