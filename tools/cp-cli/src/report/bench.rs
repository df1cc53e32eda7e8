//! The benchmark's table.

use super::console::{self, say};
use cp_judge::work::bench::Timing;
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

    pub fn row(&self, task: &Task, Timing { input, baseline, outcome }: &Timing) {
        let Self { width, as_json } = *self;
        let (time_ms, memory_kib) =
            (console::milliseconds(outcome.own.median_time), outcome.own.peak_memory_kib);
        if as_json {
            let row = json!({
                "task": task.name,
                "case": input,
                "time_ms": time_ms,
                "memory_kib": memory_kib,
                "time_share": outcome.time_share,
                "memory_share": outcome.memory_share,
                "baseline": baseline,
                "baseline_time_ms": console::milliseconds(outcome.baseline.median_time),
                "baseline_memory_kib": outcome.baseline.peak_memory_kib,
                "ratio": outcome.ratio,
                "target_ratio": outcome.max_ratio,
                "met": outcome.met,
            });
            return say!("{row}");
        }
        let percent = |share: Option<f64>| {
            share.map_or("-".to_owned(), |share| format!("{:.1}%", 100.0 * share))
        };
        say!(
            "{:width$}  {input:15}{time_ms:>7.2} ms  {:>8}  {:>8}  {:>8}  {:>7.2}  {:>6}  {baseline}{}",
            task.name,
            percent(outcome.time_share),
            describe::memory(memory_kib),
            percent(outcome.memory_share),
            outcome.ratio,
            outcome.max_ratio.map_or("-".to_owned(), |ratio| ratio.to_string()),
            if outcome.met { String::new() } else { console::paint("  missed", false) },
        );
    }
}
