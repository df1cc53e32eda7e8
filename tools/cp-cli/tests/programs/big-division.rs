//! Signed arithmetic with division, read with plain proconio.

use num_bigint::BigInt;
use proconio::input;

const VERBOSE: bool = false;

fn main() {
    input! { a: BigInt, b: BigInt }
    if VERBOSE {
        eprintln!("{:?}", a.trailing_zeros());
    }
    println!("{}\n{}\n{}\n{}\n{}", &a + &b, &a - &b, &a * &b, &a / &b, &a % &b);
}
