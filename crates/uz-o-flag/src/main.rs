//! # O. Flag
//!
//! Count the rows of `n` blue, white and green stripes in which neighbours differ, and every white
//! stripe lies between a blue and a green one, in either order.
//!
//! **Input:** one integer `n`, from 1 to 45.
//!
//! **Output:** the number of rows.
//!
//! ## Idea
//!
//! A row ends in blue or green. Before that comes the other of the two, either directly or with a
//! white stripe between. So a row extends one that is 1 or 2 stripes shorter, in exactly one way:
//! `rows(n) = rows(n - 1) + rows(n - 2)`, from `rows(0) = 0` and `rows(1) = 2`. The answer for 45
//! passes 2^31, so the limits need an unsigned 32-bit integer or more; 128 bits serve up to 184
//! stripes.
//!
//! Time: O(n). Memory: O(1).

use cp_io::{Int, input};

fn main() {
    // The count for 185 stripes no longer fits a `u128`.
    input! { stripes: Int<1, 184> }
    cp_io::answer(rows(stripes));
}

fn rows(stripes: u64) -> u128 {
    let (mut shorter, mut current) = (0, 2);
    for _ in 1..stripes {
        (shorter, current) = (current, shorter + current);
    }
    current
}
