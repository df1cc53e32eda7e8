//! Reads a verdict from how a checker or an interactor ended.

use super::files::Files;
use crate::process::complaint::is_frame;
use crate::process::execution::{Ending, Execution};
use crate::program::runnable::Program;
use anyhow::{Result, bail};
use cp_workspace::{Convention, TaskTable};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

pub const CONVENTIONS_HINT: &str = "if it follows another convention, pass --convention with \
    testlib, cms or kattis, or set `convention` in the task's table";

/// testlib's exit code for "the jury's own answer is wrong", among other failures.
pub const JURY_FAILED: Ending = Ending::Exited(3);

/// A checker or an interactor, how it gives its verdicts, and what this run has shown of it.
pub struct Juror {
    pub program: Program,
    pub convention: Convention,
    has_accepted: AtomicBool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Stance {
    Accepts,
    /// As a checker for CMS does, when it is read as testlib's.
    AcceptsWithLowScore,
    /// In a way that no crash resembles, such as a score.
    Rejects,
    /// Perhaps it rejects, as by a failed `assert`, and perhaps it is broken.
    Fails,
}

pub struct Opinion {
    pub stance: Stance,
    pub message: String,
    pub run: Execution,
}

impl Juror {
    pub fn new(program: Program, table: &TaskTable) -> Self {
        Self {
            program,
            convention: table.convention.unwrap_or_default(),
            has_accepted: false.into(),
        }
    }

    /// An error if the program cannot have meant a verdict.
    pub fn opinion(&self, run: Execution, files: &Files) -> Result<Opinion> {
        let feedback = &*files.kattis_feedback();
        let printed = String::from_utf8_lossy(&run.stdout);
        let said =
            [feedback, &run.stderr, &printed].into_iter().find(|text| !text.trim().is_empty());
        let mut message = said.unwrap_or_default().to_owned();
        let score = printed.split_whitespace().next().and_then(|word| word.parse::<f64>().ok());
        let stance = match (self.convention, run.ending, score) {
            (Convention::Cms, Ending::Exited(0), Some(score @ 0.0..=1.0)) => {
                message = format!("{}\nscore {score} of 1", run.stderr.trim_end());
                if score == 1.0 { Stance::Accepts } else { Stance::Rejects }
            }
            // testlib's points are code 7, and its `_pc(N)` exits with N, even 0.
            (Convention::Testlib, Ending::Exited(code), _)
                if code == 7 || message.starts_with("partially correct") =>
            {
                Stance::Rejects
            }
            (Convention::Testlib, Ending::Exited(0), Some(0.0..1.0)) => Stance::AcceptsWithLowScore,
            (Convention::Testlib, Ending::Exited(0), _)
            | (Convention::Kattis, Ending::Exited(42), _) => Stance::Accepts,
            (Convention::Kattis, Ending::Exited(43), _) => Stance::Rejects,
            (_, Ending::Exited(_) | Ending::Signalled(_), _) => Stance::Fails,
            _ => bail!(self.program.failure(&run)),
        };
        Ok(Opinion { stance, message: files.steady(&message), run })
    }

    /// Passes an opinion on as a verdict, unless it is a failure that `is_broken` explains. Once a
    /// program has accepted something, it is known to work.
    pub fn pass_on(
        &self,
        opinion: Opinion,
        is_broken: impl FnOnce(&Opinion) -> Result<bool>,
    ) -> Result<Opinion> {
        let failure = || self.program.failure(&opinion.run);
        if self.convention == Convention::Testlib && opinion.run.ending == JURY_FAILED {
            bail!(failure());
        }
        match opinion.stance {
            Stance::Accepts => self.has_accepted.store(true, Relaxed),
            Stance::AcceptsWithLowScore => bail!(self.low_score()),
            Stance::Fails if !self.has_accepted.load(Relaxed) && is_broken(&opinion)? => {
                bail!("{}\nit has accepted nothing; {CONVENTIONS_HINT}", failure())
            }
            _ => {}
        }
        Ok(opinion)
    }

    pub fn low_score(&self) -> String {
        format!(
            "{} accepts an output, yet prints a score below 1; {CONVENTIONS_HINT}",
            self.program
        )
    }
}

impl Opinion {
    /// For when there is no right answer to try it on. Scripts crash with the same exit codes that
    /// testlib rejects with, so a trace is all that tells the two apart.
    pub fn looks_like_a_crash(&self) -> bool {
        let stderr = &self.run.stderr;
        let has_trace =
            stderr.lines().any(is_frame) || stderr.to_lowercase().contains(": syntax error");
        let has_crashed = has_trace && !stderr.contains("AssertionError");
        has_crashed || !matches!(self.run.ending, Ending::Exited(1 | 2 | 4 | 8))
    }
}
