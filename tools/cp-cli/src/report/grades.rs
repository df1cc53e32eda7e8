//! A homework's points, for a terminal, a spreadsheet or a script.

use super::table::{Cell, CsvStyle, Table, points_as_json};
use cp_judge::class::gradebook::{Homework, JudgedFile, Row};
use cp_judge::class::pupil::{Correction, Kind};
use cp_judge::suite::judging::Outcome;
use serde_json::{Map, Value, json};

pub struct Gradebook<'a> {
    pub homework: &'a Homework,
    pub rows: &'a [Row<'a>],
}

impl Gradebook<'_> {
    /// Each pupil has a line for each task, and then a line for each other file. Side by side, the
    /// tasks and their paths would not fit a terminal.
    pub fn text(&self) -> String {
        let titles = ["pupil", "total", "task", "points", "verdict", "passed", "file", "note"];
        let mut table = Table::titled(&titles);
        for row in self.rows {
            let mut total = Some(Cell::points(row.total()));
            let mut add_line =
                |task: &str, points, file: Option<&JudgedFile>, note: Option<String>| {
                    let passed = file.and_then(|file| self.passed(file, "/"));
                    table.rows.push(vec![
                        Cell::Text(row.pupil.name.clone()),
                        total.take().unwrap_or(Cell::Nothing),
                        Cell::Text(task.into()),
                        points,
                        file.and_then(JudgedFile::code).map_or(Cell::Nothing, Cell::Verdict),
                        passed.map_or(Cell::Nothing, Cell::Figure),
                        file.map_or(Cell::Nothing, |file| Cell::Text(path_in_class(file))),
                        note.map_or(Cell::Nothing, Cell::Text),
                    ]);
                };
            for (task, name) in self.task_names().enumerate() {
                let note = task_note(row, task).or_else(|| why_no_file(row, task));
                add_line(name, Cell::points(row.points(task)), row.best(task), note);
            }
            for file in row.other_files() {
                add_line("", Cell::Nothing, Some(file), Some(self.file_note(file)));
            }
        }
        table.text()
    }

    pub fn csv(&self, style: CsvStyle) -> String {
        let mut table = Table::titled(&["pupil"]);
        for task in self.task_names() {
            table.titles.extend([task.into(), format!("{task} verdict"), format!("{task} file")]);
        }
        table.titles.extend(["total".into(), "unmatched".into()]);
        for task in self.task_names() {
            table.titles.extend([format!("{task} passed"), format!("{task} note")]);
        }
        for row in self.rows {
            let tasks = 0..self.homework.tasks.len();
            let mut cells = vec![Cell::Text(row.pupil.name.clone())];
            for task in tasks.clone() {
                cells.push(Cell::points(row.points(task)));
                cells.push(Cell::verdict(row.best(task).and_then(JudgedFile::code)));
                cells.push(Cell::text(row.best(task).map(path_in_class)));
            }
            cells.extend([Cell::points(row.total()), Cell::text(self.message(row))]);
            for task in tasks {
                // Excel would read `3/12` as a date.
                cells.push(Cell::text(row.best(task).and_then(|best| self.passed(best, " of "))));
                cells.push(Cell::text(task_note(row, task)));
            }
            table.rows.push(cells);
        }
        table.csv(style)
    }

    pub fn json(&self) -> impl Iterator<Item = Value> {
        self.rows.iter().map(|row| {
            let path = |judged: &JudgedFile| judged.file.path.to_string_lossy().into_owned();
            let mut tasks = Map::new();
            for (at, task) in self.homework.tasks.iter().enumerate() {
                let (best, correction) = (row.best(at), row.pupil.corrections.get(&at));
                let entry = json!({
                    "points": points_as_json(row.points(at)),
                    "verdict": best.and_then(JudgedFile::code),
                    "file": best.map(path),
                    "passed": best.map(JudgedFile::passed),
                    "cases": task.suite.cases.len(),
                    "corrected": correction.is_some(),
                    "message": task_note(row, at),
                });
                tasks.insert(task.suite.task.name.clone(), entry);
            }
            let unmatched = row.other_files().filter(|file| file.task.is_none());
            json!({
                "pupil": row.pupil.name,
                "total": points_as_json(row.total()),
                "tasks": tasks,
                "unmatched": Vec::from_iter(unmatched.map(path)),
                "message": self.message(row),
                "files": Vec::from_iter(row.files.iter().map(path)),
            })
        })
    }

    fn task_names(&self) -> impl Iterator<Item = &str> {
        self.homework.tasks.iter().map(|task| &*task.suite.task.name)
    }

    /// Such as `27/42`.
    fn passed(&self, file: &JudgedFile, between: &str) -> Option<String> {
        let cases = self.homework.tasks[file.task?].suite.cases.len();
        file.code().map(|_| format!("{}{between}{cases}", file.passed()))
    }

    /// What the tasks' own columns do not show: the other files, and the errors.
    fn message(&self, row: &Row) -> Option<String> {
        let mut notes: Vec<_> = row.faults.iter().map(|fault| not_marked(fault)).collect();
        for file in row.other_files().filter(|file| file.fault().is_none()) {
            notes.push(format!("{} ({})", path_in_class(file), self.file_note(file)));
        }
        if row.files.is_empty() && row.faults.is_empty() {
            notes.push(NOTHING.into());
        }
        (!notes.is_empty()).then(|| notes.join(", "))
    }

    /// Why a file is not the one that gives a task its points.
    fn file_note(&self, file: &JudgedFile) -> String {
        let name = |task: usize| &self.homework.tasks[task].suite.task.name;
        if let Some(why) = why_not_run(file) {
            return why;
        }
        if let Some(task) = file.task {
            return format!("another file for {} is at least as good", name(task));
        }
        let near_miss = file.failed_samples.iter().find_map(|(task, result)| {
            let miss = result.failure.as_ref()?.near_miss.as_ref()?;
            Some(format!("on a sample of {}, {miss}", name(*task)))
        });
        match cause(file).or(near_miss) {
            Some(cause) => format!("counts for no task; {cause}"),
            None => "counts for no task".into(),
        }
    }
}

const NOTHING: &str = "nothing was handed in";

fn path_in_class(judged: &JudgedFile) -> String {
    judged.file.inside.display().to_string()
}

/// The teacher's correction, or else why the task does not have full points.
fn task_note(row: &Row, task: usize) -> Option<String> {
    let judged = row.judged_points[task];
    if let Some(Correction { comment, .. }) = row.pupil.corrections.get(&task) {
        let judged = judged.map_or("blank".into(), |points| points.to_string());
        let colon = if comment.is_empty() { "" } else { ": " };
        return Some(format!("corrected from {judged}{colon}{comment}"));
    }
    let mut notes = Vec::new();
    if judged.is_none() {
        let why = if row.faults.is_empty() {
            "another file may be for this task"
        } else {
            "an error stopped the marking"
        };
        notes.push(format!("blank: {why}"));
    }
    notes.extend(row.best(task).and_then(cause));
    (!notes.is_empty()).then(|| notes.join("; "))
}

fn why_no_file(row: &Row, task: usize) -> Option<String> {
    let why = if row.files.is_empty() { NOTHING } else { "no program" };
    row.best(task).is_none().then(|| why.into())
}

/// The compiler's first error, or else the crash or the near miss of the first failure.
pub fn cause(judged: &JudgedFile) -> Option<String> {
    let outcome = judged.outcome.as_ref()?;
    if let Outcome::CompileError(error) = outcome {
        return Some(error.first_error().into());
    }
    let failure = outcome.first_failure()?.1.failure.as_ref()?;
    let mut parts = Vec::from_iter(failure.crash.clone());
    parts.extend(failure.near_miss.as_ref().map(ToString::to_string));
    (!parts.is_empty()).then(|| parts.join("; "))
}

/// `None` if the file was judged.
pub fn why_not_run(judged: &JudgedFile) -> Option<String> {
    let why = match judged.kind {
        Kind::Program => return judged.fault().map(not_marked),
        Kind::Archive => "an archive: unpack it, and then remove it",
        Kind::NeedsCargo => "part of a Cargo project, and does not compile alone",
        Kind::PastedText => "pasted text: save any program in it as a source file",
        Kind::NotAProgram => "not a program",
        Kind::OtherLanguage => {
            "an unknown language: add it under [workspace.metadata.cp.languages] in Cargo.toml"
        }
    };
    Some(why.into())
}

pub fn not_marked(fault: &str) -> String {
    format!("not marked: {}", fault.lines().next().unwrap_or_default())
}
