//! A homework's points, for a terminal, a spreadsheet or a script.

use super::table::{Cell, Table, points_as_json};
use cp_judge::work::class::HandedIn;
use cp_judge::work::gradebook::{Grade, Row, Unmatched};
use cp_judge::work::marking::{Mark, Paper};
use serde_json::{Map, Value, json};

pub struct Gradebook<'a> {
    pub papers: &'a [Paper],
    pub rows: &'a [Row],
}

impl Gradebook<'_> {
    /// Each task has its points, and beside them the verdict and the file.
    pub fn text(&self) -> String {
        self.table(|task| [task.into(), String::new(), String::new()], Cell::Text(String::new()))
            .text()
    }

    pub fn csv(&self, separator: &str) -> String {
        let titles = |task: &str| [task.into(), format!("{task} verdict"), format!("{task} file")];
        self.table(titles, Cell::Empty).csv(separator)
    }

    pub fn json(&self) -> impl Iterator<Item = Value> {
        let task = |(paper, grade): (&Paper, &Grade)| {
            let (file, mark) = grade.best.as_ref().map(|(file, mark)| (file, mark)).unzip();
            let entry = json!({
                "points": points_as_json(grade.points),
                "verdict": mark.and_then(Mark::code),
                "file": file.map(|file| file.path().to_string_lossy()),
            });
            (paper.exam.task.name.clone(), entry)
        };
        self.rows.iter().map(move |row| {
            json!({
                "pupil": row.pupil,
                "total": points_as_json(row.total()),
                "tasks": Map::from_iter(self.papers.iter().zip(&row.grades).map(task)),
                "unmatched": Vec::from_iter(row.unmatched.iter().map(|(it, _)| it.path().to_string_lossy())),
                "message": Some(notes(row)).filter(|notes| !notes.is_empty()),
            })
        })
    }

    /// `nothing` stands for the verdict and the file where no program was handed in.
    fn table(&self, titles: fn(&str) -> [String; 3], nothing: Cell) -> Table {
        let mut table = Table::titled(&["pupil"]);
        table.titles.extend(self.papers.iter().flat_map(|paper| titles(&paper.exam.task.name)));
        table.titles.extend(["total".into(), "unmatched".into()]);
        for row in self.rows {
            let mut cells = vec![Cell::Text(row.pupil.clone())];
            for Grade { points, best } in &row.grades {
                cells.push(Cell::points(*points));
                cells.extend(match best {
                    Some((file, mark)) => {
                        [Cell::verdict(mark.code()), Cell::Text(file.label.clone())]
                    }
                    None => [nothing.clone(), nothing.clone()],
                });
            }
            cells.extend([Cell::points(row.total()), Cell::Text(notes(row))]);
            table.rows.push(cells);
        }
        table
    }
}

pub fn unmatched((file, why): &(HandedIn, Unmatched)) -> String {
    let why = match why {
        Unmatched::Archive => "an archive: unpack it",
        Unmatched::ForNoTask => "passes no task's samples",
        Unmatched::NotRun(Mark::DoesNotCompile(_)) => "does not compile",
        Unmatched::NotRun(_) => "not a program",
    };
    format!("{} ({why})", file.label)
}

fn notes(row: &Row) -> String {
    let faults = row
        .faults
        .iter()
        .map(|fault| format!("not marked: {}", fault.lines().next().unwrap_or_default()));
    Vec::from_iter(faults.chain(row.unmatched.iter().map(unmatched))).join(", ")
}
