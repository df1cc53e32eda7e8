//! The state of some folders at one moment, to tell later whether a file has changed.

use crate::fingerprint::Fingerprint;
use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs::{self, Metadata};
use std::path::{Path, PathBuf};
use std::time::SystemTime;
use walkdir::{DirEntry, WalkDir};

/// A larger file, such as a compiler, goes by its size and its date.
const MOST_BYTES_READ: u64 = 4 << 20;

/// It goes by the files' paths, so an editor may save by renaming.
#[derive(Clone, Default, PartialEq)]
pub struct Snapshot(BTreeMap<OsString, Version>);

#[derive(Clone, Copy, PartialEq, Hash)]
struct Version {
    size: u64,
    modified: Option<SystemTime>,
    created: Option<SystemTime>,
}

impl Snapshot {
    /// Of these files, and of all in these folders but clutter and the `skipped` folders.
    pub fn of(paths: &[PathBuf], skipped: &[&Path]) -> Self {
        let is_wanted = |entry: &DirEntry| {
            let is_dir = entry.file_type().is_dir();
            let is_skipped = is_dir && skipped.contains(&entry.path());
            entry.depth() == 0 || !is_skipped && !is_clutter(entry.path(), is_dir)
        };
        let mut files = BTreeMap::new();
        for path in paths {
            let walk = WalkDir::new(path).follow_links(true).into_iter().filter_entry(is_wanted);
            for entry in walk.flatten().filter(|entry| entry.file_type().is_file()) {
                if let Ok(metadata) = entry.metadata() {
                    files.insert(entry.into_path().into(), Version::of(&metadata));
                }
            }
        }
        Self(files)
    }

    pub fn retain(&mut self, is_kept: &dyn Fn(&Path) -> bool) {
        self.0.retain(|path, _| is_kept(path.as_ref()));
    }

    /// The files that are new, gone or different.
    pub fn changed_since<'a>(&'a self, earlier: &'a Self) -> Vec<&'a Path> {
        let changed = self.0.iter().filter(|(path, now)| earlier.0.get(*path) != Some(now));
        let gone = earlier.0.iter().filter(|(path, _)| !self.0.contains_key(*path));
        changed.chain(gone).map(|(path, _)| Path::new(path)).collect()
    }

    /// Of just the `count` files that were saved last.
    pub fn newest(&self, count: usize) -> Self {
        let mut files: Vec<_> = self.0.iter().collect();
        files.sort_unstable_by_key(|(_, version)| version.modified);
        Self(
            files
                .iter()
                .rev()
                .take(count)
                .map(|&(path, version)| (path.clone(), *version))
                .collect(),
        )
    }

    /// Whether each of its files is still the same. It does not look for new ones.
    pub fn is_current(&self) -> bool {
        let now = |path| fs::metadata(path).ok().map(|metadata| Version::of(&metadata));
        self.0.iter().all(|(path, version)| now(path) == Some(*version))
    }

    pub fn fingerprint_of_dates(&self) -> Fingerprint {
        Fingerprint::of(&self.0)
    }

    pub fn fingerprint_of_contents(&self) -> Fingerprint {
        let contents = |(path, version): (&OsString, &Version)| {
            if version.size > MOST_BYTES_READ {
                Fingerprint::of((path, version))
            } else {
                Fingerprint::of((path, fs::read(path).ok()))
            }
        };
        Fingerprint::of(Vec::from_iter(self.0.iter().map(contents)))
    }
}

impl Version {
    fn of(file: &Metadata) -> Self {
        Self { size: file.len(), modified: file.modified().ok(), created: file.created().ok() }
    }
}

/// Whether a system or a tool left it there, and nobody wrote it.
pub fn is_clutter(path: &Path, is_dir: bool) -> bool {
    const NAMES: [&str; 5] =
        ["__MACOSX", "__pycache__", "node_modules", "Thumbs.db", "desktop.ini"];
    // They show Python's and Conda's environments, and a cache such as Cargo's `target`.
    const SIGNS: [&str; 3] = ["pyvenv.cfg", "conda-meta", "CACHEDIR.TAG"];
    let name = path.file_name().unwrap_or_default();
    name.as_encoded_bytes().starts_with(b".")
        || name.as_encoded_bytes().ends_with(b"Zone.Identifier")
        || NAMES.iter().any(|it| name == *it)
        || is_dir && SIGNS.iter().any(|sign| path.join(sign).exists())
}
