//! `cargo cp learn`

use crate::options::LimitArgs;
use crate::report::console::{self, Progress};
use crate::status::Status;
use crate::watch::{self, Watched};
use crate::{options, report};
use anyhow::{Result, anyhow};
use cp_judge::course::{Focus, Review};
use cp_judge::suite::session::Session;
use cp_workspace::{Snapshot, Task, Workspace, hints};
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver};
use std::{io, thread};

/// See which tasks you have solved, what is wrong, and what to do next
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cargo cp learn mine
  cargo cp learn mine --watch")]
pub struct Args {
    /// Your own folder, with files named for tasks, such as a.py, F.cpp or mancala.rs
    dir: PathBuf,
    /// Judge again whenever a file is saved
    #[arg(long)]
    watch: bool,
    /// Print a JSON object for each task: task, file, verdict
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    limits: LimitArgs,
}

struct Learn {
    dir: PathBuf,
    as_json: bool,
    /// The task at hand, and how many of its hints have been shown.
    current: Option<(Task, usize)>,
    /// What the pupil types under `--watch`.
    typed: Option<Receiver<String>>,
}

pub fn run(workspace: Workspace, args: Args) -> Result<Status> {
    let session = options::session(workspace, args.limits.options())?;
    let typed = (args.watch && !args.json).then(typed_lines);
    let mut learn = Learn { dir: args.dir.clone(), as_json: args.json, current: None, typed };
    if args.watch {
        watch::forever(session, Some(args.dir), learn)
    } else {
        learn.judge(&session, None)
    }
}

impl Watched for Learn {
    fn judge(&mut self, session: &Session, _: Option<&Snapshot>) -> Result<Status> {
        let (tasks, mut status) = options::tasks(&session.workspace, &[])?;
        let progress = Progress::start("judging");
        let review = Review::of(session, &tasks, &self.dir, &|file| {
            progress.announce_at_times(|| format!("judging {}", file.display()))
        })?;
        drop(progress);
        if self.as_json {
            report::learn::json(&review)
        } else {
            report::learn::text(&session.workspace, &self.dir, &review)
        }
        for attempt in review.steps.iter().filter_map(|step| step.best()) {
            if let Some(fault) = attempt.diagnosis.outcome.fault() {
                status = Status::SetUpError.report(anyhow!("{}: {fault}", attempt.name.display()));
            }
        }
        if let Focus::Failure(step, _) | Focus::Next(step) = review.focus()
            && self.current.as_ref().is_none_or(|(earlier, _)| earlier.name != step.task.name)
        {
            self.current = Some((step.task.clone(), 0));
        }
        Ok(status)
    }

    fn prompt(&self) -> &str {
        if self.as_json {
            return "watching: save a file, or press Ctrl-C to stop";
        }
        "watching: save a file; type h for a hint or s for the statement, and Enter; Ctrl-C stops"
    }

    fn idle(&mut self, session: &Session) {
        let line = self.typed.as_ref().and_then(|typed| typed.try_recv().ok());
        let (Some(line), Some((task, shown))) = (line, &mut self.current) else { return };
        match line.trim() {
            "h" | "H" => match hints::of(task) {
                Ok(hints) => {
                    *shown = *shown % hints.len() + 1;
                    report::tasks::hint(&hints, *shown);
                }
                Err(error) => console::error(&error),
            },
            "s" | "S" => report::learn::statement(&session.workspace, task),
            _ => console::tell(self.prompt()),
        }
    }
}

fn typed_lines() -> Receiver<String> {
    let (sender, lines) = mpsc::channel();
    thread::spawn(move || {
        io::stdin().lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
    });
    lines
}
