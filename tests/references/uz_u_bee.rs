//! Follows the bee. After `2n` minutes its place and its stride both repeat.

use crate::prelude::*;

pub fn inputs() -> impl Strategy<Value = String> {
    // Only a power of 2 gives "yes".
    prop_oneof![2 => numbers([1..=1000]), 1 => (0..=9).prop_map(|power| line([1 << power]))]
}

pub fn corners() -> Vec<String> {
    edges([1..=1000], "3, 4, 6, 8, 12, 511, 512, 513, 768")
}

pub fn answer(input: &mut Input) -> Result<String> {
    let flowers = input.int(1..=1000)?;
    let path = (1..=2 * flowers).scan(0, |place, minute| {
        *place = (*place + minute) % flowers;
        Some(*place)
    });
    Ok(if path.unique().count() as i64 == flowers { "yes" } else { "no" }.to_owned())
}

pub fn workloads() -> Vec<Workload> {
    vec![Workload::new("largest", line([1000]))]
}
