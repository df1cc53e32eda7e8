//! A pupil's progress, and their next step. With a short failure they fit one screen.

use super::console::{self, say};
use super::tasks;
use cp_judge::course::{Attempt, Focus, Review, Step, UnnamedFile};
use cp_judge::suite::judging::Outcome;
use cp_workspace::describe::{count, one_line};
use cp_workspace::{Statement, Task, Workspace, hints};
use serde_json::json;
use std::path::{Path, PathBuf};

const SCREEN_WIDTH: usize = 80;
const UNNAMED_SHOWN: usize = 3;

pub fn statement(workspace: &Workspace, task: &Task) {
    match Statement::of(workspace, task) {
        Ok(statement) => say!("{}", statement.to_string().trim_end()),
        Err(error) => console::error(&error),
    }
}

pub fn json(review: &Review) {
    for step in &review.steps {
        let file = step.best().map(|attempt| attempt.path.to_string_lossy());
        let verdict = step.best().and_then(|attempt| attempt.diagnosis.outcome.code());
        say!("{}", json!({ "task": step.task.name, "file": file, "verdict": verdict }));
    }
}

pub fn text(workspace: &Workspace, dir: &Path, review: &Review) {
    let focus = review.focus();
    // A statement can fill the screen, so the progress goes below it.
    if let Focus::Next(step) = focus {
        statement(workspace, &step.task);
        say!("");
    }
    progress(review);
    say!("");
    match focus {
        Focus::Failure(step, attempt) => failure(step, attempt),
        Focus::Next(step) => next(step, dir, review),
        Focus::AllSolved => {
            say!("That is all of them. Compare your solutions with ours, in crates/.")
        }
    }
}

fn progress(review: &Review) {
    let (mut solved, mut failing, mut not_begun) = (Vec::new(), Vec::new(), Vec::new());
    for step in &review.steps {
        let name = step.short_name.clone();
        match step.best().map(|attempt| attempt.diagnosis.outcome.code()) {
            None => not_begun.push(name),
            Some(_) if step.is_solved() => solved.push(name),
            Some(code) => failing.push(format!("{name} ({})", code.unwrap_or("not judged"))),
        }
    }
    list(&format!("{} of {} solved", solved.len(), review.steps.len()), &solved);
    for (title, names) in [("failing", failing), ("not begun", not_begun)] {
        if !names.is_empty() {
            list(title, &names);
        }
    }
    review.unnamed.iter().take(UNNAMED_SHOWN).for_each(|file| unnamed_file(file, review));
    if let Some(more @ 1..) = review.unnamed.len().checked_sub(UNNAMED_SHOWN) {
        say!("... and {} for no task", count(more, "more file"));
    }
}

fn list(title: &str, items: &[String]) {
    let mut line = title.to_owned();
    for (at, item) in items.iter().enumerate() {
        line.push(if at == 0 { ':' } else { ',' });
        if line.len() + item.len() + 2 > SCREEN_WIDTH {
            say!("{line}");
            line = " ".into();
        }
        line += &format!(" {item}");
    }
    say!("{line}");
}

fn unnamed_file(file: &UnnamedFile, review: &Review) {
    let names: Vec<_> = file.suggestions.iter().map(|name| shown(name)).collect();
    let advice = match review.steps.first() {
        Some(step) if names.is_empty() => {
            format!("name it for its task, as in {}", shown(&like(&file.name, step)))
        }
        _ => format!("name it {}", names.join(" or ")),
    };
    say!("{} is not judged; {advice}", shown(&file.name));
}

fn next(step: &Step, dir: &Path, review: &Review) {
    let latest = review.latest().map(|(_, attempt)| &*attempt.name);
    let (task, file) = (&step.task.name, dir.join(like(latest.unwrap_or("a.py".as_ref()), step)));
    match latest {
        Some(latest) => {
            say!("{} is solved. Next is {task}, above: create {}", shown(latest), shown(&file))
        }
        None => say!(
            "To begin, solve {task}, above: create {}, or the like in your own language.\n\
             It reads the input from stdin, and prints the answer.",
            shown(&file)
        ),
    }
}

fn failure(step: &Step, attempt: &Attempt) {
    let (task, file, diagnosis) = (&step.task, shown(&attempt.name), &attempt.diagnosis);
    if let Outcome::CompileError(error) = &diagnosis.outcome {
        return say!("{file} does not compile:\n{}", error.first_lines().trim_end());
    }
    let Some((_, result)) = diagnosis.outcome.first_failure() else { return };
    let (Some(failure), Some(case)) = (&result.failure, &diagnosis.failed_case) else { return };
    let code = console::paint(result.verdict.code(), false);
    say!("{file}: {code} ({}) on {}", result.verdict.meaning(), one_line(case));
    if let Some(overflow) = &diagnosis.overflow {
        return say!("{}{overflow}", failure.explanation);
    }
    say!("{}", (failure.for_a_pupil() + &tasks::next_step(task, result.verdict, None)).trim_end());
    let name = &task.name;
    if hints::path_of(task).exists() {
        say!("`cargo cp show {name}` shows the task, and `cargo cp hint {name}` gives a hint.");
    } else {
        say!("`cargo cp show {name}` shows the task.");
    }
}

/// A name for the step's task, in the language of `file`.
fn like(file: &Path, step: &Step) -> PathBuf {
    let name = file.to_string_lossy();
    let ending = Path::new(name.trim_end_matches(".txt")).extension().unwrap_or_default();
    Path::new(&step.short_name).with_extension(ending)
}

fn shown(path: &Path) -> String {
    one_line(&path.to_string_lossy())
}
