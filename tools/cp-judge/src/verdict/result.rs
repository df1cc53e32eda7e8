//! What is kept of a judgement once its output has been let go.

use super::judge::{Judgement, Verdict};
use std::time::Duration;

#[derive(Clone, Copy)]
pub struct CaseResult {
    pub verdict: Verdict,
    /// By the clock.
    pub time: Duration,
    pub cpu: Option<Duration>,
    pub memory_kib: Option<u64>,
}

impl CaseResult {
    pub fn of(Judgement { verdict, execution: run, .. }: &Judgement) -> Self {
        Self { verdict: *verdict, time: run.time, cpu: run.cpu, memory_kib: run.memory_kib }
    }

    /// The time that counts against the limit.
    pub fn charged_time(&self) -> Duration {
        self.cpu.unwrap_or(self.time)
    }
}
