//! # B. House number
//!
//! A phone number is a house number plus the number formed by that house's last two digits. Given
//! the phone number, find every possible house.
//!
//! **Input:** the phone number, an integer from 100 to 999.
//!
//! **Output:** the houses on one line, in increasing order, with spaces between.
//!
//! **Our reading:** a house may have just two digits, so 50 fits the phone number 100. If no house
//! fits, the answer is an empty line.
//!
//! ## Idea
//!
//! 1. Two digits add from 0 to 99, so the house is at most 99 below the phone number.
//! 2. Try those hundred numbers in order. The answer is the ones that fit.
//!
//! Time and memory: O(1).

use cp_io::{Int, input};
use itertools::Itertools;

fn main() {
    input! { phone: Int<1> }
    cp_io::answer(houses(phone).join(" "));
}

fn houses(phone: u64) -> impl Iterator<Item = u64> {
    (phone.saturating_sub(99)..=phone).filter(move |house| phone - house == house % 100)
}
