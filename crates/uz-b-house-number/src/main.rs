//! # B. House number
//!
//! A phone number is a house number plus the number formed by that house's last two digits. Given
//! the phone number, list the possible houses in increasing order. There may be none.
//!
//! Two digits add at most 99, so only the hundred numbers up to the phone number can be the house.
//! Try each.
//!
//! Time and memory: O(1).

use cp_io::{Int, input};
use itertools::Itertools;

fn main() {
    input! { phone: Int<1> }
    cp_io::print(houses(phone).join(" "));
}

fn houses(phone: u64) -> impl Iterator<Item = u64> {
    (phone.saturating_sub(99)..=phone).filter(move |house| phone - house == house % 100)
}
