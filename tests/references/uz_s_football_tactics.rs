//! Lists the tactics of a small team, and counts them by defence size for a large one.

use crate::prelude::*;

pub fn inputs() -> impl Strategy<Value = String> {
    numbers([4..=1_000_000])
}

pub fn corners() -> Vec<String> {
    edges([4..=1_000_000], "6, 7, 46344, 65539")
}

pub fn answer(input: &mut Input) -> Result<String> {
    let n = input.int(4..=1_000_000)?;
    if n <= 20 {
        let lines = itertools::iproduct!(1..n, 1..n, 1..n);
        return Ok(lines.filter(|(a, b, c)| 1 + a + b + c == n).count().to_string());
    }
    Ok((1..=n - 3).map(|defenders| n - 2 - defenders).sum::<i64>().to_string())
}

pub fn workloads() -> Vec<Workload> {
    vec![Workload::new("largest", line([1_000_000]))]
}
