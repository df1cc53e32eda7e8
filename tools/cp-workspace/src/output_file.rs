//! A file that a command writes again and again, such as a bundle or a table of marks.
//!
//! It is replaced only if it is empty, or exactly what we last wrote there. To know that, a
//! fingerprint of each is kept in Cargo's target folder.

use crate::fingerprint::Fingerprint;
use crate::workspace::Workspace;
use crate::write::{self, failure, real_path};
use anyhow::{Context, Result, ensure};
use std::fs;
use std::path::{Path, PathBuf};

pub struct OutputFile {
    /// Where the user's path really leads.
    pub path: PathBuf,
    /// Holds the fingerprint of what we last wrote.
    record: PathBuf,
    is_forced: bool,
}

impl OutputFile {
    /// Fails now if writing it would lose something, unless it `is_forced`.
    pub fn new(workspace: &Workspace, path: &Path, is_forced: bool) -> Result<Self> {
        let real = real_path(path).with_context(|| failure(path))?;
        let record = record_of(workspace, &real);
        let file = Self { path: real, record, is_forced };
        file.check().with_context(|| failure(path))?;
        Ok(file)
    }

    pub fn write(&self, bytes: &[u8]) -> Result<()> {
        // It may have been edited while the work went on.
        self.check().with_context(|| failure(&self.path))?;
        write::replace(&self.path, bytes)?;
        // Without a record the next write is refused, which loses nothing.
        let _ = write::replace(&self.record, Fingerprint::of(bytes).to_string().as_bytes());
        Ok(())
    }

    /// The text files in `dir` that we once wrote, other than those just `written`.
    pub fn left_over(workspace: &Workspace, dir: &Path, written: &[&Self]) -> Vec<PathBuf> {
        let entries = dir.read_dir().into_iter().flatten().flatten();
        let mut files: Vec<_> = entries.map(|entry| entry.path()).collect();
        files.retain(|file| file.extension().is_some_and(|extension| extension == "txt"));
        files.retain(|file| {
            let Ok(real) = real_path(file) else { return false };
            record_of(workspace, &real).exists() && written.iter().all(|it| it.path != real)
        });
        files.sort();
        files
    }

    fn check(&self) -> Result<()> {
        ensure!(!self.path.is_dir(), "it is a folder");
        if !self.path.is_file() {
            return Ok(());
        }
        ensure!(!self.path.metadata()?.permissions().readonly(), "it is read-only");
        // Excel lets others read a table that it has open, but not write it.
        let opened = fs::File::options().write(true).open(&self.path).map(drop);
        opened.context("if it is open in Excel or another program, close it")?;
        let old = fs::read(&self.path)?;
        let is_ours = fs::read_to_string(&self.record)
            .is_ok_and(|last| last == Fingerprint::of(&old[..]).to_string());
        ensure!(
            self.is_forced || old.is_empty() || is_ours,
            "it has been edited, or `cargo cp` did not write it; choose another name, or pass --force to replace it"
        );
        Ok(())
    }
}

fn record_of(workspace: &Workspace, real: &Path) -> PathBuf {
    workspace.target_dir.join("cp-written").join(Fingerprint::of(real).to_string())
}
