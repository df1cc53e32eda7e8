//! Writes a small power out in full, and takes a large one modulo 10.

use crate::prelude::*;

pub fn inputs() -> impl Strategy<Value = String> {
    numbers([0..=E18, 0..=E18])
}

pub fn corners() -> Vec<String> {
    edges([0..=E18, 0..=E18], "2 2, 2 3, 2 4, 2 5, 2 8, 3 4, 5 0, 7 7, 8 6, 9 2, 10 0, 10 4, 12 0")
}

pub fn answer(input: &mut Input) -> Result<String> {
    let (n, k) = (BigInt::from(input.int(0..=E18)?), input.int(0..=E18)?);
    let power = if k <= 100 { n.pow(k as u32) } else { n.modpow(&k.into(), &10.into()) };
    Ok(power.to_string().chars().tail(1).collect())
}

pub fn workloads() -> Vec<Workload> {
    vec![Workload::new("largest", line([E18 - 1, E18 - 1]))]
}
