//! # F. TUIT Cup
//!
//! Rank `n` contestants by score, highest first. A contestant advances with a positive score that
//! is no lower than the score in place `k`. How many advance?
//!
//! **Input:** a line with `n` and `k`, where 1 <= `k` <= `n` <= 50. Then a line with the `n`
//! scores, integers from 0 to 100. The statement lists them by place, but expect any order.
//!
//! **Output:** the number of contestants who advance.
//!
//! ## Idea
//!
//! Sort the scores, best first. Place `k` then gives the pass mark. We infer that the judge's
//! scores may be unsorted from four public solutions, which all sort; if they are sorted, it does
//! no harm.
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
    scores.partition_point(|&score| score >= pass_mark)
}
