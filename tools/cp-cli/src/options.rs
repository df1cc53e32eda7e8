//! The arguments that several commands share: which tasks, and on what terms.

use crate::report::console;
use crate::report::table::CsvStyle;
use crate::status::Status;
use anyhow::{Result, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use cp_judge::suite::session::{Options, Session};
use cp_judge::verdict::notes::Notes;
use cp_workspace::{Convention, OutputFile, Task, Workspace};
use std::path::PathBuf;
use std::time::Duration;

pub fn session(workspace: Workspace, options: Options) -> Result<Session> {
    Session::new(workspace, options, Notes::to(console::note_from_the_judge))
}

/// The tasks that `queries` name, or all tasks. A task with bad settings is reported and left out.
pub fn tasks(workspace: &Workspace, queries: &[String]) -> Result<(Vec<Task>, Status)> {
    let named = queries.iter().map(|query| workspace.resolve(query)).collect::<Result<Vec<_>>>()?;
    let (mut tasks, mut status) = (Vec::<Task>::new(), Status::Success);
    for name in if named.is_empty() { workspace.task_names() } else { named } {
        match workspace.task(name) {
            Ok(task) if tasks.iter().any(|other| other.name == task.name) => {}
            Ok(task) => tasks.push(task),
            Err(error) => status = Status::SetUpError.report(error),
        }
    }
    Ok((tasks, status))
}

/// `named`, or else the task whose folder the user is in. An empty list stands for all tasks.
pub fn named_or_here(session: &Session, named: &[String]) -> Result<Vec<String>> {
    let here = session.workspace.resolve(".").ok().filter(|_| named.is_empty());
    let queries = here.map_or(named.to_vec(), |task| vec![task.into()]);
    ensure!(
        !queries.is_empty() || !session.options.names_a_program(),
        "name the task that the program is for, or go to that task's folder"
    );
    Ok(queries)
}

/// Like `tasks`, without the interactive ones that have no interactor.
pub fn judged_tasks(session: &Session, queries: &[String]) -> Result<(Vec<Task>, Status)> {
    let (mut tasks, status) = tasks(&session.workspace, queries)?;
    for task in tasks.extract_if(.., |task| session.lacks_interactor(task)) {
        console::note(format!(
            "{} is interactive, so it cannot be judged here without an interactor",
            task.name
        ));
    }
    ensure!(!tasks.is_empty(), "there is no task to judge");
    Ok((tasks, status))
}

/// Limits in place of the task's.
#[derive(clap::Args)]
pub struct LimitArgs {
    /// Use this limit on CPU time instead of the task's
    #[arg(long, value_name = "MS", value_parser = clap::value_parser!(u32).range(1..))]
    time_limit: Option<u32>,
    /// Use this limit on memory instead of the task's. It counts an interpreter's own memory too
    #[arg(long, value_name = "MB", value_parser = clap::value_parser!(u32).range(1..))]
    memory_limit: Option<u32>,
}

impl LimitArgs {
    pub fn options(&self) -> Options {
        Options {
            time: self.time_limit.map(|ms| Duration::from_millis(ms.into())),
            memory_kib: self.memory_limit.map(|mb| u64::from(mb) * 1024),
            ..Options::default()
        }
    }
}

/// The terms that `test`, `stress` and `mark` judge on.
#[derive(clap::Args)]
pub struct Conditions {
    /// Let this program decide whether an output is right
    #[arg(long, value_name = "CMD")]
    checker: Option<String>,
    /// Let this program talk with the solution, in an interactive task
    #[arg(long, value_name = "CMD")]
    interactor: Option<String>,
    /// How the checker and the interactor are called, and how they give a verdict [default: the
    /// task's convention, or else testlib]
    #[arg(long, value_name = "NAME", value_parser = convention_parser())]
    convention: Option<Convention>,
    #[command(flatten)]
    limits: LimitArgs,
    /// Check for overflow and for an index outside its array, and show stderr. The program gets
    /// more time and memory
    #[arg(long)]
    debug: bool,
}

fn convention_parser() -> impl TypedValueParser<Value = Convention> {
    PossibleValuesParser::new(Convention::ALL.map(Convention::name))
        .try_map(|name| Convention::named(&name).ok_or("unknown"))
}

impl Conditions {
    pub fn options(&self) -> Options {
        Options {
            checker: self.checker.clone(),
            interactor: self.interactor.clone(),
            convention: self.convention,
            debug: self.debug,
            ..self.limits.options()
        }
    }
}

/// Where `mark` and `grade` get their cases, and how they give their table.
#[derive(clap::Args)]
pub struct Marking {
    /// Take the cases from DIR/<task>/, or for one task from DIR [default: the samples, the stored
    /// cases and the generated ones]
    #[arg(long, value_name = "DIR")]
    pub cases: Option<PathBuf>,
    /// Also write the table for a spreadsheet
    #[arg(long, value_name = "FILE")]
    pub csv: Option<PathBuf>,
    /// What separates the spreadsheet's cells; Excel in Uzbek, Croatian or Macedonian needs ";"
    #[arg(long, value_name = "CHAR", default_value = ",", requires = "csv", value_parser = [",", ";", "tab"])]
    separator: String,
    /// Write 66,67 and not 66.67, as the separator ";" always does
    #[arg(long, requires = "csv")]
    decimal_comma: bool,
    /// Replace a file even if it has been edited
    #[arg(long)]
    pub force: bool,
    /// Print a JSON object for each row
    #[arg(long)]
    pub json: bool,
}

impl Marking {
    pub fn csv_file(&self, workspace: &Workspace) -> Result<Option<OutputFile>> {
        self.csv.as_ref().map(|path| OutputFile::new(workspace, path, self.force)).transpose()
    }

    pub fn csv_style(&self) -> CsvStyle<'_> {
        CsvStyle {
            separator: if self.separator == "tab" { "\t" } else { &self.separator },
            has_decimal_comma: self.decimal_comma || self.separator == ";",
        }
    }
}
