//! Waits until a file that a verdict could depend on is saved.
//!
//! It looks again and again, which works on any file system. To cost next to nothing, it looks often
//! only at the files that were saved last, as one of those is most likely the next.
//!
//! A save between two rounds always starts a round. A change during a round starts one too, but a
//! command such as `g++ a.cpp -o a && ./a` changes a file every time. So the second time in a row,
//! the watch sets the change aside and says so, unless the file is a source file.

use crate::suite::changes::{reachable_folders, snapshot};
use crate::suite::session::Session;
use anyhow::Result;
use cp_workspace::Snapshot;
use std::path::PathBuf;
use std::thread;
use std::time::{Duration, Instant};

const TICK: Duration = Duration::from_millis(100);
const RECENT_FILES: usize = 6;
/// Between two looks at all the files it rests for this many times as long as one takes.
const REST_PER_LOOK: u32 = 300;

#[derive(Default)]
pub struct Watcher {
    /// The user's folder of cases or of attempts.
    given: Option<PathBuf>,
    folders: Vec<PathBuf>,
    /// The files as they were when the round began. A difference from this starts the next round.
    pub files: Snapshot,
    /// Whether a change during the last round started this one.
    is_repeat: bool,
}

impl Watcher {
    pub fn new(given: Option<PathBuf>) -> Self {
        Self { given, ..Self::default() }
    }

    /// Renews `session`. The files are noted first, so that no save falls between the two.
    pub fn begin_round(&mut self, session: &mut Session) -> Result<()> {
        loop {
            let folders = self.folders_for(session);
            self.files = snapshot(session, &folders);
            self.folders = folders;
            *session = session.renewed()?;
            if self.folders_for(session) == self.folders {
                return Ok(());
            }
        }
    }

    /// Returns the files whose change is set aside. The round's verdict may not be true of them.
    pub fn end_round(&mut self, session: &Session) -> Vec<PathBuf> {
        let now = snapshot(session, &self.folders);
        let changed: Vec<_> =
            now.changed_since(&self.files).into_iter().map(PathBuf::from).collect();
        let is_set_aside = self.is_repeat && !changed.iter().any(|file| session.is_source(file));
        self.is_repeat = !changed.is_empty() && !is_set_aside;
        if !is_set_aside {
            return Vec::new();
        }
        self.files = now;
        changed
    }

    /// Returns once a file has been saved. `idle` is called meanwhile.
    pub fn wait(&self, session: &Session, idle: &mut dyn FnMut()) {
        let recent = self.files.newest(RECENT_FILES);
        // The date of the user's folder changes when they create a file in it.
        let folder_date = || self.given.as_ref()?.metadata().ok()?.modified().ok();
        // The quickest look counts, as a slow one may only have waited for a busy machine.
        let mut cost = Duration::MAX;
        loop {
            let (start, date) = (Instant::now(), folder_date());
            if snapshot(session, &self.folders) != self.files {
                break;
            }
            cost = cost.min(start.elapsed());
            loop {
                thread::sleep(TICK);
                idle();
                if start.elapsed() > REST_PER_LOOK * cost
                    || !recent.is_current()
                    || folder_date() != date
                {
                    break;
                }
            }
        }
        // A save can take several steps.
        thread::sleep(TICK);
    }

    /// A folder stays, as the file that leads to it may be missing just now.
    fn folders_for(&self, session: &Session) -> Vec<PathBuf> {
        reachable_folders(session, &[&self.folders, self.given.as_slice()].concat())
    }
}
