//! Measures a program beside a baseline, so that targets are ratios from one run.

use crate::{Limits, Program};
use anyhow::Result;
use std::time::Duration;

pub use cp_workspace::bench::{Baseline, Measurement, MemoryTarget, Outcome, Workload};

/// Runs two programs in turn, so that a busy machine slows both alike. Quick ones get more runs.
///
/// A time runs by the clock from starting the program to its end, with no work of the judge's between.
pub fn measure(pair: [(&Program, &str); 2]) -> Result<[Measurement; 2]> {
    const ROUNDS: std::ops::Range<usize> = 5..201;
    const ENOUGH_TIME: Duration = Duration::from_secs(6);

    let mut times = [Vec::new(), Vec::new()];
    let mut spent = Duration::ZERO;
    for round in 0..ROUNDS.end {
        if round >= ROUNDS.start && spent > ENOUGH_TIME {
            break;
        }
        for side in [round % 2, 1 - round % 2] {
            let (program, input) = pair[side];
            let time = program.run_to_success(input.as_bytes(), Limits::GENEROUS)?.time;
            spent += time;
            times[side].push(time);
        }
    }
    // Measuring memory slows the start, so that takes a run of its own.
    let mut finish = |side: usize| -> Result<Measurement> {
        let ((program, input), times) = (pair[side], &mut times[side]);
        let peak_memory_kib = program.run(input.as_bytes(), Limits::GENEROUS)?.memory_kib;
        times.sort();
        Ok(Measurement { median_time: times[times.len() / 2], peak_memory_kib })
    };
    Ok([finish(0)?, finish(1)?])
}
