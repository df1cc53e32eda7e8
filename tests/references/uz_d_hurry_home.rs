//! Walks home a step at a time.

use crate::prelude::*;

const LIMIT: i64 = 1_000_000;

pub fn inputs() -> impl Strategy<Value = String> {
    vec(number(-LIMIT..=LIMIT), 4).prop_map(line)
}

pub fn corners() -> Vec<String> {
    edges(
        [(); 4].map(|()| -LIMIT..=LIMIT),
        "0 0 0 0, 0 0 1 0, 0 0 0 1, 0 0 -1 -1, 1 2 4 3, 1 2 2 7, -1000000 0 999999 0",
    )
}

pub fn answer(input: &mut Input) -> Result<String> {
    let numbers = input.line(4, -LIMIT..=LIMIT)?;
    let (mut x, mut y, home) = (numbers[0], numbers[1], (numbers[2], numbers[3]));
    let mut seconds = 0.0;
    while (x, y) != home {
        x += (home.0 - x).signum();
        y += (home.1 - y).signum();
        seconds += 0.5;
    }
    Ok(seconds.to_string())
}

pub fn workloads() -> Vec<Workload> {
    vec![Workload::new("largest", line([-LIMIT, -LIMIT, LIMIT, LIMIT - 1]))]
}
