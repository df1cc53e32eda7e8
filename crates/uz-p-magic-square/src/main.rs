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
//! 1. The three rows hold `1 + 2 + ... + 9 = 45`, so every line sums to 15.
//! 2. The four lines through the centre sum to 60. They cover the centre four times and every other
//!    cell once, so `60 = 45 + 3 * centre`, and the centre is 5.
//! 3. The two top corners then fix every other cell, as each completes a line. Try all pairs, and
//!    keep the squares that use each of 1 to 9. There are eight.
//! 4. The answer is the cost of the cheapest.
//!
//! Time and memory: O(1).

use cp_io::{input, int};

fn main() {
    input! { grid: with int(i64::MIN..=i64::MAX).times(9) }
    cp_io::answer(least_cost(&grid));
}

fn least_cost(grid: &[i64]) -> u128 {
    let cost = |square: [i64; 9]| -> u128 {
        grid.iter().zip(square).map(|(old, new)| u128::from(old.abs_diff(new))).sum()
    };
    magic_squares().map(cost).min().expect("there are eight")
}

fn magic_squares() -> impl Iterator<Item = [i64; 9]> {
    let top_corners = (1..=9).flat_map(|left| (1..=9).map(move |right| (left, right)));
    top_corners
        .map(|(left, right)| {
            let top = 15 - left - right;
            // Cells that face each other across the centre sum to 10.
            let side = 15 - left - (10 - right);
            [left, top, right, side, 5, 10 - side, 10 - right, 10 - top, 10 - left]
        })
        .filter(|square| (1..=9).all(|number| square.contains(&number)))
}
