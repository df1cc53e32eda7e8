//! Signed arithmetic with division, read with plain proconio.

use num_bigint::BigInt;
use proconio::input;

fn main() {
    input! { a: BigInt, b: BigInt }
    println!("{}\n{}\n{}\n{}\n{}", &a + &b, &a - &b, &a * &b, &a / &b, &a % &b);
}
