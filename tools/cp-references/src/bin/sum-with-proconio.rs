//! A baseline for `cargo cp bench`: reads a list with plain proconio.

use proconio::input;

fn main() {
    input! { numbers: [u64] }
    println!("{}", numbers.iter().sum::<u64>());
}
