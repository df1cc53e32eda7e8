//! Tries `+`, `-` and nothing in every gap.

use crate::prelude::*;

const LIMIT: i64 = 10_i64.pow(15);

pub fn inputs() -> impl Strategy<Value = String> {
    numbers([-LIMIT..=LIMIT])
}

pub fn corners() -> Vec<String> {
    edges([-LIMIT..=LIMIT], "-123, -101, -100, -91, -19, -11, -10, -9, -1, 0, 1, 9, 10, 123")
}

pub fn answer(input: &mut Input) -> Result<String> {
    let number = input.int(-LIMIT..=LIMIT)?;
    Ok(best(&number.abs().to_string(), number.signum()).to_string())
}

/// The first piece has the given `sign`. Each later sign is free, and affects only its own piece.
fn best(digits: &str, sign: i64) -> i64 {
    let mut best_from = vec![0; digits.len() + 1];
    for start in (0..digits.len()).rev() {
        let signs = if start == 0 { vec![sign] } else { vec![1, -1] };
        let choices = signs.into_iter().cartesian_product(start + 1..=digits.len());
        let value = |(sign, end): (i64, usize)| {
            sign * digits[start..end].parse::<i64>().unwrap_or_default() + best_from[end]
        };
        best_from[start] = choices.map(value).max().unwrap_or_default();
    }
    best_from[0]
}

pub fn workloads() -> Vec<Workload> {
    vec![Workload::new("largest", line([1 - LIMIT]))]
}
