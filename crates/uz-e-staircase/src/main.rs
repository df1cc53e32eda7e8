//! # E. Staircase
//!
//! Each layer of a staircase has fewer cubes than the one below. How many layers can `n` cubes
//! make?
//!
//! The cheapest staircase of `k` layers takes `1 + 2 + ... + k = k (k + 1) / 2` cubes. That grows
//! with `k`, so binary search finds the largest `k` that fits. A floating-point square root is not
//! exact enough: it is off by one at 999999998765257140.
//!
//! Time: O(log n). Memory: O(1).

use cp_io::{Int, input};

fn main() {
    input! { cubes: Int }
    cp_io::print(most_layers(cubes.into()));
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
