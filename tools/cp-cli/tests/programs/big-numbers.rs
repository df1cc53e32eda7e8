//! Prints a sum, a product, a modular power, a factorial and a Fibonacci number.

use cp_io::{Int, Parsed, input};
use num_bigint::BigUint;

fn main() {
    input! { a: Parsed<BigUint>, b: Parsed<BigUint>, modulus: Parsed<BigUint>, n: Int }
    let factorial: BigUint = (1..=n).product();
    let (mut fibonacci, mut next) = (BigUint::ZERO, BigUint::from(1_u32));
    for _ in 0..n {
        fibonacci += &next;
        std::mem::swap(&mut fibonacci, &mut next);
    }
    let power = a.modpow(&BigUint::from(n), &modulus);
    cp_io::print_lines([&a + &b, &a * &b, power, factorial, fibonacci]);
}
