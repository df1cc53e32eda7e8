//! Needs no sorting: a contestant reaches place `k` when fewer than `k` others did better.

use crate::prelude::*;

pub fn inputs() -> impl Strategy<Value = String> {
    let scores = prop_oneof![list(number(0..=100), 1..=50), list(0..=3_i64, 1..=50)];
    scores.prop_flat_map(|scores| {
        let count = scores.len() as i64;
        number(1..=count).prop_map(move |place| line([count, place]) + &line(&scores))
    })
}

pub fn corners() -> Vec<String> {
    let lists = [
        vec![0],
        vec![1],
        vec![100],
        vec![1, 2],
        vec![1, 0],
        vec![5, 5, 4],
        vec![0; 50],
        vec![100; 50],
        (51..=100).collect(),
    ];
    let places = |scores: &Vec<i64>| {
        [1, scores.len()].map(|place| line([scores.len(), place]) + &line(scores))
    };
    lists.iter().flat_map(places).collect()
}

pub fn answer(input: &mut Input) -> Result<String> {
    let count = input.int(1..=50)?;
    let place = input.int(1..=count)?;
    input.end_line();
    let scores = input.line(count, 0..=100)?;
    let ahead_of = |score: i64| scores.iter().filter(|&&other| other > score).count() as i64;
    Ok(scores.iter().filter(|&&score| score > 0 && ahead_of(score) < place).count().to_string())
}

pub fn workloads() -> Vec<Workload> {
    vec![Workload::new("largest", line([50, 25]) + &line(sample(vec(0..=100, 50), 0)))]
}
