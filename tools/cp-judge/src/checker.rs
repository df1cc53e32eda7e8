//! testlib's conventions for calling a checker or an interactor, and for what it answers.

use crate::run::Role;
use crate::{Ending, Execution, Limits, Program};
use anyhow::{Context, Result, bail};
use std::fs;
use std::path::PathBuf;
use tempfile::TempDir;

/// Python and Java end with code 1 when they crash, just as a checker does to reject.
const CRASHES: [&str; 4] = [
    "Traceback (most recent call last)",
    "SyntaxError:",
    "Exception in thread \"main\"",
    "Could not find or load main class",
];

pub struct Opinion {
    pub accepts: bool,
    pub message: String,
}

/// The input, the output and the answer, as files for as long as this lives.
pub struct Files {
    pub paths: [PathBuf; 3],
    _dir: TempDir,
}

impl Files {
    pub fn new(input: &[u8], output: &[u8], answer: &[u8]) -> Result<Self> {
        let dir = TempDir::new()?;
        let paths = ["input", "output", "answer"].map(|name| dir.path().join(name));
        // A checker reads the jury's answer strictly, and would fail on a pasted space.
        let answer = cp_workspace::without_paste_marks(answer);
        paths
            .iter()
            .zip([input, output, &answer])
            .try_for_each(|(path, bytes)| fs::write(path, bytes))?;
        Ok(Self { paths, _dir: dir })
    }
}

pub fn check(checker: &Program, files: &Files) -> Result<Opinion> {
    let ask = || {
        opinion(
            checker,
            &checker.with_args(&files.paths).run_as(Role::Trusted, b"", Limits::HELPER)?,
        )
    };
    ask().context("the checker failed")
}

/// An error if the program gave no verdict.
pub fn opinion(program: &Program, execution: &Execution) -> Result<Opinion> {
    let said = &execution.stderr;
    // A failed `assert` is a common way to reject.
    let crashed =
        CRASHES.iter().any(|words| said.contains(words)) && !said.contains("AssertionError");
    let message = if said.trim().is_empty() {
        String::from_utf8_lossy(&execution.stdout).into()
    } else {
        said.clone()
    };
    match execution.ending {
        Ending::Exited(0) => Ok(Opinion { accepts: true, message }),
        Ending::Exited(1 | 2 | 4 | 8) if !crashed => Ok(Opinion { accepts: false, message }),
        Ending::Exited(7) => bail!("it gives points, which are not a verdict: {}", message.trim()),
        _ => bail!("{}", program.failure(execution)),
    }
}
