//! Folders for scratch workspaces, kept between runs so that each builds its dependencies once.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

/// A folder that no other test uses until this is dropped.
pub struct Slot {
    pub dir: PathBuf,
    _lock: File,
}

impl Slot {
    /// The first folder that is free. It holds nothing but what Cargo has built there.
    pub fn take() -> Self {
        for number in 0.. {
            let home = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("slot-{number}"));
            let dir = home.join("a workspace");
            fs::create_dir_all(dir.join("target")).unwrap();
            let lock = File::create(home.join("lock")).unwrap();
            if lock.try_lock().is_ok() {
                remove_entries(&dir, |name| name != "target");
                // The tool's own records.
                remove_entries(&dir.join("target"), |name| name.starts_with("cp-"));
                return Self { dir, _lock: lock };
            }
        }
        unreachable!("there is no last slot")
    }
}

fn remove_entries(dir: &Path, is_unwanted: fn(&str) -> bool) {
    for entry in fs::read_dir(dir).unwrap().map(Result::unwrap) {
        if !is_unwanted(&entry.file_name().to_string_lossy()) {
            continue;
        }
        if entry.file_type().unwrap().is_dir() {
            fs::remove_dir_all(entry.path()).unwrap();
        } else {
            fs::remove_file(entry.path()).unwrap();
        }
    }
}
