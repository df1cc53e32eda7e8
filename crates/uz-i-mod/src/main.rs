//! # I. Mod
//!
//! How many of the numbers from 1 to `a` leave the remainder `k` when divided by `c`?
//!
//! **Input:** one line with the integers `a`, `c` and `k`, each from 1 to 10^9.
//!
//! **Output:** the count, which may be 0.
//!
//! ## Idea
//!
//! None do when `k >= c`. Otherwise they start at `k` (at `c`, when `k` is 0) and come every `c`
//! numbers, so count the steps that do not pass `a`.
//!
//! Time and memory: O(1).

use cp_io::{Int, input};

fn main() {
    input! { limit: Int, divisor: Int<1>, remainder: Int }
    cp_io::answer(count_with_remainder(limit, divisor, remainder));
}

fn count_with_remainder(limit: u64, divisor: u64, remainder: u64) -> u64 {
    let first = if remainder == 0 { divisor } else { remainder };
    if remainder >= divisor || first > limit {
        return 0;
    }
    1 + (limit - first) / divisor
}
