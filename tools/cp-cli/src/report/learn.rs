//! A pupil's progress, and their next step.

use super::console::{self, say};
use super::table::{Cell, Table};
use cp_judge::work::course::{Attempt, Focus, Review, Step};
use cp_judge::work::marking::Mark;
use cp_workspace::describe::{one_line, printable};
use cp_workspace::{Statement, Task, Workspace, hints, letter_of};
use serde_json::json;
use std::path::Path;

pub struct Report<'a> {
    pub workspace: &'a Workspace,
    pub dir: &'a Path,
    pub review: &'a Review,
}

pub fn statement(workspace: &Workspace, task: &Task) {
    match Statement::of(workspace, task) {
        Ok(statement) => say!("{}", statement.text.trim_end()),
        Err(error) => console::error(&error),
    }
}

impl Report<'_> {
    pub fn json(&self) {
        for step in &self.review.steps {
            let file = step.best().map(|attempt| attempt.file.path().to_string_lossy());
            let verdict = step.best().and_then(|attempt| attempt.mark.code());
            say!("{}", json!({ "task": step.task.name, "file": file, "verdict": verdict }));
        }
    }

    pub fn text(&self) {
        let steps = &self.review.steps;
        let mut table = Table::titled(&["task", "level", "state", "", ""]);
        table.rows.extend(steps.iter().map(row));
        let solved = steps.iter().filter(|step| step.is_solved()).count();
        say!("{}\n{solved} of {} solved", table.text(), steps.len());
        for file in &self.review.strangers {
            say!("{} is not judged: its name has no task's letter or name", one_line(&file.label));
        }
        match self.review.focus() {
            Focus::Failure(task, attempt) => failure(task, attempt),
            Focus::Next(task) => self.next(task),
            Focus::AllSolved => {
                say!("\nThat is all of them. Compare your solutions with ours, in crates/.")
            }
        }
    }

    fn next(&self, task: &Task) {
        say!("");
        statement(self.workspace, task);
        let latest = self.review.latest().map(|(_, attempt)| &attempt.file);
        let ending =
            latest.and_then(|file| Path::new(file.label.trim_end_matches(".txt")).extension());
        // Two contests may each have a task A.
        let letter = letter_of(&task.name).filter(|letter| self.workspace.resolve(letter).is_ok());
        let file = self
            .dir
            .join(letter.unwrap_or(&task.name))
            .with_extension(ending.unwrap_or("py".as_ref()));
        let (name, file) = (&task.name, file.display());
        match latest {
            Some(latest) => say!(
                "\n{} is solved. Next is {name}, above: create {file}",
                one_line(&latest.label)
            ),
            None => say!(
                "\nTo begin, solve {name}, above: create {file}, or the like in your own language.\n\
                 It reads the input from stdin, and prints the answer."
            ),
        }
    }
}

fn row(step: &Step) -> Vec<Cell> {
    let state = match step.best() {
        None => "not begun",
        Some(attempt) if attempt.mark.code().is_none() => "not judged",
        Some(_) if step.is_solved() => "solved",
        Some(_) => "failing",
    };
    let level = Cell::number(step.task.table.level.map(f64::from));
    let mut cells = vec![Cell::Text(step.task.name.clone()), level, Cell::Text(state.into())];
    if let Some(Attempt { file, mark, .. }) = step.best() {
        cells.extend([Cell::verdict(mark.code()), Cell::Text(file.label.clone())]);
    }
    cells
}

fn failure(task: &Task, Attempt { file, mark, .. }: &Attempt) {
    if let Mark::DoesNotCompile(error) = mark {
        return say!("\n{}", printable(error.0.as_bytes()));
    }
    let Some(failure) = mark.failure() else { return };
    let (code, meaning) =
        (console::paint(failure.verdict.code(), false), failure.verdict.meaning());
    say!("\n{}: {code} ({meaning}) on {}", one_line(&file.label), one_line(&failure.case));
    say!("{}", failure.account.trim_end());
    say!("{}", super::tasks::next_step(task, failure.verdict, None));
    let hint = hints::path_of(task)
        .exists()
        .then(|| format!(", and `cargo cp hint {}` gives a hint", task.name));
    say!("`cargo cp show {}` shows the task{}.", task.name, hint.unwrap_or_default());
}
