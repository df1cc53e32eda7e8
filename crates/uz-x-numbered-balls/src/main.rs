//! # X. Numbered balls
//!
//! Balls numbered 0 to `n - 1` lie in a row, in order. Reverse the row, then all but the first
//! ball, then all but the first two, and so on to the end. Where does ball `k` end up?
//!
//! **Input:** a line with the count of games, from 1 to 50. Then a line for each, with `n` from 1
//! to 10^5 and `k` from 0 to `n - 1`.
//!
//! **Output:** the ball's final place in each game, counting from 0, each on its own line.
//!
//! ## Idea
//!
//! 1. Each reversal settles one more place, with the ball from the far end of those that remain.
//! 2. It also turns the rest round, so the two ends take turns. Five balls end as `4 0 3 1 2`.
//! 3. The lower half so fills the odd places going up, and the upper half the even places coming
//!    down. The answer is `2k + 1` in the lower half, and `2 (n - 1 - k)` in the upper.
//!
//! Time and memory: O(1) a game.

use cp_io::{Int, input, int};

fn main() {
    input! { games: Int }
    let mut places = Vec::new();
    for _ in 0..games {
        input! { balls: Int<1>, ball: with int(0..=balls - 1) }
        places.push(final_place(balls, ball));
    }
    cp_io::answer_lines(places);
}

fn final_place(balls: u64, ball: u64) -> u64 {
    if ball < balls / 2 { 2 * ball + 1 } else { 2 * (balls - 1 - ball) }
}
