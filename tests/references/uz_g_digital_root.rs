//! Adds the digits up, again and again.

use crate::prelude::*;

pub fn inputs() -> impl Strategy<Value = String> {
    list(number(1..=E18), 0..=1000).prop_map(counted)
}

pub fn corners() -> Vec<String> {
    let lists = [vec![], vec![1], vec![9, 10, 18, 19, 199], vec![E18 - 1, E18], vec![E18; 1000]];
    lists.map(counted).to_vec()
}

pub fn answer(input: &mut Input) -> Result<String> {
    Ok(input.counted(0..=1000, 1..=E18)?.into_iter().map(root).join("\n"))
}

fn root(number: i64) -> i64 {
    let sum = number.to_string().chars().filter_map(|c| c.to_digit(10)).map(i64::from).sum();
    if sum < 10 { sum } else { root(sum) }
}

pub fn workloads() -> Vec<Workload> {
    vec![Workload::new("largest", counted(sample(vec(E18 / 10..=E18, 1000), 0)))]
}
