//! Where a program runs.

use crate::process::execution::OUTPUT_LIMIT;
use crate::process::launch::Call;
use crate::process::parallel::locked;
use crate::process::streams::{Stream, nameless_file};
use anyhow::{Context, Result};
use cp_workspace::FileNames;
use std::ffi::OsString;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use tempfile::TempDir;
use walkdir::WalkDir;

/// A run's folder is one level down in a temporary one, so that `..` is fresh too.
const RUN: &str = "run";

/// Empty folders from earlier runs. Making and removing one takes as long as a small program does.
static SPARE: Mutex<Vec<TempDir>> = Mutex::new(Vec::new());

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
        let spare = locked(&SPARE).pop();
        let dir = match spare {
            Some(dir) => dir,
            None => {
                let dir = scratch_dir()?;
                fs::create_dir(dir.path().join(RUN)).context("cannot make a temporary folder")?;
                dir
            }
        };
        Ok(RunFolder { path: dir.path().join(RUN), fresh: Some((dir, names)) })
    }
}

impl Drop for RunFolder<'_> {
    /// The folder is kept for another run only if removing its files makes it as good as new.
    fn drop(&mut self) {
        let Some((dir, _)) = self.fresh.take() else { return };
        let empty = || {
            let above: Vec<_> = fs::read_dir(dir.path())?.collect::<io::Result<_>>()?;
            if above.len() != 1 || !above[0].file_type()?.is_dir() {
                return Ok(false);
            }
            for entry in fs::read_dir(&self.path)? {
                fs::remove_file(entry?.path())?;
            }
            io::Result::Ok(true)
        };
        if empty().unwrap_or(false) {
            locked(&SPARE).push(dir);
        }
    }
}

impl RunFolder<'_> {
    pub fn is_fresh(&self) -> bool {
        self.fresh.is_some()
    }

    /// Makes the program's stdin. A file, unlike a pipe, cannot stall on a program that reads late
    /// or never.
    pub fn store(&self, input: &[u8]) -> Result<Stream> {
        let file = match self.fresh {
            Some((_, names)) => names.put_input(&self.path, input).and_then(File::open),
            None => nameless_file(input),
        };
        Ok(file.context("cannot store the input")?.into())
    }

    /// Copies a program's `files` beside this folder, and returns the call that starts the copy.
    pub fn with_own_copy(&self, call: &Call, files: &Path) -> Result<Call> {
        if !self.is_fresh() {
            return Ok(call.clone());
        }
        let copy = self.copy_of(files);
        for entry in WalkDir::new(files) {
            let entry = entry?;
            let (from, to) = (entry.path(), copy.join(entry.path().strip_prefix(files)?));
            if entry.file_type().is_dir() {
                fs::create_dir(to)?;
            // A system may refuse to start an executable that has only just been written.
            } else if from != call.path || fs::hard_link(from, &to).is_err() {
                fs::copy(from, to).context("cannot copy the program")?;
            }
        }
        // The path may be inside a word, as in `--file={source}`.
        let [old, new] = [files, &copy].map(Path::to_string_lossy);
        let word = |word: &OsString| {
            word.to_str().map_or(word.clone(), |it| it.replace(&*old, &new).into())
        };
        Ok(Call {
            path: word(&call.path),
            args: call.args.iter().map(word).collect(),
            ..call.clone()
        })
    }

    /// `text` without the temporary folder in the paths of a program's copied `files`.
    pub fn without_copys_path(&self, text: &str, files: &Path) -> String {
        text.replace(&*self.copy_of(files).join("").to_string_lossy(), "")
    }

    /// Where this run's copy of a program's `files` is.
    fn copy_of(&self, files: &Path) -> PathBuf {
        self.path.with_file_name(files.file_name().unwrap_or_default())
    }

    pub fn output_file(&self) -> Result<Vec<u8>> {
        let Some((_, names)) = self.fresh else { return Ok(Vec::new()) };
        names.take_output(&self.path, OUTPUT_LIMIT + 1).context("cannot read the output file")
    }
}

pub fn scratch_dir() -> Result<TempDir> {
    TempDir::new().context("cannot make a temporary folder")
}
