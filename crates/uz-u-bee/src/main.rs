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
//! After `k` minutes it is at `k (k + 1) / 2` modulo `n`. Minutes `j < k` meet on one flower when
//! `2n` divides `(k - j) (k + j + 1)`, where one factor is odd. If `n` is a power of two, the other
//! factor must hold all of `2n`, too much while `k < n`: the first `n` flowers all differ. If `n`
//! has an odd prime factor `p`, the position modulo `p` repeats every `p` minutes, and minutes 0
//! and `p - 1` agree, so some remainder never comes up.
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
