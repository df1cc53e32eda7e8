//! Counts the balls of each kind.

use crate::prelude::*;

const KINDS: [&str; 6] = ["R+", "R-", "G+", "G-", "B+", "B-"];

pub fn inputs() -> impl Strategy<Value = String> {
    let all_cancel = list(0..3_usize, 1..=20)
        .prop_map(|colours| {
            colours.iter().flat_map(|c| [KINDS[2 * c], KINDS[2 * c + 1]]).collect_vec()
        })
        .prop_shuffle();
    prop_oneof![4 => list(select(&KINDS[..]), 1..=200), 1 => all_cancel].prop_map(line)
}

pub fn corners() -> Vec<String> {
    let lists =
        ["R+ R-", "G- G+", "B+ B+ B-", "B- G- R-", "R+ G- B+ G+ R-", "R+ R- R- G+ G+ B- B-"];
    KINDS.into_iter().chain(lists).map(|list| line([list])).collect()
}

pub fn answer(input: &mut Input) -> Result<String> {
    let balls = input.rest();
    ensure!(
        !balls.is_empty() && balls.iter().all(|ball| KINDS.contains(ball)),
        "not a list of balls"
    );
    let count = |kind| balls.iter().filter(|&&ball| ball == kind).count();
    let mut missing = Vec::new();
    for (plus, minus) in KINDS.into_iter().tuples() {
        let rarer = if count(plus) < count(minus) { plus } else { minus };
        missing.extend(itertools::repeat_n(rarer, count(plus).abs_diff(count(minus))));
    }
    Ok(format!("{}\n{}", missing.len(), missing.join(" ")))
}

/// The statement sets no size.
pub fn workloads() -> Vec<Workload> {
    vec![Workload::new("thousand", never_cancelling(1000))]
}

pub fn benchmarks() -> Vec<Workload> {
    let million = Workload::new("million", never_cancelling(1_000_000));
    vec![million.tenfold_of(never_cancelling(100_000))]
}

/// With such balls the stacks grow the most.
fn never_cancelling(count: usize) -> String {
    line(sample(vec(select(&["R+", "G-", "B+"][..]), count), 0))
}
