//! `--watch`: judges again whenever a file is saved, until Ctrl-C.

use crate::report::console;
use crate::status::Status;
use anyhow::Result;
use cp_judge::suite::session::Session;
use cp_judge::watch::Watcher;
use cp_workspace::Snapshot;
use cp_workspace::describe::{first_few, one_line};
use std::path::PathBuf;

pub trait Watched {
    /// Under `--watch`, it is given the `files` that are followed.
    fn judge(&mut self, session: &Session, files: Option<&Snapshot>) -> Result<Status>;

    /// Says that the watch is waiting, after a `warning` about the verdict.
    fn prompt(&mut self, warning: Option<String>) {
        plain_prompt(warning);
    }

    /// Is called again and again between two saves.
    fn idle(&mut self, _session: &Session) {}
}

/// `folder` is the user's own, which is followed wherever it is.
pub fn forever(mut session: Session, folder: Option<PathBuf>, mut watched: impl Watched) -> ! {
    let mut watcher = Watcher::new(folder);
    loop {
        let begun = watcher.begin_round(&mut session);
        console::clear_screen();
        let judged = begun.and_then(|()| watched.judge(&session, Some(&watcher.files)));
        let warning = out_of_date(&watcher.end_round(&session));
        if let Err(error) = judged {
            // The next save may fix it.
            Status::SetUpError.report(error);
            plain_prompt(warning);
            watcher.wait(&session, &mut || ());
        } else {
            watched.prompt(warning);
            watcher.wait(&session, &mut || watched.idle(&session));
        }
    }
}

pub fn plain_prompt(warning: Option<String>) {
    warning.iter().for_each(console::warning);
    console::tell("\nwatching: save a file to judge again, or press Ctrl-C to stop");
}

fn out_of_date(set_aside: &[PathBuf]) -> Option<String> {
    let name = |file: &PathBuf| one_line(&file.file_name().unwrap_or_default().to_string_lossy());
    let names = first_few(set_aside.iter().map(name).collect());
    let warning = format!("the verdict may be out of date, because {names} changed during the run");
    (!set_aside.is_empty()).then_some(warning)
}
