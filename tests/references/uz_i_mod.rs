//! Counts a short range directly, and a long one in full cycles and a part.

use crate::prelude::*;

pub fn inputs() -> impl Strategy<Value = String> {
    numbers([1..=E9, 1..=E9, 1..=E9])
}

pub fn answer(input: &mut Input) -> Result<String> {
    let (a, c, k) = (input.int(1..=E9)?, input.int(1..=E9)?, input.int(1..=E9)?);
    if a <= 10_000 {
        return Ok((1..=a).filter(|n| n % c == k).count().to_string());
    }
    let (cycles, part) = (BigInt::from(a) / c, BigInt::from(a) % c);
    Ok((cycles * u8::from(k < c) + u8::from(part >= k.into())).to_string())
}

pub fn workloads() -> Vec<Workload> {
    vec![Workload::new("largest", line([E9, 2, 1]))]
}
