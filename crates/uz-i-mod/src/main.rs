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
//! 1. A remainder is less than the divisor, so there are no such numbers if `k >= c`.
//! 2. Otherwise they are `k`, `k + c`, `k + 2c` and so on. There are none if the first is past `a`.
//! 3. The answer is 1 for the first, and 1 for each whole step of `c` from there to `a`.
//!
//! Time and memory: O(1).

use cp_io::{Int, input};

fn main() {
    input! { limit: Int, divisor: Int<1>, remainder: Int }
    cp_io::answer(count_with_remainder(limit, divisor, remainder));
}

fn count_with_remainder(limit: u64, divisor: u64, remainder: u64) -> u64 {
    // Counting starts at 1, so 0 itself is left out.
    let first = if remainder == 0 { divisor } else { remainder };
    if remainder >= divisor || first > limit {
        return 0;
    }
    1 + (limit - first) / divisor
}
