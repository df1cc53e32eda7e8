//! A class's marks, for a terminal, a spreadsheet or a script.

use super::console;
use cp_judge::verdict::case::TestCase;
use cp_judge::verdict::judge::Verdict;
use cp_judge::verdict::result::CaseResult;
use cp_judge::work::marking::Mark;
use cp_workspace::describe::{self, printable};
use serde_json::{Value, json};
use std::path::PathBuf;
use std::time::Duration;

pub struct MarksTable<'a> {
    rows: Vec<Row<'a>>,
    cases: &'a [TestCase],
}

struct Row<'a> {
    file: String,
    /// `None` for a file that is no program, or could not be marked.
    verdict: Option<&'static str>,
    first_failure: Option<&'a str>,
    /// Empty unless it ran.
    results: &'a [CaseResult],
    /// Why it did not run, or crashed.
    message: Option<String>,
}

impl<'a> MarksTable<'a> {
    pub fn new(
        files: &[PathBuf],
        marks: &'a [(Mark, Option<String>)],
        cases: &'a [TestCase],
    ) -> Self {
        let row = |(path, (mark, reason)): (&PathBuf, &'a (Mark, Option<String>))| {
            let file = path.to_string_lossy().into_owned();
            let (verdict, message) = match mark {
                Mark::Judged(results) => {
                    let failure = results
                        .iter()
                        .zip(cases)
                        .find(|(result, _)| result.verdict != Verdict::Accepted);
                    let verdict = failure.map_or(Verdict::Accepted, |(result, _)| result.verdict);
                    let first_failure = failure.map(|(_, case)| &*case.name);
                    return Row {
                        file,
                        verdict: Some(verdict.code()),
                        first_failure,
                        results,
                        message: reason.clone(),
                    };
                }
                Mark::DoesNotCompile(error) => (Some("CE"), error.clone()),
                Mark::NotAProgram if path.is_dir() => {
                    (None, "no program in this folder".to_owned())
                }
                Mark::NotAProgram => (None, "not a program".to_owned()),
                Mark::NotMarked(error) => {
                    (None, format!("not marked: {error:#}").lines().take(1).collect())
                }
            };
            Row { file, verdict, first_failure: None, results: &[], message: Some(message) }
        };
        Self { rows: files.iter().zip(marks).map(row).collect(), cases }
    }

    pub fn text(&self) -> String {
        let one_line = |text: &str| printable(text.as_bytes()).replace('\n', "\\n");
        let widest = |title: &str, cell: &dyn Fn(&Row) -> String| {
            self.rows.iter().map(|row| cell(row).chars().count()).fold(title.len(), usize::max)
        };
        let file = |row: &Row| one_line(&row.file);
        let failure = |row: &Row| one_line(row.first_failure.unwrap_or("-"));
        let (files, failures) = (widest("file", &file), widest("first failure", &failure));
        let mut text = format!(
            "{:files$}  verdict   passed  {:failures$}        time    memory",
            "file", "first failure"
        );
        for row in &self.rows {
            let verdict = console::paint(
                &format!("{:7}", row.verdict.unwrap_or("-")),
                row.verdict == Some("AC"),
            );
            let passed =
                row.passed().map_or("-".into(), |passed| format!("{passed}/{}", self.cases.len()));
            let figures = row.charged_time().map_or(String::new(), |time| {
                let (time, memory) =
                    (console::milliseconds(time), describe::memory(row.memory_kib()));
                format!("{:failures$}  {time:>7.1} ms  {memory:>8}  ", failure(row))
            });
            let rest = figures + &one_line(row.message.as_deref().unwrap_or_default());
            text += &format!("\n{:files$}  {verdict}  {passed:>7}  {}", file(row), rest.trim_end());
        }
        text
    }

    /// An object a line.
    pub fn json(&self, task: &str) -> String {
        let case = |(result, case): (&CaseResult, &TestCase)| {
            json!({
                "case": case.name,
                "verdict": result.verdict.code(),
                "time_ms": console::milliseconds(result.time),
                "memory_kib": result.memory_kib,
                "cpu_ms": result.cpu.map(console::milliseconds),
            })
        };
        let line = |row: &Row| {
            let object = json!({
                "task": task,
                "file": row.file,
                "verdict": row.verdict,
                "passed": row.passed(),
                "total": self.cases.len(),
                "first_failure": row.first_failure,
                "time_ms": row.most(|result| Some(result.time)).map(console::milliseconds),
                "memory_kib": row.memory_kib(),
                "cpu_ms": row.most(|result| result.cpu).map(console::milliseconds),
                "message": row.message,
                "cases": Value::from_iter(row.results.iter().zip(self.cases).map(case)),
            });
            object.to_string()
        };
        self.rows.iter().map(line).collect::<Vec<_>>().join("\n")
    }

    /// Excel would read `3/30` or a case called `1-2` as a date, and `0001` as 1. So counts get a
    /// column each, and a case's name follows the word "case". Every number is whole, so it reads the
    /// same with a decimal comma.
    pub fn csv(&self, separator: &str) -> String {
        let case = |name: &str| text_cell(&format!("case {name}"));
        let titles = [
            "file",
            "verdict",
            "passed",
            "total",
            "first failure",
            "time (ms)",
            "memory (KiB)",
            "message",
        ];
        let mut lines = vec![titles.map(text_cell).to_vec()];
        lines[0].extend(self.cases.iter().map(|it| case(&it.name)));
        for row in &self.rows {
            let mut cells = [
                Some(text_cell(&row.file)),
                row.verdict.map(text_cell),
                row.passed().map(|passed| passed.to_string()),
                Some(self.cases.len().to_string()),
                row.first_failure.map(case),
                row.charged_time().map(|time| time.as_millis().to_string()),
                row.memory_kib().map(|kib| kib.to_string()),
                row.message.as_deref().map(text_cell),
            ]
            .map(Option::unwrap_or_default)
            .to_vec();
            cells.extend(row.results.iter().map(|result| text_cell(result.verdict.code())));
            cells.resize(lines[0].len(), String::new());
            lines.push(cells);
        }
        // Without the byte-order mark, Excel takes the file to be in the system's old code page.
        lines
            .iter()
            .fold("\u{FEFF}".to_owned(), |text, cells| text + &cells.join(separator) + "\r\n")
    }
}

impl Row<'_> {
    fn passed(&self) -> Option<usize> {
        self.verdict.map(|_| {
            self.results.iter().filter(|result| result.verdict == Verdict::Accepted).count()
        })
    }

    fn charged_time(&self) -> Option<Duration> {
        self.most(|result| result.cpu.or(Some(result.time)))
    }

    fn memory_kib(&self) -> Option<u64> {
        self.most(|result| result.memory_kib)
    }

    fn most<T: Ord>(&self, figure: impl Fn(&CaseResult) -> Option<T>) -> Option<T> {
        self.results.iter().filter_map(figure).max()
    }
}

/// A spreadsheet runs a cell that starts like a formula, even in quotes, unless an apostrophe
/// leads.
fn text_cell(text: &str) -> String {
    let guard = if text.trim_start().starts_with(['=', '+', '-', '@']) { "'" } else { "" };
    format!("\"{guard}{}\"", text.replace('"', "\"\""))
}
