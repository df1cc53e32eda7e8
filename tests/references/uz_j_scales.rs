//! Keeps adding the lightest load that cannot be weighed yet, as a new weight.

use crate::prelude::*;

pub fn inputs() -> impl Strategy<Value = String> {
    // A floating-point logarithm goes wrong just below a large power of 2.
    let near_a_power = (49..=59, select(vec![-2_i64, -1, -1, 0]))
        .prop_map(|(power, spare)| line([(1_i64 << power) + spare]));
    prop_oneof![numbers([1..=E18]), near_a_power]
}

pub fn corners() -> Vec<String> {
    let around_powers =
        [2, 31, 32, 53, 59].into_iter().flat_map(|power| [(1_i64 << power) - 1, 1 << power]);
    edges([1..=E18], &around_powers.format(",").to_string())
}

pub fn answer(input: &mut Input) -> Result<String> {
    let heaviest = BigInt::from(input.int(1..=E18)?);
    let mut weights: Vec<BigInt> = Vec::new();
    while weights.iter().sum::<BigInt>() < heaviest {
        weights.push(weights.iter().sum::<BigInt>() + 1);
    }
    Ok(weights.len().to_string())
}

pub fn workloads() -> Vec<Workload> {
    vec![Workload::new("largest", line([E18]))]
}
