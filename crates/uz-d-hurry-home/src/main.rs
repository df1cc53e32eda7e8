//! # D. Hurry home
//!
//! A step to any of the 8 neighbouring grid points takes half a second. How many seconds does the
//! quickest walk from `(x1, y1)` to `(x2, y2)` take?
//!
//! **Input:** one line with the integers `x1`, `y1`, `x2` and `y2`, each from -10^6 to 10^6.
//!
//! **Output:** the seconds.
//!
//! **Our reading:** print the seconds like `2` or `2.5`, never with `.0` or an exponent.
//!
//! ## Idea
//!
//! 1. A step changes each coordinate by at most 1, so the walk has at least as many steps as the
//!    larger of the two differences.
//! 2. That many are enough: go diagonally until one coordinate is right, and then straight.
//! 3. The answer is half of that. From `(0, 0)` to `(2, 5)` is 5 steps, or 2.5 seconds.
//!
//! Time and memory: O(1).

use cp_io::{Signed, input};

type Point = (i64, i64);

fn main() {
    input! { x1: Signed, y1: Signed, x2: Signed, y2: Signed }
    cp_io::answer(fewest_seconds((x1, y1), (x2, y2)));
}

fn fewest_seconds((x1, y1): Point, (x2, y2): Point) -> String {
    let steps = x1.abs_diff(x2).max(y1.abs_diff(y2));
    let half = if steps % 2 == 1 { ".5" } else { "" };
    format!("{}{half}", steps / 2)
}
