//! `--watch`: judges again whenever a file is saved, until Ctrl-C.

use crate::report::console;
use crate::status::Status;
use anyhow::Result;
use cp_judge::suite::session::Session;
use cp_judge::watch::Watcher;
use cp_workspace::Snapshot;
use std::path::PathBuf;

pub trait Watched {
    /// Under `--watch`, it is given the `files` that are followed.
    fn judge(&mut self, session: &Session, files: Option<&Snapshot>) -> Result<Status>;
    /// Says what is being waited for.
    fn prompt(&self) -> &str;
    /// Is called again and again between two saves.
    fn idle(&mut self, _session: &Session) {}
}

/// `folder` is the user's own, which is followed wherever it is.
pub fn forever(mut session: Session, folder: Option<PathBuf>, mut watched: impl Watched) -> ! {
    let mut watcher = Watcher::new(folder);
    loop {
        let begun = watcher.begin_round(&mut session);
        console::clear_screen();
        // The next save may well mend it.
        if let Err(error) = begun.and_then(|()| watched.judge(&session, Some(&watcher.files))) {
            Status::SetUpError.report(error);
        }
        watcher.end_round(&session);
        console::tell(format!("\n{}", watched.prompt()));
        watcher.wait(&session, &mut || watched.idle(&session));
    }
}
