//! `cargo cp bundle`

use crate::{Status, select, show};
use anyhow::{Context, Result, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use cp_bundle::{Bundle, Bundler, JUDGES, OnlineJudge};
use cp_judge::{Case, Task, Workspace};
use rayon::prelude::*;
use std::fs;
use std::io::{self, ErrorKind, IsTerminal, Write};
use std::path::{Path, PathBuf};

/// Make a task one file that a judge can compile
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cargo cp bundle mancala -o submit.rs
  cargo cp bundle uz-p --judge atcoder
  cargo cp bundle --all --out-dir bundles")]
pub struct Args {
    /// The task to bundle
    #[arg(required_unless_present = "all")]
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
    /// Sets the size limit, and the crates that stay as imports
    #[arg(long, value_name = "NAME", default_value = JUDGES[0].name, value_parser = judge_parser())]
    judge: OnlineJudge,
    /// Use this size limit instead of the judge's
    #[arg(long, value_name = "BYTES")]
    max_size: Option<usize>,
    /// Check the file with this compiler
    #[arg(long, value_name = "PATH")]
    rustc: Option<PathBuf>,
}

fn judge_parser() -> impl TypedValueParser<Value = OnlineJudge> {
    PossibleValuesParser::new(JUDGES.iter().map(|judge| judge.name))
        .try_map(|name| JUDGES.iter().copied().find(|judge| judge.name == name).ok_or("unknown"))
}

pub fn run(workspace: &Workspace, args: Args) -> Result<Status> {
    let (tasks, status) = select::tasks(workspace, args.task.as_slice())?;
    let judge =
        OnlineJudge { max_size: args.max_size.unwrap_or(args.judge.max_size), ..args.judge };
    let bundler = Bundler::new(workspace, judge, args.rustc.as_deref())?;
    let progress = show::Progress::start("bundling");
    let bundle_one = |task: &Task| -> Result<Status> {
        let report = |step: &str| {
            progress.update(format!("{}: {step}", task.name));
            if !args.all && !io::stderr().is_terminal() {
                show::tell(format!("{}: {step}", task.name));
            }
        };
        let samples = if task.interactive { Vec::new() } else { Case::all_in(&task.samples_dir)? };
        let bundle = match bundler.bundle(task, &samples, &report) {
            Ok(bundle) => bundle,
            Err(error) => {
                return Ok(progress
                    .around(|| Status::FailedCheck.report(error.context(task.name.clone()))));
            }
        };
        let in_dir = args.out_dir.as_ref().map(|dir| dir.join(format!("{}.rs", task.name)));
        progress.around(|| {
            match in_dir.as_ref().or(args.output.as_ref()) {
                Some(path) => write(workspace, path, &bundle.source)
                    .with_context(|| format!("cannot write {}", path.display()))?,
                None => print(&bundle.source)?,
            }
            let (size, passed) = (bundle.source.len(), show::count(samples.len(), "sample"));
            show::tell(format!(
                "{}: {size} of {} bytes; it compiles alone and passes {passed}",
                task.name, judge.max_size
            ));
            bundle.notes.iter().for_each(|note| show::note(format!("{}: {note}", task.name)));
            Ok(Status::Success)
        })
    };
    let report = |error| progress.around(|| Status::SetUpError.report(error));
    let statuses = tasks.par_iter().map(|task| bundle_one(task).unwrap_or_else(report));
    Ok(statuses.max().unwrap_or(status).max(status))
}

/// Compiled bundles that have not been run, for commands that run them themselves.
pub fn unchecked(workspace: &Workspace, tasks: &[Task]) -> Result<Vec<Result<Bundle>>> {
    let bundler = Bundler::new(workspace, JUDGES[0], None)?;
    let progress = show::Progress::start("bundling");
    let bundle = |task: &Task| {
        let report = |step: &str| progress.update(format!("{}: {step}", task.name));
        bundler.bundle(task, &[], &report).with_context(|| task.name.clone())
    };
    Ok(tasks.par_iter().map(bundle).collect())
}

fn print(source: &str) -> Result<()> {
    match io::stdout().write_all(source.as_bytes()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(error).context("cannot print"),
        _ => Ok(()),
    }
}

/// Replaces the file in one step, so that a failure leaves the old one whole.
fn write(workspace: &Workspace, path: &Path, source: &str) -> Result<()> {
    let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    let mut targets = workspace.packages.iter().flat_map(|package| &package.targets);
    let is_source =
        targets.any(|target| target.src_path.canonicalize().is_ok_and(|src| src == path));
    ensure!(!is_source, "it is the source of a crate");
    if path.exists() && !path.is_file() {
        // A device or a pipe must be written to, not replaced.
        return Ok(fs::write(path, source)?);
    }
    let dir = path.parent().context("it has no folder")?;
    fs::create_dir_all(dir)?;
    // A file made inside a temporary folder gets the usual permissions; a temporary file does not.
    let scratch = tempfile::tempdir_in(dir)?;
    let draft = scratch.path().join("bundle");
    fs::write(&draft, source)?;
    Ok(fs::rename(draft, path)?)
}
