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
//! 1. A row cannot end in white, so it ends in blue or green. There are 2 rows of one stripe, and
//!    none of no stripes.
//! 2. In a longer row, the other of those two colours comes before the last stripe: either
//!    directly, or with a white stripe between.
//! 3. So each row extends one that is 1 or 2 stripes shorter, in exactly one way. The answer is
//!    `rows(n) = rows(n - 1) + rows(n - 2)`: 2, 2, 4, 6, 10 and so on, passing 2^31 at 45 stripes.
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
