//! What `learn` says: a pupil's progress, their latest verdict, and their next step.

use super::console::{self, say};
use super::tasks;
use cp_judge::course::{Attempt, BUNDLE_NAME, Review, Step};
use cp_judge::suite::judging::Outcome;
use cp_workspace::describe::{count, one_line, printable};
use cp_workspace::{Task, Workspace, hints};
use serde_json::json;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

const SKIPPED_SHOWN: usize = 3;

pub fn json(review: &Review) {
    for step in &review.steps {
        let file = step.best().map(|attempt| attempt.file.path.to_string_lossy());
        let verdict = step.best().and_then(|attempt| attempt.outcome.code());
        say!("{}", json!({ "task": step.task.name, "file": file, "verdict": verdict }));
    }
}

/// The tasks' short names, by how they stand.
#[derive(Default)]
pub struct Standing {
    solved: Vec<String>,
    failing: Vec<String>,
    not_begun: Vec<String>,
}

impl Standing {
    pub fn of(review: &Review) -> Self {
        let mut standing = Self::default();
        for step in &review.steps {
            let name = step.short_name.clone();
            match step.best() {
                None => standing.not_begun.push(name),
                Some(_) if step.is_solved() => standing.solved.push(name),
                Some(attempt) => standing.failing.push(format!("{name} ({})", code(attempt))),
            }
        }
        standing
    }

    fn score(&self) -> String {
        let all = self.solved.len() + self.failing.len() + self.not_begun.len();
        format!("{} of {all} solved", self.solved.len())
    }

    pub fn in_full(&self) -> String {
        let mut text = self.score();
        let lists =
            [("", &self.solved), ("\nfailing", &self.failing), ("\nnot begun", &self.not_begun)];
        for (title, names) in lists.iter().filter(|(_, names)| !names.is_empty()) {
            text += &format!("{title}: {}", names.join(", "));
        }
        text
    }

    /// One line, which also names the `file` that the pupil is to work on.
    pub fn in_brief(&self, file: Option<&Path>) -> String {
        let mut line = self.score();
        if !self.failing.is_empty() {
            line += &format!(", {} failing", self.failing.len());
        }
        match file {
            Some(file) if file.exists() => format!("{line}. Your file: {}", shown(file)),
            Some(file) => format!("{line}. The file to create: {}", shown(file)),
            None => line,
        }
    }
}

/// A line for each file that may be an attempt, and is not judged because of its name.
pub fn skipped_files(review: &Review) -> String {
    let mut lines = Vec::new();
    for name in &review.in_no_language {
        let advice = "if it is a program, give it its language's extension, such as .py";
        lines.push(format!("{} is not judged; {advice}\n", shown(name)));
    }
    for file in &review.unnamed {
        let names: Vec<_> = file.suggestions.iter().map(|name| shown(name)).collect();
        let advice = if names.is_empty() {
            let example = in_language_of(&file.name, review.next().unwrap_or(&review.steps[0]));
            format!("name it for its task, as in {}", shown(&example))
        } else {
            format!("name it {}", names.join(" or "))
        };
        lines.push(format!("{} is not judged; {advice}\n", shown(&file.name)));
    }
    if let Some(more @ 1..) = lines.len().checked_sub(SKIPPED_SHOWN) {
        lines.truncate(SKIPPED_SHOWN);
        lines.push(format!("... and {}\n", count(more, "more file")));
    }
    lines.concat()
}

/// The step's file, or a name for one in the language that the pupil used last.
pub fn file_for(step: &Step, review: &Review, dir: &Path) -> PathBuf {
    let latest = review.latest().map_or("a.py".as_ref(), |(_, attempt)| &*attempt.file.name);
    match step.best() {
        Some(attempt) => attempt.file.path.clone(),
        None => dir.join(in_language_of(latest, step)),
    }
}

pub fn how_to_begin(file: &Path) -> String {
    format!(
        "To begin, create {}, or a file in another language, such as {}. Your program reads the \
         input from stdin, and prints the answer.",
        shown(file),
        shown(&file.with_extension("cpp"))
    )
}

/// What to do with a file that solves its task.
pub fn solved(workspace: &Workspace, step: &Step, attempt: &Attempt) -> String {
    let (task, file) = (&step.task, &attempt.file);
    let mut text = format!("{} is {}.\n\n", shown(&file.name), console::paint("solved", true));
    let mut to_submit = shown(&file.path);
    if file.needs_bundling() {
        let (task, path) = (name_in_a_command(workspace, step), for_a_shell(&to_submit));
        text += "The judge takes one file, and does not have our libraries. To make that file:\n";
        text += &format!("    cargo cp bundle {task} --command {path} -o {BUNDLE_NAME}\n");
        to_submit = BUNDLE_NAME.into();
    }
    text += &match &task.table.url {
        Some(url) => format!("Submit {to_submit} at:\n    {}\n", one_line(url)),
        None => format!(
            "The task's address is not known. To submit {to_submit}, search the judge for:\n    {}\n",
            one_line(&task.title)
        ),
    };
    if let Ok(solution) = workspace.solution_of(task) {
        let solution = shown(workspace.short_path(solution));
        text += &format!("Compare your program with this solution:\n    {solution}\n");
    }
    text
}

/// What follows a solved task. `how_to_read` says how to see the next statement.
pub fn next_task(review: &Review, dir: &Path, how_to_read: impl Fn(&Step) -> String) -> String {
    let Some(step) = review.next() else { return "You have solved every task.".into() };
    let (name, file) = (&step.task.name, shown(&file_for(step, review, dir)));
    match step.best() {
        Some(attempt) => {
            format!("Next is {file} ({}). Save it again to see why it fails.", code(attempt))
        }
        None => format!("Next is {name}: create {file}.\n{}", how_to_read(step)),
    }
}

/// The verdict, then its likely causes, then the case. `overflow` is from a checked run.
pub fn failure(attempt: &Attempt, overflow: Option<&str>) -> String {
    let file = shown(&attempt.file.name);
    match &attempt.outcome {
        Outcome::CompileError(error) => {
            return format!("{file} does not compile:\n{}", error.first_lines());
        }
        Outcome::NotJudged(fault) => {
            return format!("{file} could not be judged: {}\n", printable(fault.as_bytes()));
        }
        Outcome::Ran(_) => {}
    }
    let (Some((_, result)), Some(run)) = (attempt.outcome.first_failure(), &attempt.failed_run)
    else {
        return String::new();
    };
    let (code, meaning) = (console::paint(result.verdict.code(), false), result.verdict.meaning());
    let mut text = format!("{file}: {code} ({meaning}) on {}\n", one_line(&run.case_title()));
    text.extend(run.warnings.iter().map(|warning| one_line(warning) + "\n"));
    text.extend(overflow.map(|overflow| format!("{overflow}\n")));
    text.extend(result.failure.as_ref().map(|failure| failure.for_a_pupil()));
    text
}

/// A line of advice, or nothing, for a failure in which a checked run has found no cause.
pub fn advice(task: &Task, attempt: &Attempt) -> String {
    let failure = attempt.outcome.first_failure();
    failure.map(|(_, result)| tasks::next_step(task, result.verdict, None)).unwrap_or_default()
}

/// The commands that help with a task.
pub fn where_to_read(workspace: &Workspace, step: &Step) -> String {
    let name = name_in_a_command(workspace, step);
    if hints::path_of(&step.task).exists() {
        format!("`cargo cp show {name}` shows the task, and `cargo cp hint {name}` gives a hint.")
    } else {
        format!("`cargo cp show {name}` shows the task.")
    }
}

fn code(attempt: &Attempt) -> &'static str {
    attempt.outcome.code().unwrap_or("not judged")
}

/// The task's letter, if no other task has it.
fn name_in_a_command(workspace: &Workspace, step: &Step) -> String {
    let letter = step.short_name.to_uppercase();
    let is_enough = workspace.resolve(&letter).is_ok_and(|name| name == step.task.name);
    if is_enough { letter } else { step.task.name.clone() }
}

/// Every shell knows double quotes. But in those, sh and PowerShell still read some signs as code.
fn for_a_shell(word: &str) -> String {
    let is_plain = |c: char| c.is_alphanumeric() || "._-/:".contains(c) || c == MAIN_SEPARATOR;
    if word.chars().all(is_plain) {
        word.into()
    } else if word.contains(['$', '`', '"', '!']) {
        format!("'{}'", word.replace('\'', if cfg!(windows) { "''" } else { r"'\''" }))
    } else {
        format!("\"{word}\"")
    }
}

/// A name for the step's task, in the language of `file`.
fn in_language_of(file: &Path, step: &Step) -> PathBuf {
    let name = file.to_string_lossy();
    let extension = Path::new(name.trim_end_matches(".txt")).extension().unwrap_or_default();
    Path::new(&step.short_name).with_extension(extension)
}

fn shown(path: &Path) -> String {
    one_line(&path.to_string_lossy())
}
