//! The files that a checker or an interactor gets as its arguments.

use crate::program::folder::scratch_dir;
use crate::program::runnable::Program;
use anyhow::Result;
use std::fs;
use std::path::PathBuf;
use tempfile::TempDir;

/// The files are deleted when this is dropped.
pub struct Files {
    pub input: PathBuf,
    pub output: PathBuf,
    pub answer: PathBuf,
    dir: TempDir,
}

impl Files {
    pub fn new(input: &[u8], output: &[u8], answer: &[u8]) -> Result<Self> {
        let dir = scratch_dir()?;
        let write = |name: &str, bytes: &[u8]| {
            let path = dir.path().join(name);
            fs::write(&path, bytes).map(|()| path)
        };
        // A checker reads the jury's answer strictly, and would fail on a no-break space that was
        // pasted from a web page.
        let answer = write("answer", &cp_workspace::text::without_paste_marks(answer))?;
        Ok(Self { input: write("input", input)?, output: write("output", output)?, answer, dir })
    }

    /// Gives `program` Kattis's arguments, which are the same for a checker and an interactor. The
    /// last argument is a folder, and must end in a slash.
    pub fn for_kattis(&self, program: &Program) -> Program {
        let feedback = format!("{}/", self.dir.path().display());
        program.with_first_args(&[self.input.clone(), self.answer.clone(), feedback.into()])
    }

    /// The text of a file that a Kattis checker or interactor left in its feedback folder.
    pub fn feedback(&self, name: &str) -> Option<String> {
        let text = fs::read(self.dir.path().join(name)).ok()?;
        Some(String::from_utf8_lossy(&text).into_owned())
    }

    /// `message` without the temporary folder's name, which differs from run to run.
    pub fn steady(&self, message: &str) -> String {
        message.replace(&*self.dir.path().file_name().unwrap_or_default().to_string_lossy(), "case")
    }
}
