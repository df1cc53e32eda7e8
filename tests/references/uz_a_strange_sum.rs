//! Adds a short range up directly, and a long one by remainder modulo 21.

use crate::prelude::*;

pub fn inputs() -> impl Strategy<Value = String> {
    let close = (number(0..=E9 - 50), 0..=50_i64).prop_map(|(a, gap)| line([a, a + gap]));
    prop_oneof![numbers([0..=E9, 0..=E9]), close]
}

pub fn corners() -> Vec<String> {
    edges([0..=E9, 0..=E9], "3 3, 7 7, 21 21, 2 4, 4 2, 20 22, 3 21, 21 24, 22 42, 4 5, 6 3")
}

pub fn answer(input: &mut Input) -> Result<String> {
    let (a, b) = (input.int(0..=E9)?, input.int(0..=E9)?);
    let (low, high) = (a.min(b), a.max(b));
    let counts = |n: &i64| n % 3 == 0 && n % 7 != 0;
    if high - low < 10_000 {
        return Ok((low..=high).filter(counts).sum::<i64>().to_string());
    }
    let every_21st = |first: i64| {
        let steps = BigInt::from((high - first) / 21);
        (&steps + 1) * first + &steps * (&steps + 1) / 2 * 21
    };
    Ok((low..low + 21).filter(counts).map(every_21st).sum::<BigInt>().to_string())
}

pub fn workloads() -> Vec<Workload> {
    vec![Workload::new("largest", line([0, E9]))]
}
