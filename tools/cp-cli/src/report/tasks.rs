//! Prints the list of tasks, and a task's statement and hints.

use super::console::{self, say};
use super::layout::Terminal;
use cp_judge::verdict::judge::Verdict;
use cp_workspace::describe::clip;
use cp_workspace::{NearMiss, Statement, Task, Workspace, hints};

pub fn list(tasks: &[Task]) {
    let width = console::name_width(tasks);
    say!("{:width$}  level  {:>8}  {:>7}  title", "task", "time", "memory");
    for task in tasks {
        let (time, memory) = (task.table.time_limit_ms, task.table.memory_limit_mb);
        let level = task.table.level.map_or("-".into(), |level| level.to_string());
        say!(
            "{:width$}  {level:>5}  {time:>5} ms  {memory:>4} MB  {}",
            task.name,
            clip(&task.title, 0)
        );
    }
}

pub fn statement(statement: &Statement) {
    let text = Terminal::now().reflow(&statement.text);
    say!("{}", statement.with_text(&text).trim_end());
}

/// For a screen that has little room.
pub fn compact_statement(statement: &Statement) -> String {
    let mut text = Terminal::now().reflow(&statement.text) + "\n\n";
    for (heading, lines) in &statement.samples {
        if lines.contains('\n') {
            text += &format!("{heading}\n{}\n", textwrap::indent(lines, "    "));
        } else {
            text += &format!("{heading:17} {lines}\n");
        }
    }
    text + &statement.limits + "\n"
}

/// `number` counts from 1.
pub fn hint(hints: &[String], number: usize) -> String {
    format!("Hint {number} of {}:\n{}", hints.len(), Terminal::now().reflow(&hints[number - 1]))
}

/// A generated input may rest on our guess at what the statement means.
pub fn reading(workspace: &Workspace, task: &Task) {
    if let Ok(Statement { reading: Some(reading), .. }) = Statement::of(workspace, task) {
        console::note(format!(
            "the statement of {} is unclear on one point, so its cases assume this: {reading}",
            task.name
        ));
    }
}

/// An indented line of advice on a failure, or nothing.
pub fn next_step(task: &Task, verdict: Verdict, near_miss: Option<&NearMiss>) -> String {
    if verdict == Verdict::TimeLimit && hints::path_of(task).exists() {
        return format!(
            "  the program is too slow, or it never ends; see `cargo cp hint {}`\n",
            task.name
        );
    }
    near_miss.map(NearMiss::hint).unwrap_or_default()
}
