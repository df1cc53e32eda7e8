//! Cuts a small sheet in the best of all ways, and a large one into strips first.

use crate::prelude::*;

pub fn inputs() -> impl Strategy<Value = String> {
    numbers([1..=E9, 1..=E9])
}

pub fn corners() -> Vec<String> {
    edges([1..=E9, 1..=E9], "65536 65536, 46341 46341")
}

pub fn answer(input: &mut Input) -> Result<String> {
    let (n, m) = (input.int(1..=E9)?, input.int(1..=E9)?);
    if n.max(m) > 20 {
        return Ok((BigInt::from(n - 1) + BigInt::from(n) * (m - 1)).to_string());
    }
    let mut cuts = [[0; 21]; 21];
    for (height, width) in (1..=20).cartesian_product(1..=20) {
        let across = (1..height).map(|top| 1 + cuts[top][width] + cuts[height - top][width]);
        let along = (1..width).map(|left| 1 + cuts[height][left] + cuts[height][width - left]);
        cuts[height][width] = across.chain(along).min().unwrap_or(0);
    }
    Ok(cuts[n as usize][m as usize].to_string())
}

pub fn workloads() -> Vec<Workload> {
    vec![Workload::new("largest", line([E9, E9]))]
}
