//! Reads a verdict from how a checker or an interactor ended.

use crate::{Ending, Execution, Program};
use anyhow::{Result, bail};
use cp_workspace::Convention;
use std::sync::{Arc, OnceLock};

pub const CONVENTIONS_HINT: &str = "if it follows another convention, pass --convention with \
    testlib, cms or kattis, or set `convention` in the task's table";

/// testlib's exit code for "the jury's own answer is wrong", among other failures.
pub const JURY_FAILED: Ending = Ending::Exited(3);

/// How a checker or an interactor gives its verdicts, and what this run has shown of it. Copies
/// share what has been shown.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Juror {
    pub convention: Convention,
    /// Known once it has been shown wrong answers.
    pub is_credible: Arc<OnceLock<bool>>,
    pub has_accepted: Arc<OnceLock<()>>,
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

impl Opinion {
    /// An error if the program cannot have meant a verdict. `feedback` is what it left in Kattis's
    /// file.
    pub fn of(program: &Program, run: Execution, feedback: &str) -> Result<Self> {
        let printed = String::from_utf8_lossy(&run.stdout);
        let said =
            [feedback, &run.stderr, &printed].into_iter().find(|text| !text.trim().is_empty());
        let mut message = said.unwrap_or_default().to_owned();
        let score = printed.split_whitespace().next().and_then(|word| word.parse::<f64>().ok());
        let stance = match (program.juror.convention, run.ending, score) {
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
            _ => bail!("{}", program.failure(&run)),
        };
        Ok(Self { stance, message, run })
    }

    /// Passes an opinion on as a verdict, unless it is a failure that `is_broken` explains. Once a
    /// program has accepted something, it is known to work.
    pub fn unless(
        self,
        program: &Program,
        is_broken: impl FnOnce(&Self) -> Result<bool>,
    ) -> Result<Self> {
        let Juror { convention, has_accepted, .. } = &program.juror;
        if self.stance == Stance::Accepts {
            has_accepted.get_or_init(|| ());
        } else if self.stance == Stance::AcceptsWithLowScore {
            bail!(low_score(program));
        } else if *convention == Convention::Testlib && self.run.ending == JURY_FAILED {
            bail!("{}", program.failure(&self.run));
        } else if self.stance == Stance::Fails && has_accepted.get().is_none() && is_broken(&self)?
        {
            bail!("{}\nit has accepted nothing; {CONVENTIONS_HINT}", program.failure(&self.run));
        }
        Ok(self)
    }

    /// For when there is no right answer to try it on. Scripts crash with the same exit codes that
    /// testlib rejects with, so a trace is all that tells the two apart.
    pub fn looks_like_a_crash(&self) -> bool {
        let stderr = &self.run.stderr;
        let has_trace = stderr.lines().any(crate::complaint::is_frame)
            || stderr.to_lowercase().contains(": syntax error");
        let has_crashed = has_trace && !stderr.contains("AssertionError");
        has_crashed || !matches!(self.run.ending, Ending::Exited(1 | 2 | 4 | 8))
    }
}

pub fn low_score(program: &Program) -> String {
    format!("{program} accepts an output, yet prints a score below 1; {CONVENTIONS_HINT}")
}
