//! `cargo cp bundle`

use crate::{Status, select, show};
use anyhow::{Context, Result};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use cp_bundle::{Bundle, Bundler, JUDGES, OnlineJudge, OutputFile};
use cp_judge::{cores, in_parallel};
use cp_workspace::{Cases, Task, Workspace};
use std::io::{self, IsTerminal};
use std::path::PathBuf;

/// Make a task one file that a judge can compile
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cargo cp bundle mancala -o submit.rs
  cargo cp bundle uz-p --judge atcoder
  cargo cp bundle --all --out-dir bundles")]
pub struct Args {
    /// The task to bundle [default: the one whose folder you are in]
    task: Option<String>,
    /// Bundle every task
    #[arg(long, conflicts_with_all = ["task", "output"], requires = "out_dir")]
    all: bool,
    /// Write to FILE instead of stdout
    #[arg(short, long, value_name = "FILE", conflicts_with = "out_dir")]
    output: Option<PathBuf>,
    /// Write to DIR/<task>.rs
    #[arg(long, value_name = "DIR")]
    out_dir: Option<PathBuf>,
    /// Sets the size limit, the edition, the flags, and the crates that stay as imports
    #[arg(long, value_name = "NAME", default_value = JUDGES[0].name, value_parser = judge_parser())]
    judge: OnlineJudge,
    /// Use this size limit instead of the judge's
    #[arg(long, value_name = "BYTES")]
    max_size: Option<usize>,
    /// Check the file with this compiler
    #[arg(long, value_name = "PATH")]
    rustc: Option<PathBuf>,
    /// Keep the libraries readable, and fail if that does not fit
    #[arg(long)]
    readable: bool,
    /// Minify the libraries, even if readable code would fit
    #[arg(long, conflicts_with = "readable")]
    minify: bool,
    /// Check only that the file compiles
    #[arg(long)]
    skip_samples: bool,
}

fn judge_parser() -> impl TypedValueParser<Value = OnlineJudge> {
    PossibleValuesParser::new(JUDGES.iter().map(|judge| judge.name))
        .try_map(|name| JUDGES.iter().copied().find(|judge| judge.name == name).ok_or("unknown"))
}

pub fn run(workspace: &Workspace, args: Args) -> Result<Status> {
    let query = match &args.task {
        None if !args.all => {
            Some(workspace.resolve(".").context("name a task, or pass --all")?.to_owned())
        }
        given => given.clone(),
    };
    let (tasks, status) = select::tasks(workspace, query.as_slice())?;
    let judge =
        OnlineJudge { max_size: args.max_size.unwrap_or(args.judge.max_size), ..args.judge };
    let bundler = Bundler::new(workspace, judge, args.rustc.as_deref())?;
    let bundler = if args.readable { bundler.readable() } else { bundler };
    let bundler = if args.minify { bundler.minified() } else { bundler };
    let versions = bundler.newer_compiler().map_or(String::new(), |(ours, theirs)| {
        format!(
            "; checked with rustc {ours}, but {} has {theirs}: pass --rustc to check with that",
            judge.name
        )
    });
    let progress = show::Progress::start("bundling");
    let bundle_one = |task: &Task| -> Result<Status> {
        let report = |step: &str| {
            progress.update(format!("{}: {step}", task.name));
            if !args.all && !io::stderr().is_terminal() {
                show::tell(format!("{}: {step}", task.name));
            }
        };
        let in_dir = args.out_dir.as_ref().map(|dir| dir.join(format!("{}.rs", task.name)));
        let path = in_dir.as_ref().or(args.output.as_ref());
        let file = path.map(|path| OutputFile::new(workspace, path)).transpose()?;
        let is_skipped = args.skip_samples || task.interactive && task.table.interactor.is_none();
        let Cases { cases: samples, warnings } =
            if is_skipped { Cases::default() } else { Cases::find(&task.samples_dir, &[]) };
        progress.around(|| warnings.iter().for_each(show::warning));
        let bundle = match bundler.bundle(task, &samples, &report) {
            Ok(bundle) => bundle,
            Err(error) => {
                return Ok(progress
                    .around(|| Status::FailedCheck.report(error.context(task.name.clone()))));
            }
        };
        progress.around(|| {
            match file {
                Some(file) => file.write(&bundle.source)?,
                None => show::print_as_it_is(&bundle.source),
            }
            let passes = format!(" and passes {}", show::count(samples.len(), "sample"));
            let (size, checked) = (
                bundle.source.len(),
                if is_skipped { "; its samples were not run" } else { &passes },
            );
            show::tell(format!(
                "{}: {size} of {} bytes; it compiles alone{checked}{versions}",
                task.name, judge.max_size
            ));
            bundle.notes.iter().for_each(|note| show::note(format!("{}: {note}", task.name)));
            Ok(Status::Success)
        })
    };
    let report = |error| progress.around(|| Status::SetUpError.report(error));
    let statuses = in_parallel(&tasks, cores(), |task| bundle_one(task).unwrap_or_else(report));
    Ok(statuses.into_iter().max().unwrap_or(status).max(status))
}

/// Compiled bundles that have not been run, for commands that run them themselves.
pub fn unchecked(workspace: &Workspace, tasks: &[Task]) -> Result<Vec<Result<Bundle>>> {
    let bundler = Bundler::new(workspace, JUDGES[0], None)?;
    let progress = show::Progress::start("bundling");
    let bundle = |task: &Task| {
        let report = |step: &str| progress.update(format!("{}: {step}", task.name));
        bundler.bundle(task, &[], &report).with_context(|| task.name.clone())
    };
    Ok(in_parallel(tasks, cores(), bundle))
}
