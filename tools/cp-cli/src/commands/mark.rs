//! `cargo cp mark`

use crate::options::{self, Conditions, Marking};
use crate::report::console::{self, Progress, say};
use crate::report::marks::{self, MarksTable};
use crate::report::tasks;
use crate::status::Status;
use anyhow::{Result, anyhow};
use cp_judge::class::gradebook::Homework;
use cp_judge::class::reader;
use cp_judge::suite::scoring::Sharing;
use cp_workspace::Workspace;
use cp_workspace::describe::count;
use std::path::PathBuf;
use std::slice;

/// Judge many programs for one task, and print a row for each program
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cargo cp mark uz-f class
  cargo cp mark uz-f class/* --cases hidden --csv marks.csv")]
pub struct Args {
    /// The task that the programs solve
    #[arg(id = "tasks", value_name = "TASK")]
    task: String,
    /// A source file, an executable or a folder for each pupil; or one folder that holds those
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// Share the 100 points among the cases that are not samples [default: all or nothing]
    #[arg(long)]
    part_points: bool,
    #[command(flatten)]
    marking: Marking,
    #[command(flatten)]
    conditions: Conditions,
}

pub fn run(
    workspace: Workspace,
    Args { task, files, part_points, marking, conditions }: Args,
) -> Result<Status> {
    let session = &options::session(workspace, conditions.options())?;
    let workspace = &session.workspace;
    let task = &workspace.task(&task)?;
    let teachers: Vec<_> = marking.cases.iter().chain(&marking.csv).map(PathBuf::as_path).collect();
    let pupils = reader::for_marking(session, &files, task, &teachers)?;
    let csv = marking.csv_file(workspace)?;
    let sharing = if part_points { Sharing::PartPoints } else { Sharing::AllOrNothing };
    let homework =
        Homework::new(session, slice::from_ref(task), marking.cases.as_deref(), sharing)?;
    let scored = &homework.tasks[0];
    let cases = marks::cases_of(&scored.suite);
    console::tell(format!("marking {} on {cases}", count(pupils.len(), "pupil")));

    let progress = Progress::start("compiling");
    let rows = homework.grade(session, &pupils, &|done, all| progress.count(done, all, "pupil"));
    drop(progress);

    let table = MarksTable::new(scored, &rows);
    if marking.json {
        table.json().for_each(|row| say!("{row}"))
    } else {
        say!("{}", table.text())
    }
    let mut status = Status::Success;
    for (file, fault) in table.faults() {
        status = Status::SetUpError.report(anyhow!("{}: {fault}", file.display()));
    }
    if table.may_rest_on_reading() {
        tasks::reading(workspace, task);
    }
    reader::check_has_a_program(session, &pupils)?;
    if let Some(csv) = csv {
        csv.write(table.csv(marking.csv_style()).as_bytes())?;
    }
    Ok(status)
}
