//! Runs a program on a case, and decides its verdict.

use super::case::TestCase;
use super::interactor::Interactor;
use super::jury::{Decision, Response};
use super::notes::Notes;
use super::rules::Rules;
use crate::process::execution::{Ending, Execution};
use crate::process::launch::Role;
use crate::program::runnable::Program;
use anyhow::{Result, bail};
use cp_workspace::{Difference, Limits};
use std::sync::Arc;

const UNMEASURED: &str = "this system does not report CPU time or memory use, so memory is not \
    limited; time is measured by the clock, and a program gets 1 s more for starting";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verdict {
    Accepted,
    WrongAnswer,
    TimeLimit,
    MemoryLimit,
    RuntimeError,
    OutputLimit,
}

/// A program, and the limits and rules that it is judged by.
#[derive(Clone)]
pub struct Judge {
    pub program: Program,
    pub limits: Limits,
    pub rules: Arc<Rules>,
    pub(crate) notes: Notes,
}

pub struct Judgement {
    pub verdict: Verdict,
    /// Its share of full marks, from 0 to 1. Less than 1 is not accepted.
    pub score: f64,
    pub execution: Execution,
    /// Present for a wrong answer that was found by comparing.
    pub difference: Option<Difference>,
    /// What the checker or the interactor said.
    pub message: String,
    /// The end of a dialogue.
    pub transcript: Option<String>,
}

impl Verdict {
    pub fn code(self) -> &'static str {
        match self {
            Self::Accepted => "AC",
            Self::WrongAnswer => "WA",
            Self::TimeLimit => "TLE",
            Self::MemoryLimit => "MLE",
            Self::RuntimeError => "RE",
            Self::OutputLimit => "OLE",
        }
    }

    pub fn meaning(self) -> &'static str {
        match self {
            Self::Accepted => "accepted",
            Self::WrongAnswer => "a wrong answer",
            Self::TimeLimit => "over the time limit",
            Self::MemoryLimit => "over the memory limit",
            Self::RuntimeError => "a crash",
            Self::OutputLimit => "too much output",
        }
    }

    /// The verdict that a run earns whatever it printed.
    pub(crate) fn of_ending(ending: Ending) -> Option<Self> {
        match ending {
            Ending::Exited(0) => None,
            Ending::Exited(_) | Ending::Signalled(_) => Some(Self::RuntimeError),
            Ending::OutOfTime => Some(Self::TimeLimit),
            Ending::OutOfMemory => Some(Self::MemoryLimit),
            Ending::TooMuchOutput => Some(Self::OutputLimit),
        }
    }
}

impl Judge {
    /// The same judge with twice the time limit. A program that still gets TLE is far over the real
    /// limit, so noise is not the cause.
    pub(crate) fn lenient(&self) -> Self {
        Self { limits: Limits { time: 2 * self.limits.time, ..self.limits }, ..self.clone() }
    }

    /// An error means that there is no verdict: a program did not start, or the checker or the
    /// interactor failed.
    pub fn judge(&self, case: &TestCase) -> Result<Judgement> {
        self.judge_as(Role::Judged, case)
    }

    /// Gives the same verdict as [`Self::judge`], but starts the program in the quicker way that can
    /// overstate its memory. So the memory that it reports is exact only for MLE.
    pub(crate) fn judge_quickly(&self, case: &TestCase) -> Result<Judgement> {
        // Under a smaller limit, the overstated figure would nearly always be MLE.
        const SMALLEST_LIMIT_KIB: u64 = 16 << 10;
        if self.limits.memory_kib >= SMALLEST_LIMIT_KIB && !self.rules.is_dialogue() {
            let judgement = self.judge_as(Role::Trusted, case)?;
            if judgement.verdict != Verdict::MemoryLimit {
                return Ok(judgement);
            }
        }
        self.judge(case)
    }

    fn judge_as(&self, role: Role, case: &TestCase) -> Result<Judgement> {
        let judgement = match &self.rules.interactor {
            Some(interactor) => self.judge_dialogue(interactor, case)?,
            None => {
                self.judge_output(self.program.run_as(role, &case.input, self.limits)?, case)?
            }
        };
        if judgement.execution.memory_kib.is_none() {
            self.notes.give(UNMEASURED);
        }
        if !judgement.is_accepted()
            && let Some(files) = &case.files
            && let Some(fault) = files.encoding_fault()
        {
            bail!(fault);
        }
        Ok(judgement)
    }

    fn judge_dialogue(&self, interactor: &Interactor, case: &TestCase) -> Result<Judgement> {
        let dialogue = interactor.talk_with(&self.program, self.limits, case)?;
        let mut judgement = Judgement::of(dialogue.execution);
        judgement.transcript = Some(dialogue.transcript);
        if let Some(response) = dialogue.response {
            judgement.apply(response);
        }
        if judgement.is_accepted() {
            match &self.rules.checker {
                Some(checker) => judgement.apply(checker.check(case, &dialogue.log)?),
                None => interactor.check_needs_no_checker(&dialogue.log)?,
            }
        }
        Ok(judgement)
    }

    fn judge_output(&self, execution: Execution, case: &TestCase) -> Result<Judgement> {
        let mut judgement = Judgement::of(execution);
        let (output, Rules { compare, tolerance, checker, .. }) =
            (&judgement.execution.stdout, &*self.rules);
        match checker {
            _ if !judgement.is_accepted() => {}
            Some(checker) => judgement.apply(checker.check(case, output)?),
            None => {
                let answer = case.answer.as_deref().unwrap_or_default();
                judgement.difference = compare.first_difference(answer, output, *tolerance);
                if judgement.difference.is_some() {
                    (judgement.verdict, judgement.score) = (Verdict::WrongAnswer, 0.0);
                }
            }
        }
        Ok(judgement)
    }
}

impl Judgement {
    pub fn is_accepted(&self) -> bool {
        self.verdict == Verdict::Accepted
    }

    fn of(execution: Execution) -> Self {
        let verdict = Verdict::of_ending(execution.ending).unwrap_or(Verdict::Accepted);
        let score = f64::from(verdict == Verdict::Accepted);
        Self {
            verdict,
            score,
            execution,
            difference: None,
            message: String::new(),
            transcript: None,
        }
    }

    fn apply(&mut self, response: Response) {
        self.message = response.message;
        let score = if let Decision::Scores(score) = response.decision { score } else { 0.0 };
        // A program that crashed keeps its score of 0, whatever the interactor gave.
        self.score = self.score.min(score);
        if score < 1.0 {
            self.verdict = Verdict::WrongAnswer;
        }
    }
}
