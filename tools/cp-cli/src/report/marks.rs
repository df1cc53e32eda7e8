//! One task's marks, for a terminal, a spreadsheet or a script.

use super::console::milliseconds;
use super::table::{Cell, Table, points_as_json};
use cp_judge::verdict::case::TestCase;
use cp_judge::verdict::result::CaseResult;
use cp_judge::work::marking::{Mark, Paper};
use cp_judge::work::test_set::Provenance;
use cp_workspace::describe::{self, count};
use serde_json::{Value, json};
use std::path::PathBuf;

pub struct MarksTable<'a> {
    pub paper: &'a Paper,
    pub rows: &'a [(PathBuf, Mark)],
}

/// How many there are, and where they come from.
pub fn cases_of(paper: &Paper) -> String {
    let origin = match &paper.provenance {
        Provenance::Folder { dir, .. } => &format!("those in {}", dir.display()),
        Provenance::Generated => "the set that `export` writes",
        Provenance::Samples => "the samples, as the task has no reference",
    };
    format!("{}: {origin}", count(paper.exam.cases.len(), "case"))
}

impl MarksTable<'_> {
    pub fn text(&self) -> String {
        let mut table = Table::titled(&[
            "file",
            "verdict",
            "passed",
            "points",
            "first failure",
            "time",
            "memory",
            "",
        ]);
        for (file, mark) in self.rows {
            let figure = |text: Option<String>| text.map_or(Cell::Empty, Cell::Figure);
            let time = most(mark, |result| Some(result.charged_time()));
            table.rows.push(vec![
                Cell::text(Some(file.display())),
                Cell::verdict(mark.code()),
                figure(passed(mark).map(|passed| format!("{passed}/{}", self.cases().len()))),
                Cell::points(self.paper.points(mark)),
                Cell::text(mark.failure().map(|failure| &failure.case)),
                figure(time.map(|time| format!("{:.1} ms", milliseconds(time)))),
                Cell::Figure(describe::memory(most(mark, |result| result.memory_kib))),
                Cell::Text(message(mark).unwrap_or_default()),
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
        self.rows.iter().map(move |(file, mark)| {
            json!({
                "task": self.paper.exam.task.name,
                "file": file.to_string_lossy(),
                "verdict": mark.code(),
                "passed": passed(mark),
                "total": self.cases().len(),
                "points": points_as_json(self.paper.points(mark)),
                "first_failure": mark.failure().map(|failure| &failure.case),
                "time_ms": most(mark, |result| Some(result.time)).map(milliseconds),
                "memory_kib": most(mark, |result| result.memory_kib),
                "cpu_ms": most(mark, |result| result.cpu).map(milliseconds),
                "message": message(mark),
                "cases": Value::from_iter(mark.results().iter().zip(self.cases()).map(case)),
            })
        })
    }

    /// Excel would read `3/30` as a date, and a case called `0001` as 1. So counts get a column each,
    /// and a case's name follows the word "case".
    pub fn csv(&self, separator: &str) -> String {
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
        for (file, mark) in self.rows {
            let mut cells = vec![
                Cell::text(Some(file.display())),
                Cell::verdict(mark.code()),
                Cell::number(passed(mark).map(|passed| passed as f64)),
                Cell::Number(self.cases().len() as f64),
                Cell::text(mark.failure().map(|failure| case(&failure.case))),
                Cell::number(
                    most(mark, |it| Some(it.charged_time().as_millis())).map(|ms| ms as f64),
                ),
                Cell::number(most(mark, |result| result.memory_kib).map(|kib| kib as f64)),
                Cell::text(message(mark)),
                Cell::points(self.paper.points(mark)),
            ];
            cells.extend(mark.results().iter().map(|result| Cell::Verdict(result.verdict.code())));
            table.rows.push(cells);
        }
        table.csv(separator)
    }

    fn cases(&self) -> &[TestCase] {
        &self.paper.exam.cases
    }
}

/// Why it did not run, crashed, or just missed.
fn message(mark: &Mark) -> Option<String> {
    match mark {
        Mark::Judged(_) => mark.failure()?.reason.clone(),
        Mark::DoesNotCompile(error) => Some(error.first_error().into()),
        Mark::NotAProgram(what) => Some(what.clone()),
        Mark::NotMarked(error) => Some(format!("not marked: {}", error.lines().next()?)),
    }
}

fn passed(mark: &Mark) -> Option<usize> {
    mark.code().map(|_| mark.passed())
}

fn most<T: Ord>(mark: &Mark, figure: impl Fn(&CaseResult) -> Option<T>) -> Option<T> {
    mark.results().iter().filter_map(figure).max()
}
