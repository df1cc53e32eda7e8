//! `--watch`: judges again whenever a file is saved, until Ctrl-C.

use crate::report::console;
use crate::status::Status;
use anyhow::Result;
use cp_judge::suite::session::Session;
use cp_judge::work::changes::Stamp;
use std::path::PathBuf;
use std::thread;
use std::time::Duration;

/// Looking this often works on any file system, and costs next to nothing.
const POLL: Duration = Duration::from_millis(50);

pub trait Watched {
    /// The files and folders that the verdicts depend on.
    fn paths(&self, session: &Session) -> Vec<PathBuf>;
    fn judge(&mut self, session: &Session) -> Result<Status>;
    /// Says what is being waited for.
    fn prompt(&self) -> &str;
    /// Is called again and again between two saves.
    fn idle(&mut self, _session: &Session) {}
}

pub fn forever(mut session: Session, mut watched: impl Watched) -> ! {
    let mut renewal = Ok(());
    loop {
        let paths = watched.paths(&session);
        let judged = Stamp::of(&paths);
        console::clear_screen();
        // The next save may well mend it.
        if let Err(error) = renewal.and_then(|()| watched.judge(&session)) {
            Status::SetUpError.report(error);
        }
        console::tell(format!("\n{}", watched.prompt()));
        let mut previous = judged;
        loop {
            watched.idle(&session);
            thread::sleep(POLL);
            let now = Stamp::of(&paths);
            // A save can take several steps, so it must have come to rest.
            if now != judged && now == previous {
                break;
            }
            previous = now;
        }
        renewal = session.renewed().map(|renewed| session = renewed);
    }
}
