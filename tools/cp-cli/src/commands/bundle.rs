//! `cargo cp bundle`

use crate::options;
use crate::report::console::{self, Progress};
use crate::status::Status;
use anyhow::{Context, Result, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use cp_bundle::{Bundler, Form, JUDGES, OnlineJudge};
use cp_judge::process::parallel::{cores, in_parallel};
use cp_judge::program::compile_error::CompileError;
use cp_judge::program::runnable::Program;
use cp_judge::program::sources::frozen;
use cp_judge::suite::session::{Options, Session};
use cp_judge::testing::{check_bundle, untimed_samples};
use cp_workspace::describe::count;
use cp_workspace::{OutputFile, Task, Workspace};
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

const EITHER_FORM: &[Form] = &[Form::Readable, Form::Minified];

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
    /// Replace the file even if it has been edited
    #[arg(long)]
    force: bool,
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

pub fn run(workspace: Workspace, args: Args) -> Result<Status> {
    let session = &options::session(workspace, Options::default())?;
    let workspace = &*session.workspace;
    let query = match &args.task {
        None if !args.all => {
            Some(workspace.resolve(".").context("name a task, or pass --all")?.to_owned())
        }
        given => given.clone(),
    };
    let (tasks, status) = options::tasks(workspace, query.as_slice())?;
    let forms = match (args.readable, args.minify) {
        (true, _) => &[Form::Readable],
        (_, true) => &[Form::Minified],
        _ => EITHER_FORM,
    };
    let bundler = Bundler::new(workspace, args.judge(), forms, args.rustc.as_deref())?;
    let progress = Progress::start("bundling");
    let statuses = in_parallel(&tasks, cores(), |task| {
        let done = args.bundle(session, &bundler, task, &progress);
        done.unwrap_or_else(|error| progress.around(|| Status::SetUpError.report(error)))
    });
    Ok(statuses.into_iter().fold(status, Status::max))
}

impl Args {
    fn judge(&self) -> OnlineJudge {
        let mut judge = self.judge;
        judge.max_size = self.max_size.unwrap_or(judge.max_size);
        judge
    }

    fn output_file(&self, workspace: &Workspace, path: &Path) -> Result<OutputFile> {
        let file = OutputFile::new(workspace, path, self.force)?;
        ensure!(
            !workspace.would_be_source(&file.path)?,
            "cannot write {}: Cargo would take it for a part of a crate",
            path.display()
        );
        Ok(file)
    }

    fn bundle(
        &self,
        session: &Session,
        bundler: &Bundler,
        task: &Task,
        progress: &Progress,
    ) -> Result<Status> {
        let name = &task.name;
        let in_dir = self.out_dir.as_ref().map(|dir| dir.join(format!("{name}.rs")));
        let path = in_dir.as_ref().or(self.output.as_ref());
        let file = path.map(|path| self.output_file(&session.workspace, path)).transpose()?;
        let is_skipped = self.skip_samples || session.lacks_interactor(task);
        let samples = if is_skipped { None } else { untimed_samples(session, task)? };

        let announce = |step: &str| {
            progress.update(format!("{name}: {step}"));
            if !self.all && !io::stderr().is_terminal() {
                console::tell(format!("{name}: {step}"));
            }
        };
        let checked = bundler.bundle(task, &announce).and_then(|bundle| {
            if let Some(samples) = &samples {
                check_bundle(session, samples, &bundle.executable)?;
            }
            Ok(bundle)
        });
        progress.around(|| {
            let bundle = match checked {
                Ok(bundle) => bundle,
                Err(error) => return Ok(Status::FailedCheck.report(error.context(name.clone()))),
            };
            match file {
                Some(file) => file.write(bundle.source.as_bytes())?,
                None => console::print_as_it_is(&bundle.source),
            }
            let (size, OnlineJudge { name: judge, max_size, .. }) = (bundle.source.len(), self.judge());
            let mut line = format!("{name}: {size} of {max_size} bytes; it compiles alone");
            if is_skipped {
                line += "; its samples were not run";
            } else {
                let passed = samples.map_or(0, |samples| samples.cases.len());
                line += &format!(" and passes {}", count(passed, "sample"));
            }
            if let Some((ours, theirs)) = bundler.newer_compiler() {
                line += &format!("; checked with rustc {ours}, but {judge} has {theirs}: pass --rustc to check with that");
            }
            console::tell(line);
            bundle.notes.iter().for_each(|note| console::note(format!("{name}: {note}")));
            Ok(Status::Success)
        })
    }
}

/// Compiled bundles that have not been run, for commands that run them themselves.
pub fn programs(workspace: &Workspace, tasks: &[Task]) -> Result<Vec<Result<Program>>> {
    let bundler = Bundler::new(workspace, JUDGES[0], EITHER_FORM, None)?;
    let progress = Progress::start("bundling");
    let bundle = |task: &Task| {
        let announce = |step: &str| progress.update(format!("{}: {step}", task.name));
        let refusal = |error| CompileError(format!("{}: {error:#}", task.name));
        frozen(&bundler.bundle(task, &announce).map_err(refusal)?.executable)
    };
    Ok(in_parallel(tasks, cores(), bundle))
}
