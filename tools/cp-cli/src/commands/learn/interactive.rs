//! `cargo cp learn --watch`: one screen, which changes when the pupil saves a file or types a key.

use crate::options;
use crate::report::console::Progress;
use crate::report::learn::{self as report, Standing};
use crate::report::{screen, tasks};
use crate::status::Status;
use crate::watch::Watched;
use anyhow::Result;
use cp_judge::course::{Course, Review};
use cp_judge::suite::session::Session;
use cp_workspace::describe::printable;
use cp_workspace::{Snapshot, Statement, Task, hints};
use std::sync::mpsc::{self, Receiver};
use std::{io, thread};

const KEYS: &str = "Save your file, or type h (hint) or s (statement) and Enter. Ctrl-C stops.";

pub struct Interactive {
    course: Course,
    typed: Receiver<String>,
    /// The task that the keys are about, and how many of its hints have been shown.
    current: Option<(Task, usize)>,
    /// What the last save led to.
    verdict: String,
    /// A hint or a statement, which is shown in place of the verdict.
    aside: Option<String>,
    progress: String,
    page: usize,
    pages: usize,
}

impl Interactive {
    pub fn new(course: Course) -> Self {
        let (sender, typed) = mpsc::channel();
        thread::spawn(move || {
            io::stdin().lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
        });
        let (verdict, progress) = Default::default();
        Self { course, typed, current: None, verdict, aside: None, progress, page: 0, pages: 1 }
    }

    fn draw(&mut self, last_line: &str) {
        let (text, the_end) = match &self.aside {
            Some(aside) => (aside, "-- press Enter to go back --"),
            None => (&self.verdict, ""),
        };
        self.pages =
            screen::draw(text, self.page, the_end, &format!("{}\n{last_line}", self.progress));
    }

    /// Points the keys and the line of progress at the failing task, or else at the next one.
    fn turn_to_task(&mut self, review: &Review) {
        let failing = review.latest().filter(|(_, attempt)| !attempt.is_accepted());
        let (step, file) = match (failing, review.next()) {
            (Some((step, attempt)), _) => (Some(step), Some(attempt.file.path.clone())),
            (None, next) => {
                (next, next.map(|step| report::file_for(step, review, &self.course.dir)))
            }
        };
        self.progress = Standing::of(review).in_brief(file.as_deref());
        if let Some(step) = step {
            let earlier = self.current.take().filter(|(task, _)| task.name == step.task.name);
            self.current = Some((step.task.clone(), earlier.map_or(0, |(_, shown)| shown)));
        }
    }

    /// What the key `h` or `s` shows.
    fn aside_for(&mut self, key: &str, session: &Session) -> Result<Option<String>> {
        let Some((task, shown)) = &mut self.current else { return Ok(None) };
        Ok(match key {
            "h" => {
                let hints = hints::of(task)?;
                *shown = *shown % hints.len() + 1;
                Some(tasks::hint(&hints, *shown))
            }
            "s" => Some(tasks::compact_statement(&Statement::of(&session.workspace, task)?)),
            _ => None,
        })
    }
}

impl Watched for Interactive {
    fn judge(&mut self, session: &Session, _: Option<&Snapshot>) -> Result<Status> {
        let workspace = &session.workspace;
        let (all, status) = options::tasks(workspace, &[])?;
        let review = Progress::while_judging(|tell| self.course.review(session, &all, tell))?;
        (self.aside, self.page) = (None, 0);
        self.turn_to_task(&review);
        let mut notes = report::skipped_files(&review);
        if status != Status::Success {
            notes += "A task is left out, because its settings have an error. `cargo cp list` shows it.\n";
        }
        if !notes.is_empty() {
            notes += "\n";
        }
        let dir = &self.course.dir;
        let verdict = match review.latest() {
            None => {
                let first = &review.steps[0];
                let statement = tasks::compact_statement(&Statement::of(workspace, &first.task)?);
                format!(
                    "{statement}\n{}",
                    report::how_to_begin(&report::file_for(first, &review, dir))
                )
            }
            Some((step, attempt)) if attempt.is_accepted() => {
                let next =
                    report::next_task(&review, dir, |_| "Type s and Enter to read it.".into());
                format!("{}\n{next}", report::solved(workspace, step, attempt))
            }
            Some((step, attempt)) => {
                let failure = report::failure(attempt, None);
                if attempt.can_be_checked(session) {
                    self.verdict = format!("{notes}{failure}");
                    self.draw("Looking for the cause...");
                }
                match attempt.checked_run(session, &step.task) {
                    Some(overflow) => report::failure(attempt, Some(&overflow)),
                    None => failure + &report::advice(&step.task, attempt),
                }
            }
        };
        self.verdict = notes + &verdict;
        Ok(status)
    }

    fn prompt(&mut self, warning: Option<String>) {
        if let Some(warning) = warning {
            self.verdict.insert_str(0, &format!("Save your file again: {warning}.\n\n"));
        }
        self.draw(KEYS);
    }

    /// Enter alone turns the page, and after the last page it returns to the verdict.
    fn idle(&mut self, session: &Session) {
        let Ok(line) = self.typed.try_recv() else { return };
        let aside = self.aside_for(&line.trim().to_lowercase(), session);
        match aside.unwrap_or_else(|error| Some(printable(format!("{error:#}").as_bytes()))) {
            Some(text) => (self.aside, self.page) = (Some(text), 0),
            None if self.page + 1 < self.pages => self.page += 1,
            None => (self.aside, self.page) = (None, 0),
        }
        self.draw(KEYS);
    }
}
