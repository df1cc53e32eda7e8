//! Keeps a full temporary folder from becoming a verdict.
//!
//! If one program fills the disk, other programs' writes fail too. Each run checks for free space
//! before its own files are removed, so the run that filled the disk always notices.

use anyhow::{Result, ensure};
use std::io::Write;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

static TIMES_FULL: AtomicUsize = AtomicUsize::new(0);

pub struct DiskWatch(usize);

impl DiskWatch {
    pub fn start() -> Self {
        Self(TIMES_FULL.load(SeqCst))
    }

    /// Fails if the folder is full, or if another run has found it full since `start`.
    pub fn finish(self) -> Result<()> {
        if tempfile::tempfile().and_then(|mut file| file.write_all(&[0; 8192])).is_err() {
            TIMES_FULL.fetch_add(1, SeqCst);
        }
        let dir = std::env::temp_dir();
        ensure!(
            TIMES_FULL.load(SeqCst) == self.0,
            "the temporary folder {} filled up",
            dir.display()
        );
        Ok(())
    }
}
