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
//! 1. Count up from 0 to just below some `end`, and watch one decimal place. The place worth `p`
//!    shows each digit for `p` numbers in a row.
//! 2. It makes some full cycles of 0 to 9, worth `45 p` each. Then it shows the digits below that
//!    of `end` in full, and the digit of `end` in part. Below 234, the tens make 2 cycles, show 0,
//!    1 and 2 ten times each, and 3 four times: `900 + 30 + 12`.
//! 3. Adding up the places gives the total below `end`. It can outgrow 64 bits.
//! 4. The answer is the total below `r + 1`, less the total below `l`.
//!
//! Time: O(log r). Memory: O(1).

use cp_io::{Int, input, int};

fn main() {
    input! { first: Int, last: with int(first..=u64::MAX) }
    cp_io::answer(digit_sum(first.into(), last.into()));
}

fn digit_sum(first: u128, last: u128) -> u128 {
    digit_sum_below(last + 1) - digit_sum_below(first)
}

fn digit_sum_below(end: u128) -> u128 {
    let mut sum = 0;
    let mut place = 1;
    while place < end {
        let (cycles, digit) = (end / place / 10, end / place % 10);
        sum += cycles * 45 * place;
        sum += (0..digit).sum::<u128>() * place;
        sum += digit * (end % place);
        place *= 10;
    }
    sum
}
