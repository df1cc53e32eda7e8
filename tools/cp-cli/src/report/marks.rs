//! One task's gradebook with a row for each file, for a terminal, a spreadsheet or a script.

use super::console::milliseconds;
use super::grades::{cause, not_marked, why_not_run};
use super::table::{Cell, CsvStyle, Table, points_as_json};
use cp_judge::class::gradebook::{JudgedFile, Row, ScoredSuite};
use cp_judge::class::pupil::{Kind, Upload};
use cp_judge::suite::Suite;
use cp_judge::suite::scoring::Points;
use cp_judge::verdict::case::TestCase;
use cp_judge::verdict::result::CaseResult;
use cp_workspace::describe::{self, count};
use serde_json::{Value, json};
use std::path::Path;
use std::ptr;

pub struct MarksTable<'a> {
    task: &'a ScoredSuite,
    lines: Vec<Line<'a>>,
}

/// A file, or a pupil's folder that has no program.
struct Line<'a> {
    path: &'a Path,
    verdict: Option<&'static str>,
    passed: Option<usize>,
    points: Option<Points>,
    first_failure: Option<&'a str>,
    results: &'a [CaseResult],
    /// Why it was not run, why it crashed, or how it was nearly right.
    message: Option<String>,
    fault: Option<&'a str>,
    may_rest_on_reading: bool,
}

/// How many cases a suite has, and where they come from.
pub fn cases_of(suite: &Suite) -> String {
    let origin = match &suite.folder {
        Some(dir) => &format!("those in {}", dir.display()),
        None if suite.cases.iter().all(TestCase::is_sample) => {
            "the samples, as the task has no others"
        }
        None => "the task's full set",
    };
    format!("{}: {origin}", count(suite.cases.len(), "case"))
}

impl<'a> MarksTable<'a> {
    pub fn new(task: &'a ScoredSuite, rows: &'a [Row]) -> Self {
        let mut lines = Vec::new();
        for row in rows {
            let files = row.files_except_modules();
            for upload in &row.pupil.uploads {
                let is_listed = |it: &&JudgedFile| {
                    let is_source = matches!(it.file.kind, Kind::Program | Kind::OtherLanguage);
                    let is_own = upload.files.iter().any(|file| ptr::eq(file, it.file));
                    is_own && (is_source || upload.folder.is_none())
                };
                let before = lines.len();
                lines.extend(
                    files.iter().copied().filter(is_listed).map(|file| Line::of(task, file)),
                );
                let Some(folder) = &upload.folder else { continue };
                if let Some(fault) = row.pupil.faults.first() {
                    lines.push(Line {
                        fault: Some(fault),
                        ..Line::bare(folder, Some(not_marked(fault)))
                    });
                } else if lines.len() == before {
                    lines.push(Line::bare(folder, Some(no_program_in(upload))));
                }
            }
        }
        Self { task, lines }
    }

    pub fn faults(&self) -> impl Iterator<Item = (&Path, &str)> {
        self.lines.iter().filter_map(|line| Some((line.path, line.fault?)))
    }

    pub fn may_rest_on_reading(&self) -> bool {
        self.lines.iter().any(|line| line.may_rest_on_reading)
    }

    pub fn text(&self) -> String {
        let titles = ["file", "verdict", "passed", "points", "first failure", "time", "memory", ""];
        let mut table = Table::titled(&titles);
        for line in &self.lines {
            let figure = |text: Option<String>| text.map_or(Cell::Empty, Cell::Figure);
            let time = line.most(|result| Some(result.charged_time()));
            table.rows.push(vec![
                Cell::text(Some(line.path.display())),
                Cell::verdict(line.verdict),
                figure(line.passed.map(|passed| format!("{passed}/{}", self.cases().len()))),
                Cell::points(line.points),
                Cell::text(line.first_failure),
                figure(time.map(|time| format!("{:.1} ms", milliseconds(time)))),
                Cell::Figure(describe::memory(line.most(|result| result.memory_kib))),
                Cell::Text(line.message.clone().unwrap_or_default()),
            ]);
        }
        table.text()
    }

    pub fn json(&self) -> impl Iterator<Item = Value> {
        let case = |(result, case): (&CaseResult, &TestCase)| {
            json!({
                "case": case.name,
                "verdict": result.verdict.code(),
                "time_ms": milliseconds(result.time),
                "memory_kib": result.memory_kib,
                "cpu_ms": result.cpu.map(milliseconds),
            })
        };
        self.lines.iter().map(move |line| {
            json!({
                "task": self.task.suite.task.name,
                "file": line.path.to_string_lossy(),
                "verdict": line.verdict,
                "passed": line.passed,
                "total": self.cases().len(),
                "points": points_as_json(line.points),
                "first_failure": line.first_failure,
                "time_ms": line.most(|result| Some(result.time)).map(milliseconds),
                "memory_kib": line.most(|result| result.memory_kib),
                "cpu_ms": line.most(|result| result.cpu).map(milliseconds),
                "message": line.message,
                "cases": Value::from_iter(line.results.iter().zip(self.cases()).map(case)),
            })
        })
    }

    /// Excel would read `3/30` as a date, and a case called `0001` as 1. So counts get a column each,
    /// and a case's name follows the word "case".
    pub fn csv(&self, style: CsvStyle) -> String {
        let case = |name: &str| format!("case {name}");
        let mut table = Table::titled(&[
            "file",
            "verdict",
            "passed",
            "total",
            "first failure",
            "time (ms)",
            "memory (KiB)",
            "message",
            "points",
        ]);
        table.titles.extend(self.cases().iter().map(|it| case(&it.name)));
        for line in &self.lines {
            let time = line.most(|result| Some(result.charged_time().as_millis()));
            let mut cells = vec![
                Cell::text(Some(line.path.display())),
                Cell::verdict(line.verdict),
                Cell::number(line.passed.map(|passed| passed as f64)),
                Cell::Number(self.cases().len() as f64),
                Cell::text(line.first_failure.map(case)),
                Cell::number(time.map(|ms| ms as f64)),
                Cell::number(line.most(|result| result.memory_kib).map(|kib| kib as f64)),
                Cell::text(line.message.as_ref()),
                Cell::points(line.points),
            ];
            cells.extend(line.results.iter().map(|result| Cell::Verdict(result.verdict.code())));
            table.rows.push(cells);
        }
        table.csv(style)
    }

    fn cases(&self) -> &[TestCase] {
        &self.task.suite.cases
    }
}

impl<'a> Line<'a> {
    fn bare(path: &'a Path, message: Option<String>) -> Self {
        Self {
            path,
            verdict: None,
            passed: None,
            points: None,
            first_failure: None,
            results: &[],
            message,
            fault: None,
            may_rest_on_reading: false,
        }
    }

    fn of(task: &'a ScoredSuite, judged: &'a JudgedFile) -> Self {
        let path = &judged.file.path;
        let Some(outcome) = judged.outcome.as_ref().filter(|_| judged.fault().is_none()) else {
            return Self { fault: judged.fault(), ..Self::bare(path, why_not_run(judged)) };
        };
        let cases = &task.suite.cases;
        Self {
            verdict: outcome.code(),
            passed: Some(outcome.passed()),
            points: Some(judged.points),
            first_failure: outcome.first_failure().map(|(at, _)| &*cases[at].name),
            results: outcome.results(),
            may_rest_on_reading: (0..cases.len()).any(|at| task.may_rest_on_reading(outcome, at)),
            ..Self::bare(path, cause(judged))
        }
    }

    fn most<T: Ord>(&self, figure: impl Fn(&CaseResult) -> Option<T>) -> Option<T> {
        self.results.iter().filter_map(figure).max()
    }
}

fn no_program_in(upload: &Upload) -> String {
    let names = upload.files.iter().flat_map(|file| file.path.file_name());
    let contents = match Vec::from_iter(names.map(|name| name.display().to_string())) {
        names if names.is_empty() => "it is empty".into(),
        names => format!("only {}", describe::first_few(names)),
    };
    format!("no program in this folder: {contents}")
}
