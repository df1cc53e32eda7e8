//! # old-sum
//!
//! Say what the task asks, why your idea works, and what it costs.

use cp_io::{List, Signed, input};

fn main() {
    // This reads a count and that many integers. `cargo doc -p cp-io --open` shows other forms.
    input! { numbers: List<Signed> }
    cp_io::print(solve(&numbers));
}

fn solve(numbers: &[i64]) -> i128 {
    numbers.iter().copied().map(i128::from).sum()
}
