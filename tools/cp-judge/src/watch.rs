//! Waits until a file that a verdict could depend on is saved.
//!
//! It looks again and again, which works on any file system. To cost next to nothing, it looks often
//! only at the files that were saved last, as one of those is most likely the next.

use crate::suite::changes::{reachable_folders, real_path, snapshot};
use crate::suite::session::Session;
use anyhow::Result;
use cp_workspace::Snapshot;
use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};
use std::{mem, thread};

const TICK: Duration = Duration::from_millis(100);
const RECENT_FILES: usize = 6;
/// Between two looks at all the files it rests for this many times as long as one takes.
const REST_PER_LOOK: u32 = 300;

#[derive(Default)]
pub struct Watcher {
    /// The user's folder of cases or of attempts.
    given: Option<PathBuf>,
    folders: Vec<PathBuf>,
    /// The files as they were when the round began.
    pub files: Snapshot,
    changed_during_round: HashSet<PathBuf>,
    /// What the rounds themselves write, as `g++ a.cpp -o a && ./a` does.
    outputs: HashSet<PathBuf>,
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

    /// A file that changes during two rounds in a row is their output, unless people write its kind.
    pub fn end_round(&mut self, session: &Session) {
        let now = snapshot(session, &self.folders);
        let changed = now.changed_since(&self.files).into_iter().map(PathBuf::from).collect();
        self.outputs = mem::replace(&mut self.changed_during_round, changed);
        let samples = real_path(&session.workspace.root.join("samples"));
        let is_by_hand = |file: &Path| session.is_source(file) || file.starts_with(&samples);
        self.outputs.retain(|file| self.changed_during_round.contains(file) && !is_by_hand(file));
    }

    /// Returns once a file has been saved since the round began. `idle` is called meanwhile.
    pub fn wait(&self, session: &Session, idle: &mut dyn FnMut()) {
        let look = || {
            let mut files = snapshot(session, &self.folders);
            files.retain(&|file| !self.outputs.contains(file));
            files
        };
        let mut judged = self.files.clone();
        judged.retain(&|file| !self.outputs.contains(file));
        let recent = judged.newest(RECENT_FILES);
        // The quickest look counts, as a slow one may only have waited for a busy machine.
        let mut cost = Duration::MAX;
        loop {
            let start = Instant::now();
            if look() != judged {
                break;
            }
            cost = cost.min(start.elapsed());
            loop {
                thread::sleep(TICK);
                idle();
                if start.elapsed() > REST_PER_LOOK * cost || !recent.is_current() {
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
