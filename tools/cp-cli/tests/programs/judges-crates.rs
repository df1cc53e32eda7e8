//! Uses crates that only AtCoder has, one of them a proc macro.

use num::{BigInt, Integer};

#[memoise::memoise(n <= 40)]
fn fibonacci(n: usize) -> u64 {
    if n < 2 { 1 } else { fibonacci(n - 1) + fibonacci(n - 2) }
}

fn main() {
    cp_io::input! { a: BigInt, b: BigInt }
    println!("{} {} {}", a.gcd(&b), fibonacci(40), rand::random_range(0..9) < 9);
}
