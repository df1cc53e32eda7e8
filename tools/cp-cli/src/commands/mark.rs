//! `cargo cp mark`

use crate::options::{self, Conditions};
use crate::report::console::{self, Progress, say};
use crate::report::marks::MarksTable;
use crate::status::Status;
use anyhow::{Result, ensure};
use cp_judge::verdict::case::TestCase;
use cp_judge::verdict::judge::Verdict;
use cp_judge::work::marking::{self, Mark, Marking};
use cp_judge::work::test_set;
use cp_workspace::describe::count;
use cp_workspace::{Case, Cases, OutputFile, Task, Workspace};
use std::path::PathBuf;

/// Judge many people's programs, and print one table
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cargo cp mark uz-f class/*
  cargo cp mark uz-f class/* --cases hidden --csv marks.csv")]
pub struct Args {
    /// The task that they solve
    #[arg(id = "tasks", value_name = "TASK")]
    task: String,
    /// Source files, executables, or folders with source files anywhere inside
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// Take the cases from DIR/<task>/ or DIR [default: what export would write, or the samples]
    #[arg(long, value_name = "DIR")]
    cases: Option<PathBuf>,
    #[command(flatten)]
    conditions: Conditions,
    /// Also write the table for a spreadsheet, with a column for each case
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// What separates the spreadsheet's cells; Excel in Uzbek, Croatian or Macedonian needs ";"
    #[arg(long, value_name = "CHAR", default_value = ",", requires = "csv", value_parser = [",", ";", "tab"])]
    separator: String,
    /// Replace the file even if it has been edited
    #[arg(long)]
    force: bool,
    /// Print a JSON object for each file
    #[arg(long)]
    json: bool,
}

pub fn run(workspace: Workspace, args: Args) -> Result<Status> {
    let session = &options::session(workspace, args.conditions.options())?;
    let task = &session.workspace.task(&args.task)?;
    let csv = args
        .csv
        .as_ref()
        .map(|path| OutputFile::new(&session.workspace, path, args.force))
        .transpose()?;
    let (cases, origin) = test_set::for_marking(session, task, args.cases.as_deref())?;
    let rules = &session.rules(task, &cases)?;
    let files = marking::files_in(&args.files)?;
    let (who, what) = (count(files.len(), "file"), count(cases.len(), "case"));
    console::tell(format!("marking {who} on {what}: {origin}"));

    let progress = Progress::start("compiling");
    let marks = Marking { task, rules, session, cases: &cases }.mark(&files, &|done, all| {
        progress.announce_at_times(|| format!("run {done} of {all}"));
    });
    drop(progress);

    let table = MarksTable::new(&files, &marks, &cases);
    say!("{}", if args.json { table.json(&task.name) } else { table.text() });
    let mut status = Status::Success;
    for (file, (mark, _)) in files.iter().zip(marks.iter()) {
        if let Mark::NotMarked(error) = mark {
            status = Status::SetUpError.report(anyhow::anyhow!("{}: {error:#}", file.display()));
        }
    }
    // An exported set has its statement beside it.
    let is_exported = |dir: &PathBuf| {
        [dir, &dir.join(&task.name)].iter().any(|dir| dir.join("statement.md").exists())
    };
    if args.cases.as_ref().is_none_or(is_exported) && is_wrong_on_generated(task, &marks, &cases) {
        crate::report::tasks::reading(&session.workspace, task);
    }
    ensure!(
        marks.iter().any(|(mark, _)| !matches!(mark, Mark::NotAProgram)),
        "nothing was marked: none of these is an executable or a source file (.c, .cpp, .java, .js, \
         .pas, .py or .rs), or a folder with one; unpack any archives first"
    );
    if let Some(csv) = csv {
        csv.write(table.csv(&args.separator.replace("tab", "\t")).as_bytes())?;
    }
    Ok(status)
}

/// Whether anyone got WA on a case that is not one of the samples.
fn is_wrong_on_generated(
    task: &Task,
    marks: &[(Mark, Option<String>)],
    cases: &[TestCase],
) -> bool {
    let samples = Cases::find(&task.samples_dir, &[]).cases;
    let samples: Vec<_> = samples.iter().flat_map(Case::input).collect();
    marks.iter().any(|(mark, _)| {
        let Mark::Judged(results) = mark else { return false };
        let mut wrong =
            results.iter().zip(cases).filter(|(it, _)| it.verdict == Verdict::WrongAnswer);
        wrong.any(|(_, case)| !samples.contains(&case.input))
    })
}
