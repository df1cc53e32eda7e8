//! What is kept of a judgement once its output has been let go.

use super::explanation::Explanation;
use super::judge::Verdict;
use cp_workspace::{Fingerprint, Limits, NearMiss};
use std::time::Duration;

#[derive(Clone)]
pub struct CaseResult {
    pub(crate) case: Fingerprint,
    pub verdict: Verdict,
    /// Its share of full marks, from 0 to 1.
    pub score: f64,
    /// By the clock.
    pub time: Duration,
    pub cpu: Option<Duration>,
    pub memory_kib: Option<u64>,
    pub failure: Option<Box<Failure>>,
    /// Under `--debug`, the end of its stderr and of its dialogue, even if it passed.
    pub debug_output: String,
}

#[derive(Clone)]
pub struct Failure {
    /// The input, the outputs and the cause, in indented lines.
    pub explanation: String,
    /// The error of a crash, in one line.
    pub crash: Option<String>,
    pub near_miss: Option<NearMiss>,
}

impl CaseResult {
    pub(crate) fn of(explanation: &Explanation) -> Self {
        let (judgement, run) = (explanation.judgement, &explanation.judgement.execution);
        let crash = || run.error_line().unwrap_or_else(|| format!("the program {}", run.ending));
        let failure = || Failure {
            explanation: explanation.failure(),
            crash: (judgement.verdict == Verdict::RuntimeError).then(crash),
            near_miss: explanation.near_miss(),
        };
        Self {
            case: explanation.case.fingerprint,
            verdict: judgement.verdict,
            score: judgement.score,
            time: run.time,
            cpu: run.cpu,
            memory_kib: run.memory_kib,
            failure: (!judgement.is_accepted()).then(|| failure().into()),
            debug_output: explanation.debug_output(),
        }
    }

    pub fn is_accepted(&self) -> bool {
        self.verdict == Verdict::Accepted
    }

    /// The time that counts against the limit.
    pub fn charged_time(&self) -> Duration {
        self.cpu.unwrap_or(self.time)
    }

    /// Whether it ended in the extra time of a lenient run, after `limits` would have stopped it.
    pub(crate) fn is_borderline(&self, limits: Limits) -> bool {
        let is_late = self.charged_time() > limits.time || self.time > limits.wait();
        is_late && self.verdict != Verdict::TimeLimit
    }
}

impl Failure {
    /// With its near miss, for someone who cannot change the task.
    pub fn for_a_pupil(&self) -> String {
        match &self.near_miss {
            Some(miss) => format!("{}  {miss}\n", self.explanation),
            None => self.explanation.clone(),
        }
    }
}

#[test]
fn a_run_is_borderline_if_it_worked_or_waited_too_long_and_was_not_stopped() {
    // A program may work for 500 ms, and wait for 2 s.
    let limits = Limits { time: Duration::from_millis(500), ..Limits::GENEROUS };
    let rows = [
        (Verdict::Accepted, 500, 2000, false),
        (Verdict::Accepted, 501, 600, true),
        (Verdict::WrongAnswer, 1, 2001, true),
        (Verdict::TimeLimit, 1001, 1100, false),
    ];
    for (verdict, cpu_ms, clock_ms, expected) in rows {
        let result = CaseResult {
            case: Fingerprint::of(0),
            verdict,
            score: 0.0,
            time: Duration::from_millis(clock_ms),
            cpu: Some(Duration::from_millis(cpu_ms)),
            memory_kib: None,
            failure: None,
            debug_output: String::new(),
        };
        assert_eq!(result.is_borderline(limits), expected, "{cpu_ms} ms, {clock_ms} ms");
    }
}
