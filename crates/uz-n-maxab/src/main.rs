//! # N. MAXAB
//!
//! Write `n` as a product `a * b` of two positive integers, so that the larger factor has as few
//! decimal digits as possible. How many digits does that factor have?
//!
//! **Input:** one integer `n`, from 1 to 10^12.
//!
//! **Output:** that number of digits.
//!
//! ## Idea
//!
//! 1. Let `a` be the smaller factor, so that it is at most √n. The larger `a` is, the smaller `b`
//!    is.
//! 2. So walk down from √n to the first `a` that divides `n`. For 200 that goes from 14 to 10.
//! 3. The answer is the number of digits of `n / a`: here 20, which has 2.
//!
//! Time: O(√n), a million steps for a large prime. Memory: O(1).

use cp_io::{Int, input};

fn main() {
    input! { product: Int<1> }
    cp_io::answer(fewest_digits(product));
}

fn fewest_digits(product: u64) -> usize {
    let mut smaller = (product as f64).sqrt() as u64;
    while product % smaller != 0 {
        smaller -= 1;
    }
    (product / smaller).to_string().len()
}
