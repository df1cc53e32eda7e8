//! # P. Magic square
//!
//! A magic square holds each of 1 to 9 once, and its three rows, three columns and two diagonals
//! all have the same sum. Changing a cell from `a` to `b` costs `|a - b|`. What is the least cost
//! of turning a given 3 by 3 grid into a magic square?
//!
//! **Input:** three lines of three integers, each from 1 to 9.
//!
//! **Output:** the least total cost.
//!
//! ## Idea
//!
//! Every line sums to 15, which forces a 5 in the centre. The two top corners then fix all other
//! cells. Keep the choices that use each of 1 to 9 once (there are eight), and take the cheapest.
//! Within the limits a cost is at most 72; 128 bits serve any 64-bit cells.
//!
//! Time and memory: O(1).

use cp_io::{Signed, input};
use itertools::iproduct;

fn main() {
    input! { grid: [Signed; 9] }
    cp_io::answer(least_cost(&grid));
}

fn least_cost(grid: &[i64]) -> u128 {
    magic_squares()
        .map(|square| grid.iter().zip(square).map(|(a, b)| u128::from(a.abs_diff(b))).sum())
        .fold(u128::MAX, u128::min)
}

fn magic_squares() -> impl Iterator<Item = [i64; 9]> {
    iproduct!(1..=9, 1..=9)
        .map(|(left, right)| {
            let top = 15 - left - right;
            let side = 5 - left + right;
            // Cells that face each other across the centre sum to 10.
            [left, top, right, side, 5, 10 - side, 10 - right, 10 - top, 10 - left]
        })
        .filter(|square| (1..=9).all(|number| square.contains(&number)))
}
