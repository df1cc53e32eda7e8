//! `cargo cp export`

use crate::options;
use crate::report::console::{self, Progress, say};
use crate::status::Status;
use anyhow::{Result, bail};
use cp_judge::export::export;
use cp_judge::suite::references;
use cp_judge::suite::session::{Options, Session};
use cp_workspace::describe::count;
use cp_workspace::{Task, Workspace};
use std::path::PathBuf;

/// Write a task's test cases and statement into a folder, for a teacher or another judge
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cargo cp export uz-f --out-dir cases
  cargo cp export uz-f --out-dir hidden --seed 2027
  cargo cp test uz-f --cases cases --command f.py")]
pub struct Args {
    /// The tasks to export [default: every task that has a reference solution]
    #[arg(value_name = "TASK")]
    tasks: Vec<String>,
    /// Write DIR/<task>/statement.md, 0001.in, 0001.out and so on. No file is overwritten
    #[arg(long, value_name = "DIR")]
    out_dir: PathBuf,
    /// The seed for the random inputs. A different seed gives different inputs
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
}

pub fn run(workspace: Workspace, args: Args) -> Result<Status> {
    let session = options::session(workspace, Options::default())?;
    let (tasks, mut status) = options::tasks(&session.workspace, &args.tasks)?;
    for task in &tasks {
        if let Err(error) = args.export(&session, task) {
            status = Status::SetUpError.report(error.context(task.name.clone()));
        }
    }
    Ok(status)
}

impl Args {
    fn export(&self, session: &Session, task: &Task) -> Result<()> {
        let dir = self.out_dir.join(&task.name);
        match Progress::during(&task.name, || export(session, task, self.seed, &dir))? {
            Some(cases) => say!("{}: {} in {}", task.name, count(cases, "case"), dir.display()),
            None if self.tasks.is_empty() => {
                console::note(format!("{} has no reference solution, so it is skipped", task.name))
            }
            None => bail!(
                "this task needs both a generator and a reference solution; set `generator` and \
                 `reference` in the task's Cargo.toml, or add {}",
                references::path_for(&task.name)
            ),
        }
        Ok(())
    }
}
