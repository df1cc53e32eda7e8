//! From a run to a verdict.

use crate::{Difference, Ending, Execution, Limits, Program, first_difference};
use anyhow::Result;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verdict {
    Accepted,
    WrongAnswer,
    TimeLimit,
    MemoryLimit,
    RuntimeError,
    OutputLimit,
}

/// A program, and the terms that it is judged on.
#[derive(Clone)]
pub struct Judge {
    pub program: Program,
    pub limits: Limits,
    pub tolerance: Option<f64>,
}

pub struct Judgement {
    pub verdict: Verdict,
    pub execution: Execution,
    /// Present for a wrong answer.
    pub difference: Option<Difference>,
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

    /// The verdict that a run earns whatever it printed.
    pub fn of_ending(ending: Ending) -> Option<Self> {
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
    pub fn judge(&self, input: &[u8], expected: &[u8]) -> Result<Judgement> {
        let execution = self.program.run(input, self.limits)?;
        if let Some(verdict) = Verdict::of_ending(execution.ending) {
            return Ok(Judgement { verdict, execution, difference: None });
        }
        let difference = first_difference(expected, &execution.stdout, self.tolerance);
        let verdict = if difference.is_some() { Verdict::WrongAnswer } else { Verdict::Accepted };
        Ok(Judgement { verdict, execution, difference })
    }
}
