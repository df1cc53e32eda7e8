//! # Ball cancelling
//!
//! Balls are red, green or blue, and marked `+` or `-`. Two of one colour and opposite signs
//! cancel, wherever they are in the list. Which balls must be added for all to cancel? This is an
//! exam task, whose rule is to solve it with stacks or queues, and not with arrays.
//!
//! **Input:** one line of balls with spaces between, each `R`, `G` or `B` and then `+` or `-`, as
//! in `R+ G- G+`. The statement puts no limit on their number.
//!
//! **Output:** a line with the count of missing balls. Then a line with those balls, written the
//! same way: the red, then the green, then the blue.
//!
//! **Our reading:** the original sample lists `B+` as both left over and missing, so we correct it
//! to `B-`. If no ball is missing, the answer is `0` and an empty line.
//!
//! ## Idea
//!
//! 1. Colours do not affect each other, so keep a stack for each.
//! 2. A new ball cancels the top of its stack if their signs differ, and goes on top otherwise. So
//!    a stack never mixes signs.
//! 3. At the end, the stacks hold just the balls that have no partner. The answer is their
//!    opposites.
//!
//! `--leftovers` prints the balls left over instead.
//!
//! Time and memory: O(n).

use cp_io::{input, token};
use itertools::Itertools;
use std::fmt;

#[derive(Clone, Copy, PartialEq)]
enum Colour {
    Red,
    Green,
    Blue,
}

#[derive(Clone, Copy, PartialEq)]
struct Ball {
    colour: Colour,
    positive: bool,
}

/// The balls that have no partner so far.
#[derive(Default)]
struct Stacks {
    red: Vec<Ball>,
    green: Vec<Ball>,
    blue: Vec<Ball>,
}

fn main() {
    let show_leftovers = cp_io::flag("--leftovers");
    let mut stacks = Stacks::default();
    while cp_io::has_more() {
        input! { balls: with token("a ball such as R+, G- or B+", parse_balls) }
        for ball in balls {
            stacks.add(ball);
        }
    }
    let unpaired = stacks.red.iter().chain(&stacks.green).chain(&stacks.blue);
    cp_io::print(unpaired.clone().count());
    let shown = unpaired.map(|&ball| if show_leftovers { ball } else { ball.opposite() });
    cp_io::answer(shown.format(" "));
}

impl Stacks {
    fn add(&mut self, ball: Ball) {
        let stack = match ball.colour {
            Colour::Red => &mut self.red,
            Colour::Green => &mut self.green,
            Colour::Blue => &mut self.blue,
        };
        if stack.last() == Some(&ball.opposite()) {
            stack.pop();
        } else {
            stack.push(ball);
        }
    }
}

/// One token holds several balls when only commas part them.
fn parse_balls(text: &str) -> Option<Vec<Ball>> {
    text.split(',').filter(|piece| !piece.is_empty()).map(Ball::parse).collect()
}

impl Ball {
    fn parse(text: &str) -> Option<Self> {
        // Word processors turn `-` into a minus sign or an en dash.
        let colour = match text.strip_suffix(['+', '-', '\u{2212}', '\u{2013}'])? {
            "R" | "r" => Colour::Red,
            "G" | "g" => Colour::Green,
            "B" | "b" => Colour::Blue,
            _ => return None,
        };
        Some(Self { colour, positive: text.ends_with('+') })
    }

    fn opposite(self) -> Self {
        Self { positive: !self.positive, ..self }
    }
}

impl fmt::Display for Ball {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(["R", "G", "B"][self.colour as usize])?;
        f.write_str(if self.positive { "+" } else { "-" })
    }
}
