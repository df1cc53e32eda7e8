//! `cargo cp mark`

use crate::options::{self, Conditions, Marking};
use crate::report::console::{self, Progress, say};
use crate::report::marks::{self, MarksTable};
use crate::report::tasks;
use crate::status::Status;
use anyhow::{Result, anyhow, ensure};
use cp_judge::work::marking::{HandIns, Mark, Paper};
use cp_workspace::Workspace;
use cp_workspace::describe::count;
use std::path::PathBuf;

/// Judge many people's programs, and print one table
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cargo cp mark uz-f class
  cargo cp mark uz-f class/* --cases hidden --csv marks.csv")]
pub struct Args {
    /// The task that they solve
    #[arg(id = "tasks", value_name = "TASK")]
    task: String,
    /// A source file, an executable or a folder for each pupil; or one folder that holds those
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    #[command(flatten)]
    marking: Marking,
    #[command(flatten)]
    conditions: Conditions,
}

pub fn run(
    workspace: Workspace,
    Args { task, files, marking, conditions }: Args,
) -> Result<Status> {
    let session = &options::session(workspace, conditions.options())?;
    let workspace = &session.workspace;
    let task = &workspace.task(&task)?;
    let (hand_ins, csv) = (HandIns::at(session, &files)?, marking.csv_file(workspace)?);
    let given = marking.cases.as_deref().map(|dir| (dir, workspace.cases_in(dir, &task.name)));
    let paper = &Paper::new(session, task, given)?;
    console::tell(format!(
        "marking {} on {}",
        count(hand_ins.paths.len(), "pupil"),
        marks::cases_of(paper)
    ));

    let progress = Progress::start("compiling");
    let rows = hand_ins.mark(session, paper, &|done, all| progress.count(done, all, "pupil"));
    drop(progress);

    let table = MarksTable { paper, rows: &rows };
    if marking.json {
        table.json().for_each(|row| say!("{row}"))
    } else {
        say!("{}", table.text())
    }
    let mut status = Status::Success;
    for (file, mark) in &rows {
        if let Mark::NotMarked(error) = mark {
            status = Status::SetUpError.report(anyhow!("{}: {error}", file.display()));
        }
    }
    let is_doubtful =
        |mark| (0..paper.exam.cases.len()).any(|at| paper.may_rest_on_our_reading(mark, at));
    if rows.iter().any(|(_, mark)| is_doubtful(mark)) {
        tasks::reading(workspace, task);
    }
    ensure!(
        rows.iter().any(|(_, mark)| !matches!(mark, Mark::NotAProgram(_))),
        "nothing was marked: none of these is an executable or a source file (.{}), or a folder with \
         one; unpack any archives first",
        session.endings().join(", .")
    );
    csv.map(|csv| csv.write(table.csv(marking.separator()).as_bytes())).transpose()?;
    Ok(status)
}
