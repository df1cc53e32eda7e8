//! # C. Largest number
//!
//! Put `+` or `-` between any of a number's digits, or none, to make the largest value.
//!
//! A cut never helps digits that count positively: `xy` is `x * 10^k + y`, at least `x + y`. So a
//! non-negative number stays whole. A negative number's sign sticks to its first piece, so make
//! that piece one digit, and add the rest whole: `-123` becomes `-1 + 23`.
//!
//! Time and memory: O(1).

use cp_io::{Signed, input};

fn main() {
    input! { number: Signed }
    cp_io::print(largest_value(number.into()));
}

fn largest_value(number: i128) -> i128 {
    if number >= 0 {
        return number;
    }
    let magnitude = -number;
    let first_place = 10_i128.pow(magnitude.ilog10());
    magnitude % first_place - magnitude / first_place
}
