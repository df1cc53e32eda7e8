//! Where a program runs.

use crate::process::execution::OUTPUT_LIMIT;
use crate::process::streams::{Stream, nameless_file};
use anyhow::{Context, Result};
use cp_workspace::FileNames;
use std::fs::File;
use std::path::{Path, PathBuf};
use tempfile::TempDir;

#[derive(Clone)]
pub enum Folder {
    Current,
    At(PathBuf),
    /// A new one for each run, in which it may use these files for its input and output.
    Fresh(FileNames),
}

/// The folder of one run.
pub struct RunFolder<'a> {
    pub path: PathBuf,
    fresh: Option<(TempDir, &'a FileNames)>,
}

impl Folder {
    pub fn of(dir: Option<&Path>) -> Self {
        dir.map_or(Self::Current, |dir| Self::At(dir.into()))
    }

    pub fn path(&self) -> Option<&Path> {
        if let Self::At(dir) = self { Some(dir) } else { None }
    }

    pub fn for_a_run(&self) -> Result<RunFolder<'_>> {
        let Self::Fresh(names) = self else {
            return Ok(RunFolder { path: self.path().unwrap_or(".".as_ref()).into(), fresh: None });
        };
        let dir = scratch_dir()?;
        Ok(RunFolder { path: dir.path().into(), fresh: Some((dir, names)) })
    }
}

impl RunFolder<'_> {
    pub fn is_fresh(&self) -> bool {
        self.fresh.is_some()
    }

    /// Makes its stdin. A file, unlike a pipe, cannot stall on a program that reads late or never.
    pub fn store(&self, input: &[u8]) -> Result<Stream> {
        let file = match self.fresh {
            Some((_, names)) => names.put_input(&self.path, input).and_then(File::open),
            None => nameless_file(input),
        };
        Ok(file.context("cannot store the input")?.into())
    }

    pub fn output_file(&self) -> Result<Vec<u8>> {
        let Some((_, names)) = self.fresh else { return Ok(Vec::new()) };
        names.take_output(&self.path, OUTPUT_LIMIT + 1).context("cannot read the output file")
    }
}

pub fn scratch_dir() -> Result<TempDir> {
    TempDir::new().context("cannot make a temporary folder")
}
