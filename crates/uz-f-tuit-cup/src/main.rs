//! # F. TUIT Cup
//!
//! Rank `n` contestants by score, highest first. A contestant advances with a positive score that
//! is no lower than the score in place `k`. How many advance?
//!
//! **Input:** a line with `n` and `k`, where 1 <= `k` <= `n` <= 50. Then a line with the `n`
//! scores, integers from 0 to 100.
//!
//! **Output:** the number of contestants who advance.
//!
//! **Our reading:** the scores may come in any order, although the original statement says that
//! they are sorted.
//!
//! ## Idea
//!
//! 1. Sort the scores, best first.
//! 2. The pass mark is the score in place `k`, but at least 1.
//! 3. The answer is the number of scores that reach it.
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
    cp_io::answer(advancing(scores, place as usize));
}

fn advancing(mut scores: Vec<i64>, place: usize) -> usize {
    scores.sort_unstable_by_key(|&score| Reverse(score));
    let pass_mark = scores[place - 1].max(1);
    scores.iter().filter(|&&score| score >= pass_mark).count()
}
