//! Reads a verdict from how a checker or an interactor ended.

use crate::{Ending, Execution, Program};
use anyhow::{Result, bail};
use cp_workspace::Convention;
use std::sync::{Arc, OnceLock};

pub const CONVENTIONS_HINT: &str = "if it follows another convention, pass --convention with \
    testlib, cms or kattis, or set `convention` in the task's table";

/// These runtimes and shells end with code 1 or 2 when they crash, just as a checker does to
/// reject.
const CRASHES: [&str; 14] = [
    "Traceback (most recent call last)",
    "SyntaxError:",
    "IndentationError:",
    "TabError:",
    "Exception in thread \"main\"",
    "Could not find or load main class",
    "Error: compilation failed",
    "(node:internal/",
    "\nNode.js v",
    ": Syntax error: ",
    ": syntax error near unexpected token",
    ": syntax error: unexpected end of file",
    ": unexpected EOF while looking for",
    "\ngoroutine 1 [",
];

/// How a checker or an interactor gives its verdicts, and what this run has shown of it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Juror {
    pub convention: Convention,
    pub is_credible: Arc<OnceLock<bool>>,
}

pub struct Opinion {
    pub accepts: bool,
    pub message: String,
}

impl Opinion {
    /// An error if the program gave no verdict. `feedback` is what it left in Kattis's file.
    pub fn of(
        program: &Program,
        convention: Convention,
        run: &Execution,
        feedback: &str,
    ) -> Result<Self> {
        let printed = String::from_utf8_lossy(&run.stdout);
        let said =
            [feedback, &run.stderr, &printed].into_iter().find(|text| !text.trim().is_empty());
        let message = said.unwrap_or_default().to_owned();
        // A failed `assert` is a common way to reject.
        let crashed = CRASHES.iter().any(|words| run.stderr.contains(words))
            && !run.stderr.contains("AssertionError");
        let Ending::Exited(code) = run.ending else { bail!("{}", program.failure(run)) };
        let accepts = match (convention, code) {
            // testlib's `_pc(N)` exits with N, even 0.
            (Convention::Testlib, _) if message.starts_with("partially correct") => false,
            (Convention::Testlib, 0) | (Convention::Kattis, 42) => true,
            (Convention::Testlib, 1 | 2 | 4 | 8) if !crashed => false,
            (Convention::Kattis, 43) => false,
            (Convention::Testlib, 7) => {
                bail!("it gives points, which are not a verdict: {}", message.trim())
            }
            (Convention::Cms, 0) => return Self::of_score(program, run),
            (Convention::Testlib | Convention::Cms, 42 | 43) | (Convention::Kattis, 0) => {
                bail!("{}\n{CONVENTIONS_HINT}", program.failure(run))
            }
            _ => bail!("{}", program.failure(run)),
        };
        Ok(Self { accepts, message })
    }

    fn of_score(program: &Program, run: &Execution) -> Result<Self> {
        let Some(score) = printed_number(run).filter(|score| (0.0..=1.0).contains(score)) else {
            bail!("{program} printed no score from 0 to 1; {CONVENTIONS_HINT}");
        };
        let message = format!("{}\nscore {score} of 1", run.stderr.trim_end());
        Ok(Self { accepts: score == 1.0, message })
    }
}

/// The first word on its stdout, if that is a number.
pub fn printed_number(run: &Execution) -> Option<f64> {
    String::from_utf8_lossy(&run.stdout).split_whitespace().next()?.parse().ok()
}
