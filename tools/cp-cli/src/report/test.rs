//! Verdicts case by case, a row for each task, and the total.

use super::console::{self, say};
use super::tasks;
use cp_judge::suite::session::Session;
use cp_judge::verdict::judge::Verdict;
use cp_judge::verdict::result::CaseResult;
use cp_workspace::Task;
use cp_workspace::describe::{self, count};
use serde_json::json;
use std::path::Path;

/// A task's first failures are shown in full. The next get one line each, and the rest are counted.
const FAILURES_IN_FULL: usize = 2;
const FAILURES_LISTED: usize = 10;

#[derive(Default)]
pub struct Report {
    as_json: bool,
    name_width: usize,
    /// The results of the task that is being judged.
    results: Vec<CaseResult>,
    passed: usize,
    judged: usize,
    pub unjudged_cases: usize,
    pub unjudged_tasks: usize,
}

/// A path is shown whole, because its end matters most. A long command line is cut short.
fn shown(command: &str) -> String {
    if Path::new(command).exists() {
        describe::one_line(command)
    } else {
        describe::clip(command, 0)
    }
}

impl Report {
    pub fn new(tasks: &[Task], as_json: bool) -> Self {
        Self { as_json, name_width: console::name_width(tasks), ..Self::default() }
    }

    /// Says which program is judged, so that a user does not mistake the task's solution for their own.
    pub fn whose(&self, session: &Session, tasks: &[Task], is_bundled: bool) {
        let source_of = |task: &Task| {
            let source = session.workspace.solution_of(task).ok()?;
            Some(session.workspace.short_path(source).display().to_string())
        };
        let form = if is_bundled { ", bundled" } else { "" };
        let line = match (&session.options.command, tasks) {
            (Some(command), _) => format!("judging {}", shown(command)),
            (None, [task]) => format!(
                "judging {}{form}; for another program, add --command FILE",
                source_of(task).unwrap_or(task.name.clone())
            ),
            (None, _) => format!("judging each task's own solution in crates/{form}"),
        };
        if self.as_json { console::tell(line) } else { say!("{line}") }
    }

    pub fn all_passed(&self) -> bool {
        self.passed == self.judged
    }

    pub fn start_task(&mut self) {
        self.results.clear();
    }

    pub fn case(&mut self, task: &Task, name: &str, result: &CaseResult) {
        self.results.push(result.clone());
        self.judged += 1;
        self.passed += usize::from(result.is_accepted());
        let heading = format!(
            "{} {}, case {} ({:.1} ms, {})",
            console::verdict(result.verdict),
            task.name,
            describe::clip(name, 0),
            console::milliseconds(result.charged_time()),
            describe::memory(result.memory_kib)
        );
        let under_heading = |text: &str| format!("{heading}\n{}", text.trim_end());
        if self.as_json {
            let row = json!({
                "task": task.name,
                "case": name,
                "verdict": result.verdict.code(),
                "time_ms": console::milliseconds(result.time),
                "memory_kib": result.memory_kib,
                "cpu_ms": result.cpu.map(console::milliseconds),
            });
            say!("{row}");
            if !result.debug_output.is_empty() {
                console::tell(under_heading(&result.debug_output));
            }
            return;
        }
        let Some(failure) = &result.failure else {
            if !result.debug_output.is_empty() {
                say!("{}", under_heading(&result.debug_output));
            }
            return;
        };
        match self.failures().count() {
            1 => {
                let hint = tasks::next_step(task, result.verdict, failure.near_miss.as_ref());
                say!("{}", under_heading(&format!("{}{hint}", failure.explanation)));
            }
            ..=FAILURES_IN_FULL => say!("{}", under_heading(&failure.explanation)),
            number if number <= FAILURES_LISTED => say!("{heading}"),
            _ => {}
        }
    }

    /// The compiler's `warnings` are shown only if a case has failed.
    pub fn end_task(&self, task: &Task, warnings: &[String]) {
        if self.as_json || self.results.is_empty() {
            return;
        }
        let mut unlisted: Vec<_> =
            self.failures().skip(FAILURES_LISTED).map(Verdict::code).collect();
        if !unlisted.is_empty() {
            unlisted.sort_unstable();
            let counts =
                unlisted.chunk_by(|a, b| a == b).map(|same| format!("{} {}", same.len(), same[0]));
            say!(
                "... and {}: {}",
                count(unlisted.len(), "more failure"),
                Vec::from_iter(counts).join(", ")
            );
        }
        if self.failures().next().is_some() {
            warnings.iter().for_each(|warning| say!("{}", describe::one_line(warning)));
        }
        let (all, width) = (self.results.len(), self.name_width);
        let time = self.results.iter().map(CaseResult::charged_time).max().unwrap_or_default();
        say!(
            "{:width$}  {}  {:>7}  {:>7.1} ms  {:>8}",
            task.name,
            console::verdict(self.failures().next().unwrap_or(Verdict::Accepted)),
            format!("{}/{all}", all - self.failures().count()),
            console::milliseconds(time),
            describe::memory(self.results.iter().filter_map(|result| result.memory_kib).max()),
        );
    }

    pub fn total(&self) {
        let mut line = format!("{} of {} accepted", self.passed, count(self.judged, "case"));
        for (number, noun) in [(self.unjudged_cases, "case"), (self.unjudged_tasks, "task")] {
            line.extend((number > 0).then(|| format!("; {} not judged", count(number, noun))));
        }
        if !self.as_json {
            say!("{line}");
        }
    }

    fn failures(&self) -> impl Iterator<Item = Verdict> {
        self.results.iter().map(|result| result.verdict).filter(|&it| it != Verdict::Accepted)
    }
}
