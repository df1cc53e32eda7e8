//! # E. Staircase
//!
//! Each layer of a staircase has at least one cube, and fewer than the layer below. What is the
//! greatest number of layers that `n` cubes can make?
//!
//! **Input:** one integer `n`, from 1 to 10^18.
//!
//! **Output:** the number of layers.
//!
//! **Our reading:** print the number of layers, which fits both samples. The original statement
//! seems to ask for the number of staircases, but that does not fit its second sample.
//!
//! ## Idea
//!
//! 1. The cheapest staircase of `k` layers takes `1 + 2 + ... + k = k (k + 1) / 2` cubes. Spare
//!    cubes can join the bottom layer.
//! 2. That cost grows with `k`, so binary search finds the largest `k` that `n` cubes pay for. It
//!    is the answer: 9 cubes make 3 layers, as 4 would take 10.
//!
//! A floating-point square root is not exact enough: it is off by one at 999999998765257140.
//!
//! Time: O(log n). Memory: O(1).

use cp_io::{Int, input};

fn main() {
    input! { cubes: Int }
    cp_io::answer(most_layers(cubes.into()));
}

fn most_layers(cubes: u128) -> u128 {
    let (mut fits, mut too_tall) = (0, cubes + 1);
    while too_tall - fits > 1 {
        let layers = (fits + too_tall) / 2;
        if layers * (layers + 1) / 2 <= cubes {
            fits = layers;
        } else {
            too_tall = layers;
        }
    }
    fits
}
