//! Each command parses its arguments, calls the libraries, and hands the result to `report`.

mod bench;
mod bundle;
mod export;
mod grade;
mod learn;
mod mark;
mod new;
mod run;
mod stress;
mod tasks;
mod test;

use crate::status::Status;
use anyhow::Result;
use cp_workspace::Workspace;
use std::num::NonZeroUsize;

#[derive(clap::Subcommand)]
pub enum Command {
    /// List the tasks, with their levels, limits and titles
    #[command(after_help = "Examples:\n  cargo cp list")]
    List,
    /// Show a task's statement, limits and samples, without the idea of the solution
    #[command(after_help = "Examples:\n  cargo cp show F")]
    Show {
        /// The task to show
        task: String,
    },
    /// Show one of a task's hints
    #[command(after_help = "Examples:\n  cargo cp hint F\n  cargo cp hint F 2")]
    Hint {
        /// The task to get a hint for
        task: String,
        /// The number of the hint
        #[arg(value_name = "N", default_value = "1")]
        number: NonZeroUsize,
    },
    Learn(learn::Args),
    Run(run::Args),
    Test(test::Args),
    Stress(stress::Args),
    Mark(mark::Args),
    Grade(grade::Args),
    Export(export::Args),
    Bundle(bundle::Args),
    Bench(bench::Args),
    New(new::NewArgs),
    Import(new::ImportArgs),
}

impl Command {
    pub fn run(self, workspace: Workspace) -> Result<Status> {
        match self {
            Self::List => tasks::list(&workspace),
            Self::Show { task } => tasks::show(&workspace, &task),
            Self::Hint { task, number } => tasks::hint(&workspace, &task, number),
            Self::Learn(args) => learn::run(workspace, args),
            Self::Run(args) => run::run(workspace, args),
            Self::Test(args) => test::run(workspace, args),
            Self::Stress(args) => stress::run(workspace, args),
            Self::Mark(args) => mark::run(workspace, args),
            Self::Grade(args) => grade::run(workspace, args),
            Self::Export(args) => export::run(workspace, args),
            Self::Bundle(args) => bundle::run(workspace, args),
            Self::Bench(args) => bench::run(workspace, args),
            Self::New(args) => new::create(&workspace, args),
            Self::Import(args) => new::import(&workspace, args),
        }
    }
}
