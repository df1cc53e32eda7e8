//! # U. Bee
//!
//! A bee sits on one of `n` flowers in a circle. In minute `k`, for `k` = 1, 2, 3 and so on for
//! ever, it lands `k` flowers further clockwise. Does it ever visit them all?
//!
//! **Input:** one integer `n`, from 1 to 1000.
//!
//! **Output:** `yes` or `no`, in lower case.
//!
//! ## Idea
//!
//! After `k` minutes the bee has flown `1 + 2 + ... + k = k (k + 1) / 2` flowers. On 4 flowers it
//! visits 0, 1, 3 and 2. On 3 it goes 0, 1, 0, 0, 1, 0, and never visits 2.
//!
//! Suppose that `n` has an odd factor `p` above 1, and watch the bee's place modulo `p`.
//!
//! 1. Any `p` flights in a row add up to a multiple of `p`, so the places repeat every `p` minutes.
//! 2. Flight number `p` is itself `p` long, so it lands on the same place again.
//! 3. That leaves at most `p - 1` different places, and some flower is missed.
//!
//! Otherwise `n` is a power of two. Take any two minutes `j < k` below `n`.
//!
//! 1. Between them the bee flies `(k - j) (k + j + 1) / 2` flowers. To be back on the same flower,
//!    it needs `2n` to divide `(k - j) (k + j + 1)`.
//! 2. One of those two factors is odd, so `2n` would have to divide the other. But both are less
//!    than `2n`.
//! 3. So the first `n` places all differ, and no flower is missed.
//!
//! The answer is `yes` exactly when `n` is a power of two.
//!
//! Time and memory: O(1).

use cp_io::{Int, input};

fn main() {
    input! { flowers: Int<1> }
    cp_io::answer(if visits_all(flowers) { "yes" } else { "no" });
}

fn visits_all(flowers: u64) -> bool {
    flowers.is_power_of_two()
}
