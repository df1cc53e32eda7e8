//! Adds a short range up directly, and a long one in blocks of `m`.

use crate::prelude::*;

pub fn inputs() -> impl Strategy<Value = String> {
    // Only for the smallest m can the multiples outweigh the rest.
    prop_oneof![2 => numbers([1..=E9, 1..=E9]), 1 => numbers([1..=E9, 1..=2])]
}

pub fn corners() -> Vec<String> {
    edges([1..=E9, 1..=E9], "3 3, 3 2, 4 2, 5 3, 6 3, 3 4")
}

pub fn answer(input: &mut Input) -> Result<String> {
    let (n, m) = (input.int(1..=E9)?, input.int(1..=E9)?);
    if n <= 10_000 {
        return Ok((1..=n).map(|i| if i % m == 0 { -i } else { i }).sum::<i64>().abs().to_string());
    }
    let series = |first: i64, step: i64, count: i64| {
        BigInt::from(count) * first + BigInt::from(count) * (count - 1) / 2 * step
    };
    let first_block = m * (m - 1) / 2 - m;
    let difference: BigInt =
        series(first_block, m * (m - 2), n / m) + series(n / m * m + 1, 1, n % m);
    Ok(difference.magnitude().to_string())
}

pub fn workloads() -> Vec<Workload> {
    vec![Workload::new("largest", line([E9, 1]))]
}
