//! From a run to a verdict.

use crate::checker::{self, Files, Opinion};
use crate::{
    Case, Compare, Difference, Ending, Execution, Limits, Program, Sources, Task, dialogue,
};
use anyhow::{Context, Result};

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

/// What makes an answer right. The default compares lines.
#[derive(Clone, Default)]
pub struct Rules {
    pub compare: Compare,
    pub checker: Option<Program>,
    pub interactor: Option<Program>,
}

pub struct Judgement {
    pub verdict: Verdict,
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

impl Rules {
    /// The task's rules, but for a `checker` or an `interactor` that the user gives instead.
    pub fn of(
        task: &Task,
        sources: &Sources,
        checker: Option<&str>,
        interactor: Option<&str>,
    ) -> Result<Self> {
        let choose = |given: Option<&str>, stored: &Option<String>| {
            let stored = stored.as_deref().map(|line| (line, Some(&*task.dir)));
            given
                .map(|line| (line, None))
                .or(stored)
                .map(|(line, dir)| sources.program(line, dir))
                .transpose()
        };
        Ok(Self {
            compare: task.table.compare,
            checker: choose(checker, &task.table.checker).context("the checker failed")?,
            interactor: choose(interactor, &task.table.interactor)
                .context("the interactor failed")?,
        })
    }

    /// A dialogue needs no answer, so its case may have none.
    pub fn answer_to(&self, case: &Case) -> Result<Option<Vec<u8>>> {
        (self.interactor.is_none() || case.has_answer()).then(|| case.expected()).transpose()
    }
}

impl Judge {
    /// Compares lines.
    pub fn judge(&self, input: &[u8], expected: &[u8]) -> Result<Judgement> {
        self.judge_by(&Rules::default(), input, Some(expected))
    }

    /// An error means that there is no verdict: a program did not start, or a helper failed.
    pub fn judge_by(
        &self,
        rules: &Rules,
        input: &[u8],
        expected: Option<&[u8]>,
    ) -> Result<Judgement> {
        let answer = expected.unwrap_or_default();
        if let Some(interactor) = &rules.interactor {
            let files = Files::new(input, b"", answer)?;
            let paths = &files.paths[..if expected.is_some() { 3 } else { 2 }];
            let dialogue = dialogue::run(&self.program, self.limits, interactor, paths)?;
            let mut judgement = Judgement::of(dialogue.execution);
            judgement.transcript = Some(dialogue.transcript);
            dialogue.opinion.into_iter().for_each(|opinion| judgement.hear(opinion));
            if let Some(checker) = rules.checker.as_ref().filter(|_| judgement.is_accepted()) {
                judgement.hear(checker::check(checker, &files)?);
            }
            return Ok(judgement);
        }
        let mut judgement = Judgement::of(self.program.run(input, self.limits)?);
        let output = &judgement.execution.stdout;
        match &rules.checker {
            _ if !judgement.is_accepted() => {}
            Some(checker) => {
                judgement.hear(checker::check(checker, &Files::new(input, output, answer)?)?)
            }
            None => {
                judgement.difference =
                    rules.compare.first_difference(answer, output, self.tolerance);
                judgement.hear(Opinion {
                    accepts: judgement.difference.is_none(),
                    message: String::new(),
                });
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
        Self { verdict, execution, difference: None, message: String::new(), transcript: None }
    }

    fn hear(&mut self, opinion: Opinion) {
        self.message = opinion.message;
        if !opinion.accepts {
            self.verdict = Verdict::WrongAnswer;
        }
    }
}
