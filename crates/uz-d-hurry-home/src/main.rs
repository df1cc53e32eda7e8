//! # D. Hurry home
//!
//! A step to any of the 8 neighbouring grid points takes half a second. How many seconds does the
//! quickest walk from `(x1, y1)` to `(x2, y2)` take?
//!
//! **Input:** one line with the integers `x1`, `y1`, `x2` and `y2`, each from -10^6 to 10^6.
//!
//! **Output:** the seconds, written like `2` or `2.5`: never with `.0` or an exponent.
//!
//! ## Idea
//!
//! A step changes each coordinate by at most 1, and a diagonal step changes both, so the walk has
//! as many steps as the larger of the two differences. Halving it as an integer keeps it exact.
//!
//! Time and memory: O(1).

use cp_io::{Signed, input};

type Point = (i64, i64);

fn main() {
    input! { tree: (Signed, Signed), home: (Signed, Signed) }
    let steps = fewest_steps(tree, home);
    cp_io::answer(format!("{}{}", steps / 2, if steps % 2 == 1 { ".5" } else { "" }));
}

fn fewest_steps((x1, y1): Point, (x2, y2): Point) -> u64 {
    x1.abs_diff(x2).max(y1.abs_diff(y2))
}
