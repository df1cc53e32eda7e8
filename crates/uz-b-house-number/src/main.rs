//! # B. House number
//!
//! A phone number is a house number plus the number formed by that house's last two digits. Given
//! the phone number, find every possible house. A house may have just two digits: 50 fits the phone
//! number 100.
//!
//! **Input:** the phone number, an integer from 100 to 999.
//!
//! **Output:** the houses on one line, in increasing order, with spaces between. If there is none,
//! an empty line.
//!
//! ## Idea
//!
//! Two digits add at most 99, so only the hundred numbers up to the phone number can be the house.
//! Try each.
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
