//! Explains a verdict to the user.

use super::case::TestCase;
use super::judge::{Judge, Judgement, Verdict};
use crate::process::execution::{Ending, Execution};
use crate::program::runtime::has_runtime;
use cp_workspace::{NearMiss, describe};

/// Each method that returns text gives some indented lines, or an empty string.
pub struct Explanation<'a> {
    pub judge: &'a Judge,
    pub case: &'a TestCase,
    pub judgement: &'a Judgement,
    /// Whether to show more of stderr and of a dialogue.
    pub debug: bool,
}

impl Explanation<'_> {
    /// The input, where the output goes wrong, and the cause.
    pub fn failure(&self) -> String {
        let mut text = describe::input(&self.case.input);
        if let (Some(difference), Some(answer)) = (&self.judgement.difference, &self.case.answer) {
            let output = &self.judgement.execution.stdout;
            // If both outputs have one line, the difference below already shows them.
            if [answer, output].iter().any(|text| text.trim_ascii_end().contains(&b'\n')) {
                text += &describe::outputs(answer, output, Some(difference));
            }
            text += &describe::difference(difference);
        }
        text + &self.cause()
    }

    /// Why the run failed, apart from how the output differs from the answer.
    pub fn cause(&self) -> String {
        let Judgement { verdict, execution, message, transcript, .. } = self.judgement;
        let limits = self.judge.limits;
        let speaker = if transcript.is_some() { "the jury says" } else { "the checker says" };
        let mut text = self.conversation() + &describe::end_of(speaker, message, 6);
        if execution.was_waiting(limits) {
            text += &format!("  the program slept or waited for {:.1?}\n", limits.wait());
            if transcript.is_some() {
                text += "  hint: flush the output after each line, and read only what the interactor sends\n";
            }
        } else if execution.ending != Ending::Exited(0) && *verdict != Verdict::WrongAnswer {
            text += &format!("  the program {}\n", execution.ending);
        }
        text + &self.against_the_limit() + &self.stderr()
    }

    fn against_the_limit(&self) -> String {
        let (Judgement { verdict, execution, .. }, limits) = (self.judgement, self.judge.limits);
        match verdict {
            Verdict::MemoryLimit => {
                let [used, limit] =
                    [execution.memory_kib, Some(limits.memory_kib)].map(describe::memory);
                format!("  the program used {used}, and the limit is {limit}\n")
            }
            Verdict::TimeLimit if !execution.was_waiting(limits) => {
                let (size, limit) =
                    (describe::count(self.case.input.len(), "byte"), limits.time.as_millis());
                format!("  the time limit is {limit} ms, and this input has {size}\n")
            }
            _ => String::new(),
        }
    }

    pub(crate) fn debug_output(&self) -> String {
        if self.debug { self.conversation() + &self.stderr() } else { String::new() }
    }

    fn stderr(&self) -> String {
        self.judgement.execution.end_of_stderr(if self.debug { 40 } else { 6 })
    }

    /// The end of a dialogue, if the run was one.
    fn conversation(&self) -> String {
        let transcript = self.judgement.transcript.as_deref().unwrap_or_default();
        describe::end_of("end of the conversation", transcript, if self.debug { 40 } else { 8 })
    }

    pub fn near_miss(&self) -> Option<NearMiss> {
        // If a checker rejected the output, the stored answer does not show why.
        self.judgement.difference.as_ref()?;
        NearMiss::of(self.case.answer.as_deref()?, &self.judgement.execution.stdout)
    }
}

/// Gives a note if the program passes a limit even with no input, as its runtime may be the cause.
pub fn note_if_runtime_fails(judge: &Judge, verdict: Verdict) {
    let flag = match verdict {
        _ if judge.rules.is_dialogue() => return,
        Verdict::MemoryLimit => "--memory-limit",
        Verdict::TimeLimit if has_runtime(&judge.program) => "--time-limit",
        _ => return,
    };
    let idle = judge.program.run(b"", judge.limits);
    let fails_alike = |run: Execution| {
        Verdict::of_ending(run.ending) == Some(verdict) && !run.was_waiting(judge.limits)
    };
    if idle.is_ok_and(fails_alike) {
        let code = verdict.code();
        judge.notes.give(&format!(
            "the program gets {code} even with no input; if its language needs that much just to \
             start, raise {flag}"
        ));
    }
}
