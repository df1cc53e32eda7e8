//! `cargo cp export`

use crate::show::{self, say};
use crate::{Status, select};
use anyhow::{Result, bail};
use cp_judge::references::{self, References};
use cp_judge::{Helpers, Sources, test_set};
use cp_workspace::{Statement, Task, Workspace};
use std::path::PathBuf;

/// Write a test set for a teacher or another judge
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cargo cp export uz-f --out-dir cases
  cargo cp export uz-f --out-dir hidden --seed 2027
  cargo cp test uz-f --cases cases --command f.py")]
pub struct Args {
    /// All tasks that have a reference, if none is named
    #[arg(value_name = "TASK")]
    tasks: Vec<String>,
    /// Write DIR/<task>/statement.md, 0001.in, 0001.out and so on, overwriting nothing
    #[arg(long, value_name = "DIR")]
    out_dir: PathBuf,
    /// Another number gives other random inputs
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
}

pub fn run(workspace: &Workspace, args: Args) -> Result<Status> {
    let (tasks, mut status) = select::tasks(workspace, &args.tasks)?;
    let sources = Sources::default().in_workspace(workspace);
    let references = select::references(workspace, &sources);
    for task in &tasks {
        if let Err(error) = args.export(workspace, task, &sources, &references) {
            status = Status::SetUpError.report(error.context(task.name.clone()));
        }
    }
    Ok(status)
}

impl Args {
    fn export(
        &self,
        workspace: &Workspace,
        task: &Task,
        sources: &Sources,
        references: &References,
    ) -> Result<()> {
        let dir = self.out_dir.join(&task.name);
        test_set::check_is_free(&dir)?;
        let helpers = Helpers::of(task, sources, references, [None; 3])?;
        let progress = show::Progress::start(&task.name);
        let cases = test_set::generate(task, &helpers, self.seed)?;
        drop(progress);
        match cases {
            Some(cases) => {
                let (count, statement) =
                    (show::count(cases.len(), "case"), Statement::of(workspace, task)?);
                statement.warnings.iter().for_each(show::warning);
                test_set::write(cases, statement.text, &dir)?;
                say!("{}: {count} in {}", task.name, dir.display());
            }
            None if self.tasks.is_empty() => show::note(format!("{} has no reference", task.name)),
            None => bail!(
                "no reference: set generator and reference in its Cargo.toml, or add {}",
                references::path_for(&task.name)
            ),
        }
        Ok(())
    }
}
