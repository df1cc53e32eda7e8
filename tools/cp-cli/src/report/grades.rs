//! A homework's points, for a terminal, a spreadsheet or a script.

use super::table::{Cell, CsvStyle, Table, points_as_json};
use cp_judge::class::gradebook::{Homework, JudgedFile, Row};
use cp_judge::class::reader::{Kind, Submission};
use serde_json::{Map, Value, json};

pub const GUESS: &str = "earns nothing, as all the cases that it passes have the same answer";

pub struct Gradebook<'a> {
    pub homework: &'a Homework,
    pub rows: &'a [Row<'a>],
}

impl Gradebook<'_> {
    /// Each task has its points, and beside them the verdict and the file.
    pub fn text(&self) -> String {
        let titles = |task: &str| [task.into(), String::new(), String::new()];
        self.table(titles, Cell::Text(String::new())).text()
    }

    pub fn csv(&self, style: CsvStyle) -> String {
        let titles = |task: &str| [task.into(), format!("{task} verdict"), format!("{task} file")];
        self.table(titles, Cell::Empty).csv(style)
    }

    pub fn json(&self) -> impl Iterator<Item = Value> {
        self.rows.iter().map(|row| {
            let path = |judged: &JudgedFile| judged.file.path.to_string_lossy().into_owned();
            let mut tasks = Map::new();
            for (at, name) in self.task_names().enumerate() {
                let entry = json!({
                    "points": points_as_json(row.points[at]),
                    "verdict": row.best(at).and_then(JudgedFile::code),
                    "file": row.best(at).map(path),
                });
                tasks.insert(name.into(), entry);
            }
            json!({
                "pupil": row.pupil.name,
                "total": points_as_json(row.total()),
                "tasks": tasks,
                "unmatched": Vec::from_iter(row.unmatched().map(path)),
                "message": Some(notes(row)).filter(|notes| !notes.is_empty()),
            })
        })
    }

    /// `nothing` stands for the verdict and the file where no program was handed in.
    fn table(&self, titles: fn(&str) -> [String; 3], nothing: Cell) -> Table {
        let mut table = Table::titled(&["pupil"]);
        table.titles.extend(self.task_names().flat_map(titles));
        table.titles.extend(["total".into(), "unmatched".into()]);
        for row in self.rows {
            let mut cells = vec![Cell::Text(row.pupil.name.clone())];
            for (task, points) in row.points.iter().enumerate() {
                cells.push(Cell::points(*points));
                cells.extend(match row.best(task) {
                    Some(best) => [Cell::verdict(best.code()), Cell::Text(best.file.label.clone())],
                    None => [nothing.clone(), nothing.clone()],
                });
            }
            cells.extend([Cell::points(row.total()), Cell::Text(notes(row))]);
            table.rows.push(cells);
        }
        table
    }

    fn task_names(&self) -> impl Iterator<Item = &str> {
        self.homework.tasks.iter().map(|task| &*task.suite.task.name)
    }
}

/// `None` if it is a program.
pub fn why_not_run(file: &Submission) -> Option<String> {
    Some(match file.kind {
        Kind::Program => return None,
        Kind::Archive => "an archive: unpack it".into(),
        Kind::NotAProgram => "not a program".into(),
        Kind::OtherLanguage => {
            "a language that we lack: add it under [workspace.metadata.cp.languages] in Cargo.toml"
                .into()
        }
    })
}

pub fn not_marked(fault: &str) -> String {
    format!("not marked: {}", fault.lines().next().unwrap_or_default())
}

/// A file that earns nothing, and why.
pub fn explained(judged: &JudgedFile) -> String {
    let why = match why_not_run(judged.file) {
        Some(why) => why,
        None if judged.score.is_guess => GUESS.into(),
        None if judged.code() == Some("CE") => "does not compile".into(),
        None => "earns nothing on any task".into(),
    };
    format!("{} ({why})", judged.file.label)
}

fn notes(row: &Row) -> String {
    let mut notes: Vec<_> = row.faults.iter().map(|fault| not_marked(fault)).collect();
    let best = (0..row.points.len()).filter_map(|task| row.best(task));
    notes.extend(best.filter(|best| best.score.is_guess).chain(row.unmatched()).map(explained));
    if row.files.is_empty() && row.faults.is_empty() {
        notes.push("nothing was handed in".into());
    }
    notes.join(", ")
}
