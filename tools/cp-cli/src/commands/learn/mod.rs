//! `cargo cp learn`

mod interactive;

use crate::options::{self, LimitArgs};
use crate::report::console::{self, Progress};
use crate::report::learn::{self as report, Standing};
use crate::report::tasks;
use crate::status::Status;
use crate::watch::{self, Watched};
use anyhow::{Result, anyhow};
use cp_judge::course::{self, Course, Review};
use cp_judge::suite::session::Session;
use cp_workspace::{Snapshot, Statement, Workspace};
use interactive::Interactive;
use std::path::{self, PathBuf};

/// Solve the tasks yourself: see what is solved, what is wrong, and what to do next
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cargo cp learn mine
  cargo cp learn mine --watch")]
pub struct Args {
    /// Your own folder, with files named for tasks, such as a.py, F.cpp or mancala.rs. It is
    /// created if it is missing
    dir: PathBuf,
    /// Judge again whenever you save a file
    #[arg(long)]
    watch: bool,
    /// Print a JSON object for each task: task, file, verdict
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    limits: LimitArgs,
}

/// `learn` without the screen of `--watch`.
struct Plain {
    course: Course,
    as_json: bool,
}

pub fn run(workspace: Workspace, args: Args) -> Result<Status> {
    let is_new = !args.dir.exists();
    course::create_folder(&workspace, &args.dir)?;
    let session = options::session(workspace, args.limits.options())?;
    let course = Course::new(args.dir.clone());
    if !args.watch {
        let status = Plain { course, as_json: args.json }.judge(&session, None)?;
        // After a typing mistake, the pupil would otherwise think that their progress is lost.
        if is_new {
            console::note(format!(
                "created the new folder {}",
                path::absolute(&args.dir)?.display()
            ));
        }
        return Ok(status);
    }
    Course::prepare(&session);
    if args.json {
        watch::forever(session, Some(args.dir), Plain { course, as_json: true })
    }
    watch::forever(session, Some(args.dir), Interactive::new(course))
}

impl Watched for Plain {
    fn judge(&mut self, session: &Session, _: Option<&Snapshot>) -> Result<Status> {
        let (tasks, mut status) = options::tasks(&session.workspace, &[])?;
        let review = Progress::while_judging(|tell| self.course.review(session, &tasks, tell))?;
        if self.as_json {
            report::json(&review)
        } else {
            self.print(session, &review)?
        }
        for attempt in review.steps.iter().filter_map(|step| step.best()) {
            if let Some(fault) = attempt.outcome.fault() {
                let name = attempt.file.name.display();
                status = Status::SetUpError.report(anyhow!("{name}: {fault}"));
            }
        }
        Ok(status)
    }
}

impl Plain {
    fn print(&self, session: &Session, review: &Review) -> Result<()> {
        let (workspace, dir) = (&session.workspace, &self.course.dir);
        let standing =
            format!("{}\n{}", Standing::of(review).in_full(), report::skipped_files(review));
        let Some((step, attempt)) = review.latest() else {
            // A statement can fill the screen, so the progress goes below it.
            let first = &review.steps[0];
            tasks::statement(&Statement::of(workspace, &first.task)?);
            let how_to_begin = report::how_to_begin(&report::file_for(first, review, dir));
            console::say_wrapped(&format!("\n{standing}\n{how_to_begin}"));
            return Ok(());
        };
        console::say_wrapped(&standing);
        if attempt.is_accepted() {
            let next =
                report::next_task(review, dir, |next| report::where_to_read(workspace, next));
            console::say_wrapped(&format!(
                "\n{}\n{next}",
                report::solved(workspace, step, attempt)
            ));
        } else if attempt.outcome.fault().is_none() {
            console::say_wrapped(&format!("\n{}", report::failure(attempt, None)));
            let overflow = Progress::during("looking for the cause", || {
                attempt.checked_run(session, &step.task)
            });
            let cause =
                overflow.map_or_else(|| report::advice(&step.task, attempt), |it| it + "\n");
            console::say_wrapped(&(cause + &report::where_to_read(workspace, step)));
        }
        Ok(())
    }
}
