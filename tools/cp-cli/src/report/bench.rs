//! The benchmark's table.

use super::console::{self, say};
use cp_judge::bench::Timing;
use cp_workspace::{Task, describe};
use serde_json::json;

pub struct Table {
    width: usize,
    as_json: bool,
}

impl Table {
    pub fn start(tasks: &[Task], as_json: bool) -> Self {
        let width = console::name_width(tasks);
        if !as_json {
            let columns = "      time  of limit    memory  of limit    ratio  target  baseline";
            say!("{:width$}  {:15}{columns}", "task", "input");
        }
        Self { width, as_json }
    }

    pub fn row(&self, task: &Task, Timing { input, baseline, assessment }: &Timing) {
        let Self { width, as_json } = *self;
        let (time_ms, memory_kib) =
            (console::milliseconds(assessment.own.median_time), assessment.own.peak_memory_kib);
        if as_json {
            let row = json!({
                "task": task.name,
                "case": input,
                "time_ms": time_ms,
                "memory_kib": memory_kib,
                "time_share": assessment.time_share,
                "memory_share": assessment.memory_share,
                "baseline": baseline,
                "baseline_time_ms": console::milliseconds(assessment.baseline.median_time),
                "baseline_memory_kib": assessment.baseline.peak_memory_kib,
                "ratio": assessment.ratio,
                "target_ratio": assessment.max_ratio,
                "met": assessment.met,
            });
            return say!("{row}");
        }
        let percent = |share: Option<f64>| {
            share.map_or("-".to_owned(), |share| format!("{:.1}%", 100.0 * share))
        };
        say!(
            "{:width$}  {input:15}{time_ms:>7.2} ms  {:>8}  {:>8}  {:>8}  {:>7.2}  {:>6}  {baseline}{}",
            task.name,
            percent(assessment.time_share),
            describe::memory(memory_kib),
            percent(assessment.memory_share),
            assessment.ratio,
            assessment.max_ratio.map_or("-".to_owned(), |ratio| ratio.to_string()),
            if assessment.met { String::new() } else { console::paint("  missed", false) },
        );
    }
}
