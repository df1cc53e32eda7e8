//! # C. Largest number
//!
//! Put `+`, `-` or nothing between each two neighbouring digits of a number, to make a sum of the
//! largest value. A negative number keeps its minus, which applies to the first term only.
//!
//! **Input:** one integer, from -10^15 to 10^15.
//!
//! **Output:** the largest value.
//!
//! ## Idea
//!
//! A cut never helps digits that count positively: `xy` is `x * 10^k + y`, at least `x + y`. So a
//! non-negative number stays whole. A negative number's sign sticks to its first piece, so make
//! that piece one digit, and add the rest whole: `-123` becomes `-1 + 23`. The statement's limits
//! need only 64 bits; 128 let the least 64-bit number be negated.
//!
//! Time and memory: O(1).

use cp_io::{Signed, input};

fn main() {
    input! { number: Signed }
    cp_io::answer(largest_value(number.into()));
}

fn largest_value(number: i128) -> i128 {
    if number >= 0 {
        return number;
    }
    let magnitude = -number;
    let first_place = 10_i128.pow(magnitude.ilog10());
    magnitude % first_place - magnitude / first_place
}
