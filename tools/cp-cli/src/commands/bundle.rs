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
use std::slice;

const EITHER_FORM: &[Form] = &[Form::Readable, Form::Minified];

/// Make the one file to submit, from a Rust program and the libraries that it uses
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cargo cp bundle mancala -o submit.rs
  cargo cp bundle F --command mine/f.rs -o submit.rs
  cargo cp bundle P --judge atcoder
  cargo cp bundle --all --out-dir bundles")]
pub struct Args {
    /// The task to bundle [default: the task whose folder you are in]
    task: Option<String>,
    /// Bundle this Rust file instead of the task's solution
    #[arg(long, value_name = "FILE")]
    command: Option<String>,
    /// Bundle every task
    #[arg(long, conflicts_with_all = ["task", "output", "command"], requires = "out_dir")]
    all: bool,
    /// Write the bundle to FILE, and do not print it
    #[arg(short, long, value_name = "FILE", conflicts_with = "out_dir")]
    output: Option<PathBuf>,
    /// Write the bundle to DIR/<task>.rs
    #[arg(long, value_name = "DIR")]
    out_dir: Option<PathBuf>,
    /// Replace the file even if it has been edited
    #[arg(long)]
    force: bool,
    /// The judge that you will submit to [default: the judge in the task's url, or else plain]
    #[arg(long, value_name = "NAME", value_parser = judge_parser())]
    judge: Option<OnlineJudge>,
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
    let options = Options { command: args.command.clone(), ..Options::default() };
    let session = &options::session(workspace, options)?;
    let workspace = &*session.workspace;
    let query = match &args.task {
        None if !args.all => {
            let here = workspace.resolve(".").ok();
            Some(
                here.context(
                    "name a task, whose samples will check the bundle; for every task, pass --all",
                )?
                .to_owned(),
            )
        }
        given => given.clone(),
    };
    let (tasks, status) = options::tasks(workspace, query.as_slice())?;
    let forms = match (args.readable, args.minify) {
        (true, _) => &[Form::Readable],
        (_, true) => &[Form::Minified],
        _ => EITHER_FORM,
    };
    let bundler = Bundler::new(workspace, forms, args.rustc.as_deref())?;
    let progress = Progress::start("bundling");
    let statuses = in_parallel(&tasks, cores(), |task| {
        let done = args.bundle(session, &bundler, task, &progress);
        done.unwrap_or_else(|error| progress.around(|| Status::SetUpError.report(error)))
    });
    Ok(statuses.into_iter().fold(status, Status::max))
}

impl Args {
    fn output_file(
        &self,
        workspace: &Workspace,
        task: &Task,
        source: &Path,
    ) -> Result<Option<OutputFile>> {
        let in_dir = self.out_dir.as_ref().map(|dir| dir.join(format!("{}.rs", task.name)));
        let Some(path) = in_dir.as_ref().or(self.output.as_ref()) else { return Ok(None) };
        ensure!(
            path.canonicalize().ok() != Some(source.canonicalize()?),
            "cannot write {}: it is the program itself; choose another name",
            path.display()
        );
        let file = OutputFile::new(workspace, path, self.force)?;
        ensure!(
            !workspace.would_be_source(&file.path)?,
            "cannot write {}: Cargo would take it for a part of a crate",
            path.display()
        );
        Ok(Some(file))
    }

    fn bundle(
        &self,
        session: &Session,
        bundler: &Bundler,
        task: &Task,
        progress: &Progress,
    ) -> Result<Status> {
        let (name, source) = (&task.name, session.rust_source(task)?);
        let file = self.output_file(&session.workspace, task, &source)?;
        let is_skipped = self.skip_samples || session.lacks_interactor(task);
        let samples = if is_skipped { None } else { untimed_samples(session, task)? };
        let by_url = judge_by_url(task).filter(|_| self.judge.is_none());
        let mut judge = self.judge.or(by_url).unwrap_or(JUDGES[0]);
        judge.max_size = self.max_size.unwrap_or(judge.max_size);

        // A pupil must not submit the task's own solution by mistake.
        if self.command.is_none() && !self.all {
            let source = session.workspace.short_path(&source).display();
            let line = format!("bundling {source}; for another program, add --command FILE");
            progress.around(|| console::tell(line));
        }
        let announce = |step: &str| {
            progress.update(format!("{name}: {step}"));
            if !self.all && !io::stderr().is_terminal() {
                console::tell(format!("{name}: {step}"));
            }
        };
        let bundle = bundler.bundle(&source, &judge, &announce);
        let checked =
            bundle.map_err(|error| first_cause(session, task, error)).and_then(|bundle| {
                if let Some(samples) = &samples {
                    check_bundle(session, samples, &bundle.executable).context(name.clone())?;
                }
                Ok(bundle)
            });
        progress.around(|| {
            if by_url.is_some() {
                console::tell(format!("{name}: the judge is {}, from the task's url", judge.name));
            }
            let bundle = match checked {
                Ok(bundle) => bundle,
                Err(error) => return Ok(Status::FailedCheck.report(error)),
            };
            match file {
                Some(file) => file.write(bundle.source.as_bytes())?,
                None => console::print_as_it_is(&bundle.source),
            }
            let check = match samples {
                Some(samples) => format!(" and passes {}", count(samples.cases.len(), "sample")),
                None if is_skipped => "; its samples were not run".into(),
                None => ", but nothing else was checked: the task has no samples".into(),
            };
            let (size, most) = (bundle.source.len(), judge.max_size);
            let how = if bundle.needs_judges_crates { "with the judge's crates" } else { "alone" };
            console::tell(format!("{name}: {size} of {most} bytes; it compiles {how}{check}"));
            if let Some((ours, theirs)) = bundler.newer_compiler(&judge) {
                console::note(format!(
                    "{name}: checked with rustc {ours}, but {} has {theirs}; pass --rustc PATH to check with that version",
                    judge.name
                ));
            }
            bundle.notes.iter().for_each(|note| console::note(format!("{name}: {note}")));
            Ok(Status::Success)
        })
    }
}

fn judge_by_url(task: &Task) -> Option<OnlineJudge> {
    OnlineJudge::at(task.table.url.as_ref()?)
}

/// Why bundling failed. If the program does not compile even without bundling, the compiler's own
/// error is the best answer, as it names the user's file and line.
fn first_cause(session: &Session, task: &Task, refusal: anyhow::Error) -> anyhow::Error {
    match session.solutions(slice::from_ref(task)).and_then(|mut built| built.remove(0)) {
        Err(error) if error.is::<CompileError>() => error,
        _ => CompileError(format!("{}: {refusal:#}", task.name)).into(),
    }
}

/// Compiled bundles that have not been run, for commands that run them themselves.
pub fn programs(session: &Session, tasks: &[Task]) -> Result<Vec<Result<Program>>> {
    let bundler = Bundler::new(&session.workspace, EITHER_FORM, None)?;
    let progress = Progress::start("bundling");
    let bundle = |task: &Task| {
        let announce = |step: &str| progress.update(format!("{}: {step}", task.name));
        let judge = judge_by_url(task).unwrap_or(JUDGES[0]);
        let bundle = bundler.bundle(&session.rust_source(task)?, &judge, &announce);
        frozen(&bundle.map_err(|error| first_cause(session, task, error))?.executable)
    };
    Ok(in_parallel(tasks, cores(), bundle))
}
