//! # F. TUIT Cup
//!
//! A contestant advances with a positive score that is no lower than the score in place `k`. How
//! many advance?
//!
//! The judge's scores are not sorted, whatever the statement says, so sort them, best first. Place
//! `k` then gives the pass mark.
//!
//! Time: O(n log n). Memory: O(n).

use cp_io::{Int, input, int};
use std::cmp::Reverse;

fn main() {
    input! {
        contestants: Int<1>,
        place: with int(1..=contestants),
        scores: with int(i64::MIN..=i64::MAX).times(contestants),
    }
    cp_io::print(advancing(scores, place as usize));
}

fn advancing(mut scores: Vec<i64>, place: usize) -> usize {
    scores.sort_unstable_by_key(|&score| Reverse(score));
    let pass_mark = scores[place - 1].max(1);
    scores.partition_point(|&score| score >= pass_mark)
}
