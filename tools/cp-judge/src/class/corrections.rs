//! The teacher's spreadsheet of corrections. It is only ever read.

use super::pupil::{Correction, Pupil, called};
use super::spreadsheet::{Row, Spreadsheet};
use crate::suite::names::{task_spelled_by, words};
use crate::suite::scoring::Points;
use anyhow::{Context, Result, bail, ensure};
use cp_workspace::{Task, Workspace};
use std::path::Path;

/// Where the header has each column.
struct Columns {
    pupil: usize,
    task: usize,
    points: usize,
    comment: Option<usize>,
    count: usize,
}

/// Gives each of `pupils` their corrections from the file at `path`.
pub fn read(
    path: &Path,
    workspace: &Workspace,
    tasks: &[Task],
    pupils: &mut [Pupil],
) -> Result<()> {
    let place = format!("the corrections {}", path.display());
    let sheet = Spreadsheet::read(path).context(place.clone())?;
    let mut rows = sheet.rows.iter();
    // Rows above the header are a title.
    let Some(columns) = rows.find_map(Columns::of) else {
        bail!(
            "{place}: the first row must have the titles pupil, task and points, in English, and may have comment"
        )
    };
    for row in rows {
        let mut add = || {
            columns.check_separators(row, sheet.separator)?;
            let pupil = &mut pupils[find_pupil(row.cell(columns.pupil), pupils)?];
            let task = find_task(row.cell(columns.task), workspace, tasks)?;
            let text = row.cell(columns.points);
            let points = Points::parse(text).with_context(|| {
                format!(
                    "the points must be a number from 0 up, such as 50 or 62.5, but are {text:?}"
                )
            })?;
            let comment = columns.comment.map_or("", |column| row.cell(column)).into();
            let earlier = pupil.corrections.insert(task, Correction { points, comment });
            ensure!(earlier.is_none(), "{} already has a row for {}", pupil.name, tasks[task].name);
            Ok(())
        };
        add().with_context(|| format!("{place}: line {}", row.line))?;
    }
    Ok(())
}

impl Columns {
    /// `None` if the row is not the header.
    fn of(row: &Row) -> Option<Self> {
        let titled = |title| match row.columns(|cell| cell.eq_ignore_ascii_case(title))[..] {
            [column] => Some(column),
            _ => None,
        };
        Some(Self {
            pupil: titled("pupil")?,
            task: titled("task")?,
            points: titled("points")?,
            comment: titled("comment").or(titled("comments")),
            count: row.cells.len(),
        })
    }

    /// Between commas, `62,5` would be read as 62 points, with `5` in the next column.
    fn check_separators(&self, row: &Row, separator: u8) -> Result<()> {
        let next = row.cells.get(self.points + 1).map_or("", String::as_str);
        let has_decimals = !next.is_empty() && next.bytes().all(|byte| byte.is_ascii_digit());
        let may_be_split =
            separator == b',' && self.comment == Some(self.points + 1) && has_decimals;
        ensure!(
            row.cells.len() <= self.count && !may_be_split,
            "a cell seems to be split at a {:?}; put that cell in double quotes",
            char::from(separator)
        );
        // An open quote takes in the rest of the file, and the rows there would be lost.
        ensure!(!row.cells.iter().any(|cell| cell.ends_with('\n')), "a double quote is not closed");
        Ok(())
    }
}

fn find_pupil(name: &str, pupils: &[Pupil]) -> Result<usize> {
    match called(pupils, name)[..] {
        [pupil] => Ok(pupil),
        _ => {
            bail!("{name:?} is not one pupil of this class; write the name as the results show it")
        }
    }
}

fn find_task(name: &str, workspace: &Workspace, tasks: &[Task]) -> Result<usize> {
    let as_in_a_command = || {
        let full_name = workspace.resolve(name).ok().filter(|_| !name.is_empty())?;
        tasks.iter().position(|task| task.name == full_name)
    };
    task_spelled_by(&words(name), tasks).or_else(as_in_a_command).with_context(|| {
        let names: Vec<_> = tasks.iter().map(|task| task.name.as_str()).collect();
        format!("{name:?} is not a task of this homework, which has {}", names.join(", "))
    })
}
