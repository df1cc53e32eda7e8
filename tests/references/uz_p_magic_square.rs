//! Finds the magic squares by trying all rows that sum to 15.

use crate::prelude::*;

pub fn inputs() -> impl Strategy<Value = String> {
    let nearly_magic =
        (select(magic_squares()), 0..9_usize, 1..=9_i64).prop_map(|(mut grid, i, n)| {
            grid[i] = n;
            grid
        });
    prop_oneof![vec(1..=9_i64, 9), nearly_magic].prop_map(|grid| grid.chunks(3).map(line).collect())
}

pub fn corners() -> Vec<String> {
    let flat = [1, 5, 9].map(|number| vec![number; 9]);
    magic_squares().iter().chain(&flat).map(|grid| grid.chunks(3).map(line).collect()).collect()
}

pub fn answer(input: &mut Input) -> Result<String> {
    let grid = [input.line(3, 1..=9)?, input.line(3, 1..=9)?, input.line(3, 1..=9)?].concat();
    let cost = |square: Vec<i64>| grid.iter().zip(square).map(|(a, b)| (a - b).abs()).sum::<i64>();
    Ok(magic_squares().into_iter().map(cost).min().context("no magic square")?.to_string())
}

fn magic_squares() -> Vec<Vec<i64>> {
    let rows = (1..=9).permutations(3).filter(|row| row.iter().sum::<i64>() == 15).collect_vec();
    let lines = [[0, 3, 6], [1, 4, 7], [2, 5, 8], [0, 4, 8], [2, 4, 6]];
    itertools::iproduct!(&rows, &rows)
        .map(|(a, b)| [a.clone(), b.clone(), (0..3).map(|i| 15 - a[i] - b[i]).collect()].concat())
        .filter(|square| square.iter().copied().sorted().eq(1..=9))
        .filter(|square| lines.iter().all(|l| l.iter().map(|&i| square[i]).sum::<i64>() == 15))
        .collect()
}

pub fn workloads() -> Vec<Workload> {
    vec![Workload::new("largest", "9 9 9\n".repeat(3))]
}
