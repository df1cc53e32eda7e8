//! Writes files and folders all at once, so that a failure or Ctrl-C never leaves half of one.
//!
//! Everything is first written to a hidden draft on the same disk, and then renamed into place.

use anyhow::{Context, Result, ensure};
use std::fs::{self, File};
use std::path::{self, Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::{io, process};

static WRITING: Mutex<()> = Mutex::new(());

pub enum Contents {
    File(Vec<u8>),
    /// A copy of this file, with its permissions.
    Copy(PathBuf),
    /// By paths inside the folder, which may have several parts.
    Folder(Vec<(PathBuf, Contents)>),
}

/// Waits for the write in progress, and holds off the next. Take this before ending at Ctrl-C.
pub fn pause() -> MutexGuard<'static, ()> {
    WRITING.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Makes all of `entries`, in order, or none. Nothing is overwritten but an empty folder. The draft
/// is kept in `draft_dir`, which must be on the same disk.
pub fn create(draft_dir: &Path, entries: &[(PathBuf, Contents)]) -> Result<()> {
    let mut draft = Draft::in_dir(draft_dir).with_context(|| failure(draft_dir))?;
    let mut written = Vec::new();
    for (path, contents) in entries {
        let part = draft.dir.join(written.len().to_string());
        contents.write(&part).with_context(|| failure(path))?;
        written.push((part, path));
    }
    for (part, path) in written {
        draft.move_in(&part, path).with_context(|| failure(path))?;
    }
    draft.made.clear();
    Ok(())
}

/// Replaces a file in one step. A device or a pipe has nothing to lose, and is just written to.
pub(crate) fn replace(path: &Path, bytes: &[u8]) -> Result<()> {
    let write = || {
        if path.exists() && !path.is_file() {
            return fs::write(path, bytes);
        }
        let path = path.canonicalize().or_else(|_| path::absolute(path))?;
        let mut draft = Draft::in_dir(&path.with_file_name(""))?;
        let part = draft.dir.join("file");
        fs::write(&part, bytes)?;
        fs::rename(part, path)?;
        draft.made.clear();
        Ok(())
    };
    write().with_context(|| failure(path))
}

/// Where `path` really leads, even if its last parts do not exist yet.
pub fn real_path(path: &Path) -> Result<PathBuf> {
    // A device or a pipe has nothing to lose.
    if path.exists() && !path.is_file() {
        return Ok(path.into());
    }
    let path = path::absolute(path)?;
    let found = path.ancestors().find(|part| part.symlink_metadata().is_ok());
    let found = found.context("there is no such drive")?;
    let to_make = path.strip_prefix(found)?;
    // Once `new` is made, `new/../main.rs` is a file that we have not looked at.
    ensure!(!to_make.iter().any(|part| part == ".."), "a folder before `..` is missing");
    Ok(found.canonicalize()?.iter().chain(to_make).collect())
}

pub(crate) fn failure(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

impl Contents {
    fn write(&self, path: &Path) -> io::Result<()> {
        fs::create_dir_all(path.with_file_name(""))?;
        match self {
            Self::File(bytes) => fs::write(path, bytes),
            Self::Copy(original) => fs::copy(original, path).map(drop),
            Self::Folder(entries) => {
                fs::create_dir_all(path)?;
                entries.iter().try_for_each(|(name, contents)| contents.write(&path.join(name)))
            }
        }
    }
}

/// Dropping it removes the draft, and all that is still listed in `made`.
struct Draft {
    dir: PathBuf,
    made: Vec<Made>,
    _turn: MutexGuard<'static, ()>,
}

enum Made {
    /// A folder on the way to an entry. Another process may have put something there since.
    Parent(PathBuf),
    Entry(PathBuf),
}

impl Draft {
    fn in_dir(parent: &Path) -> io::Result<Self> {
        let dir = parent.join(format!(".draft-{}", process::id()));
        let mut draft = Self { dir, made: Vec::new(), _turn: pause() };
        draft.make_parent(parent)?;
        fs::create_dir(&draft.dir)?;
        Ok(draft)
    }

    fn make_parent(&mut self, dir: &Path) -> io::Result<()> {
        let missing: Vec<_> = dir.ancestors().take_while(|dir| !dir.exists()).collect();
        self.made.extend(missing.iter().rev().map(|dir| Made::Parent(dir.into())));
        fs::create_dir_all(dir)
    }

    fn move_in(&mut self, part: &Path, path: &Path) -> io::Result<()> {
        self.make_parent(&path.with_file_name(""))?;
        // A rename would replace a file, so its name is claimed first.
        if part.is_file() {
            File::create_new(path)?;
            self.made.push(Made::Entry(path.into()));
            return fs::rename(part, path);
        }
        fs::rename(part, path)?;
        self.made.push(Made::Entry(path.into()));
        Ok(())
    }
}

impl Drop for Draft {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.dir);
        for made in self.made.iter().rev() {
            let _ = match made {
                Made::Parent(dir) => fs::remove_dir(dir),
                Made::Entry(path) if path.is_dir() => fs::remove_dir_all(path),
                Made::Entry(path) => fs::remove_file(path),
            };
        }
    }
}

#[test]
fn a_failure_undoes_the_entries_before_it_and_spares_what_was_there() {
    let temp = tempfile::TempDir::new().unwrap();
    let (dir, file) = (temp.path(), || Contents::File(b"new".into()));
    fs::write(dir.join("mine"), "old").unwrap();
    let entries = [
        (dir.join("deep/er/folder"), Contents::Folder(vec![("a/b".into(), file())])),
        (dir.join("file"), file()),
        (dir.join("mine"), file()),
    ];
    assert!(create(dir, &entries).unwrap_err().to_string().ends_with("mine"));
    assert_eq!(fs::read_dir(dir).unwrap().count(), 1);
    assert_eq!(fs::read(dir.join("mine")).unwrap(), b"old");

    create(dir, &entries[..2]).unwrap();
    assert_eq!(fs::read(dir.join("deep/er/folder/a/b")).unwrap(), b"new");
    assert_eq!(fs::read_dir(dir).unwrap().count(), 3);
}
