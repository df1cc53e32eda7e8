//! Inputs worth timing, and their targets: what a reference hands to `cargo cp bench`.

use crate::task::Limits;
use std::time::Duration;

/// An input worth timing, and what it should cost. Each task's reference supplies its own.
#[derive(Clone)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Workload {
    pub name: String,
    pub input: String,
    /// A binary of `cp-references` to measure in place of the solution.
    pub helper: Option<String>,
    pub baseline: Baseline,
    /// The target for time, as a multiple of the baseline's.
    pub max_ratio: Option<f64>,
    pub memory_target: Option<MemoryTarget>,
}

#[derive(Clone)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Baseline {
    /// A binary of `cp-references`, on the same input.
    Helper(String),
    /// A system program and its arguments, in the C locale, on the same input.
    System(Vec<String>),
    /// The same program, on this input, a tenth the size.
    Tenth(String),
}

#[derive(Clone, Copy, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum MemoryTarget {
    ShareOfLimit(f64),
    TimesBaseline(f64),
}

#[derive(Clone, Copy)]
pub struct Measurement {
    pub median_time: Duration,
    pub peak_memory_kib: Option<u64>,
}

/// A workload's measurements, set against the task's limits and its own targets.
pub struct Assessment {
    pub own: Measurement,
    pub baseline: Measurement,
    pub ratio: f64,
    pub max_ratio: Option<f64>,
    /// `None` where the task's limits do not apply.
    pub time_share: Option<f64>,
    pub memory_share: Option<f64>,
    /// Whether it is within every target and limit.
    pub met: bool,
}

impl Baseline {
    pub fn empty() -> Self {
        Self::Helper("empty-program".to_owned())
    }
}

impl Workload {
    /// With the usual targets: 1.5 times an empty program, and 75% of the memory limit.
    pub fn new(name: &str, input: String) -> Self {
        Self {
            name: name.to_owned(),
            input,
            helper: None,
            baseline: Baseline::empty(),
            max_ratio: Some(1.5),
            memory_target: Some(MemoryTarget::ShareOfLimit(0.75)),
        }
    }

    pub fn at_most(self, ratio: f64, baseline: Baseline) -> Self {
        Self { max_ratio: Some(ratio), baseline, ..self }
    }

    /// Checks growth: at most 13 times the time that `smaller` takes, and 10 times the memory.
    pub fn tenfold_of(self, smaller: String) -> Self {
        let memory_target = Some(MemoryTarget::TimesBaseline(10.0));
        Self { memory_target, ..self.at_most(13.0, Baseline::Tenth(smaller)) }
    }

    pub fn run_by(self, helper: &str) -> Self {
        Self { helper: Some(helper.to_owned()), ..self }
    }

    pub fn without_targets(self) -> Self {
        Self { max_ratio: None, memory_target: None, ..self }
    }

    pub fn assess(&self, [own, baseline]: [Measurement; 2], limits: Limits) -> Assessment {
        let memory_over = |kib: Option<u64>| Some(own.peak_memory_kib? as f64 / kib? as f64);
        let applies = self.is_under_task_limits();
        let ratio = own.median_time.div_duration_f64(baseline.median_time);
        let time_share = applies.then(|| own.median_time.div_duration_f64(limits.time));
        let memory_share = memory_over(applies.then_some(limits.memory_kib));
        let (memory, max_memory) = match self.memory_target {
            Some(MemoryTarget::TimesBaseline(max)) => (memory_over(baseline.peak_memory_kib), max),
            Some(MemoryTarget::ShareOfLimit(max)) => (memory_share, max),
            None => (memory_share, 1.0),
        };
        let met = self.max_ratio.is_none_or(|max| ratio <= max)
            && time_share.is_none_or(|share| share <= 1.0)
            && memory.is_none_or(|memory| memory <= max_memory);
        Assessment {
            own,
            baseline,
            ratio,
            max_ratio: self.max_ratio,
            time_share,
            memory_share,
            met,
        }
    }

    /// False if it is larger than the task allows, or is not run by the solution.
    pub fn is_under_task_limits(&self) -> bool {
        self.helper.is_none() && !matches!(self.baseline, Baseline::Tenth(_))
    }
}

#[test]
fn a_workload_is_held_against_its_baseline_and_the_limits() {
    let measured = |ms, kib| Measurement {
        median_time: Duration::from_millis(ms),
        peak_memory_kib: Some(kib),
    };
    let limits = Limits { time: Duration::from_secs(2), memory_kib: 1000 };
    let assess = |own| Workload::new("", String::new()).assess([own, measured(400, 100)], limits);
    let Assessment { ratio, time_share, memory_share, met, .. } = assess(measured(500, 750));
    assert_eq!((ratio, time_share, memory_share, met), (1.25, Some(0.25), Some(0.75), true));
    assert!(!assess(measured(601, 750)).met && !assess(measured(500, 751)).met);
}
