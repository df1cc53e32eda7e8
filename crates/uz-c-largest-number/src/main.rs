//! # C. Largest number
//!
//! Put signs `+` and `-` between the digits of a number, to make a sum of the largest value.
//!
//! **Input:** one integer, from -10^15 to 10^15.
//!
//! **Output:** the largest value.
//!
//! **Our reading:** a gap may also be left with no sign, so `123` gives `123`. A negative number
//! keeps its minus, which applies to the first term only, so `-123` gives `22`.
//!
//! ## Idea
//!
//! 1. Digits that count positively are best left whole: `123` is more than `1 + 23` or `12 + 3`, as
//!    a cut only moves digits to lower places.
//! 2. A negative number must subtract its first term, so that term should be just one digit:
//!    `-1 + 23` is more than `-12 + 3`.
//! 3. So the answer is the number itself or, if it is negative, its later digits less its first.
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
