//! Reads a verdict from how a checker or an interactor ended.

use super::files::Files;
use crate::process::complaint::is_frame;
use crate::process::execution::{Ending, Execution};
use crate::program::runnable::Program;
use anyhow::{Context, Result, bail, ensure};
use cp_workspace::describe::clip;
use cp_workspace::{Convention, TaskTable};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

pub const CONVENTIONS_HINT: &str = "say which convention it follows: pass --convention with \
    testlib, cms or kattis, or set `convention` in the task's Cargo.toml";

/// testlib's exit code for "the jury's own answer is wrong", among other failures.
pub const JURY_FAILED: Ending = Ending::Exited(3);

/// testlib's exit code for a score in points.
pub const GAVE_POINTS: Ending = Ending::Exited(7);

/// A checker or an interactor, how it gives its verdicts, and what this run has shown of it.
pub struct JuryProgram {
    pub program: Program,
    pub convention: Convention,
    /// Whether the user has named its convention. We then trust it, and do not test it first.
    pub is_vouched_for: bool,
    full_score: Option<f64>,
    has_accepted: AtomicBool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Decision {
    /// A share of full marks, from 0 to 1, given in a way that no crash resembles.
    Scores(f64),
    /// As a checker for CMS does, when it is read as testlib's.
    AcceptsWithLowScore,
    /// Perhaps it rejects, as by a failed `assert`, and perhaps it is broken.
    Fails,
}

pub const ACCEPTS: Decision = Decision::Scores(1.0);

pub struct Response {
    pub decision: Decision,
    pub message: String,
    pub run: Execution,
}

impl JuryProgram {
    pub fn new(program: Program, table: &TaskTable) -> Self {
        Self {
            program,
            convention: table.convention.unwrap_or_default(),
            is_vouched_for: table.convention.is_some(),
            full_score: table.full_score,
            has_accepted: false.into(),
        }
    }

    /// An error if the program cannot have meant a verdict.
    pub fn response(&self, run: Execution, files: &Files) -> Result<Response> {
        let feedback = files.feedback("judgemessage.txt").unwrap_or_default();
        let printed = String::from_utf8_lossy(&run.stdout);
        let said = [&*feedback, &run.stderr, &printed].into_iter().find(|it| !it.trim().is_empty());
        let mut message = files.steady(said.unwrap_or_default());
        let decision = match (self.convention, run.ending, first_number(&printed)) {
            (Convention::Cms, Ending::Exited(0), Some(score @ 0.0..=1.0)) => {
                message = format!("{}\nscore {score} of 1", run.stderr.trim_end());
                Decision::Scores(score)
            }
            (Convention::Cms, Ending::Exited(0), _) => bail!(
                "{} prints {:?}, and not a score from 0 to 1, such as 0.5, as the convention cms requires",
                self.program,
                clip(printed.trim(), 0)
            ),
            (Convention::Testlib, Ending::Exited(code), printed) => {
                self.by_testlib(code, &message, printed)?
            }
            (Convention::Kattis, Ending::Exited(42), _) => {
                let score = self.by_kattis(files)?;
                if score < 1.0 {
                    message = format!("{}\nscore {score} of 1", message.trim_end());
                }
                Decision::Scores(score)
            }
            (Convention::Kattis, Ending::Exited(43), _) => Decision::Scores(0.0),
            (_, Ending::Exited(_) | Ending::Signalled(_), _) => Decision::Fails,
            _ => bail!(self.program.failure(&run)),
        };
        Ok(Response { decision, message, run })
    }

    /// `quitp(x)` says `points x`. `_pc(n)` says `partially correct (n)`, and exits with n, even 0.
    fn by_testlib(&self, code: i32, message: &str, printed: Option<f64>) -> Result<Decision> {
        let after = |start| message.lines().rev().find_map(|line| line.strip_prefix(start));
        let points_in = |text: Option<&str>| {
            let (program, said) = (&self.program, clip(message.trim(), 0));
            let points = text.and_then(first_number);
            points
                .with_context(|| format!("{program} gives a score, but no number for it: {said:?}"))
        };
        if let Some(rest) = after("partially correct (") {
            let points = points_in(rest.split(')').next())?;
            // 0 points are a share of 0, whatever the full score is.
            return Ok(Decision::Scores(if points == 0.0 { 0.0 } else { self.share_of(points)? }));
        }
        Ok(match (Ending::Exited(code), printed) {
            (GAVE_POINTS, _) => Decision::Scores(self.share_of(points_in(after("points "))?)?),
            (Ending::Exited(0), Some(0.0..1.0)) => Decision::AcceptsWithLowScore,
            (Ending::Exited(0), _) => ACCEPTS,
            _ => Decision::Fails,
        })
    }

    fn by_kattis(&self, files: &Files) -> Result<f64> {
        let program = &self.program;
        ensure!(
            files.feedback("nextpass.in").is_none(),
            "{program} asks for another pass, in nextpass.in, but `cargo cp` runs only one pass"
        );
        let read = |name: &str| {
            let number = |text: String| {
                first_number(&text).with_context(|| format!("{program} left no number in {name}"))
            };
            files.feedback(name).map(number).transpose()
        };
        match (read("score.txt")?, read("score_multiplier.txt")?) {
            (None, None) => Ok(1.0),
            (Some(points), None) => self.share_of(points),
            (None, Some(share @ 0.0..=1.0)) => Ok(share),
            (None, Some(other)) => {
                bail!("{program} gives the multiplier {other}, which is not from 0 to 1")
            }
            (Some(_), Some(_)) => bail!("{program} writes both score.txt and score_multiplier.txt"),
        }
    }

    fn share_of(&self, points: f64) -> Result<f64> {
        let program = &self.program;
        let Some(full) = self.full_score else {
            bail!(
                "{program} gives {points} points, but out of how many? Set full-score in the task's Cargo.toml; \
                 it is one number for all cases"
            );
        };
        ensure!(
            (0.0..=full).contains(&points),
            "{program} gives {points} points, but full-score in the task's Cargo.toml is {full}"
        );
        Ok(points / full)
    }

    /// Passes a response on as a verdict, unless it is a failure that `is_broken` explains. That is
    /// asked only until the program has accepted something.
    pub fn pass_on(
        &self,
        response: Response,
        is_broken: impl FnOnce(&Response) -> Result<bool>,
    ) -> Result<Response> {
        let failure = || self.program.failure(&response.run);
        if self.blames_the_jury(&response) {
            bail!(failure());
        }
        match response.decision {
            Decision::Scores(score) if score > 0.0 => self.has_accepted.store(true, Relaxed),
            Decision::AcceptsWithLowScore => bail!(self.low_score()),
            Decision::Fails if !self.has_accepted.load(Relaxed) && is_broken(&response)? => {
                bail!("{}\nit has accepted nothing{}", failure(), self.advice())
            }
            _ => {}
        }
        Ok(response)
    }

    /// Whether it says that it has failed, or that the stored answer is wrong. `_pc(3)` does not.
    pub fn blames_the_jury(&self, response: &Response) -> bool {
        self.convention == Convention::Testlib
            && response.run.ending == JURY_FAILED
            && response.decision == Decision::Fails
    }

    pub fn low_score(&self) -> String {
        format!("{} accepts an output, yet prints a score below 1{}", self.program, self.advice())
    }

    /// The end of an error's message. A user who has named the convention needs no advice on that.
    fn advice(&self) -> String {
        if self.is_vouched_for { String::new() } else { format!("; {CONVENTIONS_HINT}") }
    }
}

impl Response {
    /// Scripts crash with the same exit codes that testlib rejects with, so a trace is all that
    /// tells the two apart.
    pub fn looks_like_a_crash(&self) -> bool {
        let stderr = &self.run.stderr;
        let has_trace =
            stderr.lines().any(is_frame) || stderr.to_lowercase().contains(": syntax error");
        let has_crashed = has_trace && !stderr.contains("AssertionError");
        has_crashed || !matches!(self.run.ending, Ending::Exited(1 | 2 | 4 | 8))
    }
}

fn first_number(text: &str) -> Option<f64> {
    text.split_whitespace().next()?.parse().ok().filter(|number: &f64| number.is_finite())
}
