//! # Q. Digit sum
//!
//! Add up the decimal digits of all the numbers from `l` to `r`, both included.
//!
//! **Input:** one line with the integers `l` and `r`, where 1 <= `l` <= `r` <= 10^18 and `r - l` <=
//! 10^17.
//!
//! **Output:** the sum.
//!
//! ## Idea
//!
//! That is the total for the numbers below `r + 1` less the total for those below `l`. Take one
//! decimal place at a time. As we count up from 0, the place worth `p` shows each digit for `p`
//! numbers in a row. Below a given end it makes some full cycles, worth `45 p` each, then shows
//! some digits in full, then one in part. These totals outgrow 64 bits, though the answer does not.
//!
//! Time: O(log r). Memory: O(1).

use cp_io::{Int, input, int};

fn main() {
    input! { first: Int, last: with int(first..=u64::MAX) }
    cp_io::answer(digit_sum_below(u128::from(last) + 1) - digit_sum_below(first.into()));
}

fn digit_sum_below(end: u128) -> u128 {
    let mut sum = 0;
    let mut place = 1;
    while place < end {
        let (cycles, digit, partial) = (end / place / 10, end / place % 10, end % place);
        sum += (cycles * 45 + (0..digit).sum::<u128>()) * place + digit * partial;
        place *= 10;
    }
    sum
}
