//! From a run to a verdict.

use crate::opinion::{Juror, Opinion, Stance};
use crate::{
    Case, Compare, Difference, Ending, Execution, Limits, Program, Sources, Task, checker,
    dialogue, notice,
};
use anyhow::{Result, ensure};
use cp_workspace::Convention;
use cp_workspace::samples::MEMORY_FACTOR;
use std::time::Duration;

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

/// How the user wants a task's limits changed.
#[derive(Clone, Copy, Default)]
pub struct Terms {
    pub time: Option<Duration>,
    /// A cap on the whole process, its runtime included.
    pub memory_kib: Option<u64>,
    /// A debug build gets ten times the task's time, and four times its memory.
    pub debug: bool,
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
        let table = &task.table;
        ensure!(
            table.convention != Convention::Cms
                || interactor.or(table.interactor.as_deref()).is_none(),
            "an interactor under the convention cms is not supported: CMS's managers work quite differently"
        );
        let jury = |role, given, stored: &Option<String>| -> Result<Option<Program>> {
            let juror = Juror { convention: table.convention, ..Juror::default() };
            let program = sources.helper(task, role, given, stored.as_deref())?;
            Ok(program.map(|program| Program { juror, ..program }))
        };
        Ok(Self {
            compare: table.compare,
            checker: jury("checker", checker, &table.checker)?,
            interactor: jury("interactor", interactor, &table.interactor)?,
        })
    }

    /// Whether an output can be judged without a right answer to hold it against.
    pub fn has_jury(&self) -> bool {
        self.checker.is_some() || self.interactor.is_some()
    }

    pub(crate) fn needs_shell(&self) -> bool {
        self.checker.iter().chain(&self.interactor).any(Program::needs_shell)
    }

    /// A dialogue needs no answer, so its case may have none.
    pub fn answer_to(&self, case: &Case) -> Result<Option<Vec<u8>>> {
        (self.interactor.is_none() || case.has_answer()).then(|| case.expected()).transpose()
    }
}

impl Judge {
    /// Judges `program` as a solution of `task`: in a folder of its own, and not charged for the
    /// memory of its runtime.
    pub fn of(task: &Task, program: Program, terms: Terms) -> Result<Self> {
        let program = program.with_java_set_up(terms.debug);
        let (program, memory_kib) = match terms.memory_kib {
            Some(cap) => (program.capped(cap)?, cap),
            None if terms.debug => program.allowed(MEMORY_FACTOR * task.limits.memory_kib)?,
            None => program.allowed(task.limits.memory_kib)?,
        };
        let time = terms.time.unwrap_or(task.limits.time * if terms.debug { 10 } else { 1 });
        let limits = Limits { time, memory_kib };
        Ok(Self { program: program.in_fresh_folder(task), limits, tolerance: task.tolerance })
    }

    /// With twice the time. A time-out is then far from the limit, and so would happen anywhere.
    pub(crate) fn lenient(&self) -> Self {
        Self { limits: Limits { time: 2 * self.limits.time, ..self.limits }, ..self.clone() }
    }

    /// Compares lines.
    #[deprecated(note = "use `judge_by`, which follows the task's rules")]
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
        if let Some(interactor) = &rules.interactor {
            let dialogue = dialogue::run(&self.program, self.limits, interactor, input, expected)?;
            let mut judgement = Judgement::of(dialogue.execution);
            judgement.transcript = Some(dialogue.transcript);
            dialogue.opinion.into_iter().for_each(|opinion| judgement.hear(opinion));
            match &rules.checker {
                Some(checker) if judgement.is_accepted() => {
                    judgement.hear(checker::check(checker, input, &dialogue.log, expected)?);
                }
                None if !dialogue.log.is_empty() => notice::warn(format!(
                    "the interactor {interactor} writes its LOG, but no checker reads it, so a wrong answer may pass"
                )),
                _ => {}
            }
            return Ok(judgement);
        }
        let mut judgement = Judgement::of(self.program.run(input, self.limits)?);
        let output = &judgement.execution.stdout;
        match &rules.checker {
            _ if !judgement.is_accepted() => {}
            Some(checker) => judgement.hear(checker::check(checker, input, output, expected)?),
            None => {
                let answer = expected.unwrap_or_default();
                judgement.difference =
                    rules.compare.first_difference(answer, output, self.tolerance);
                if judgement.difference.is_some() {
                    judgement.verdict = Verdict::WrongAnswer;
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
        Self { verdict, execution, difference: None, message: String::new(), transcript: None }
    }

    fn hear(&mut self, opinion: Opinion) {
        self.message = opinion.message;
        if opinion.stance != Stance::Accepts {
            self.verdict = Verdict::WrongAnswer;
        }
    }
}
