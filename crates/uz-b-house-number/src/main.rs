//! # B. House number
//!
//! Take a house number, such as 151, and add the number that its last two digits make. The sum,
//! 151 + 51 = 202, is the house's phone number. Given a phone number, find every house that has it.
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
