//! Uses a proc macro, so it bundles only for a judge that has proconio.

use proconio::{fastout, input};

#[fastout]
fn main() {
    input! { n: u64 }
    println!("{}", n + 1);
}
