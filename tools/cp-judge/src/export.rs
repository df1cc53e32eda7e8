//! A task's full set of cases, written out for a teacher or another judge.

use crate::suite::session::Session;
use crate::suite::{STATEMENT, full_set};
use crate::verdict::case::TestCase;
use anyhow::{Result, ensure};
use cp_workspace::write::{self, Contents};
use cp_workspace::{Statement, Task};
use std::fs;
use std::path::Path;

/// Writes all of the set and its statement into `dir`, or nothing. Returns how many cases it has.
/// `None` if the task has nothing but its samples.
pub fn export(session: &Session, task: &Task, seed: u64, dir: &Path) -> Result<Option<usize>> {
    let is_free =
        fs::read_dir(dir).map_or(dir.symlink_metadata().is_err(), |mut all| all.next().is_none());
    ensure!(
        is_free,
        "{} already exists, and nothing is overwritten; choose another folder",
        dir.display()
    );
    let cases = full_set(session, task, seed)?;
    if cases.iter().all(TestCase::is_sample) {
        return Ok(None);
    }
    let statement = Statement::of(&session.workspace, task)?;
    for warning in &statement.warnings {
        session.notes.give(warning);
    }

    let count = cases.len();
    let mut files =
        vec![(STATEMENT.into(), Contents::File(statement.with_text(&statement.text).into()))];
    for (number, case) in (1..).zip(cases) {
        // Other judges want numbers, but subtasks go by the names.
        let name = if task.table.has_subtasks() { case.name } else { format!("{number:04}") };
        files.push((format!("{name}.in").into(), Contents::File(case.input)));
        if let Some(answer) = case.answer {
            files.push((format!("{name}.out").into(), Contents::File(answer)));
        }
    }
    write::create(&dir.with_file_name(""), &[(dir.into(), Contents::Folder(files))])?;
    Ok(Some(count))
}
