//! What is kept of a judgement once its output has been let go.

use super::judge::{Judgement, Verdict};
use std::time::Duration;

#[derive(Clone, Copy)]
pub struct CaseResult {
    pub verdict: Verdict,
    /// Its share of full marks, from 0 to 1.
    pub score: f64,
    /// By the clock.
    pub time: Duration,
    pub cpu: Option<Duration>,
    pub memory_kib: Option<u64>,
}

impl CaseResult {
    pub fn of(Judgement { verdict, score, execution: run, .. }: &Judgement) -> Self {
        Self {
            verdict: *verdict,
            score: *score,
            time: run.time,
            cpu: run.cpu,
            memory_kib: run.memory_kib,
        }
    }

    /// The time that counts against the limit.
    pub fn charged_time(&self) -> Duration {
        self.cpu.unwrap_or(self.time)
    }
}
