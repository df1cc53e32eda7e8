//! A task with modules and its own crates. Each line of output crosses a trap for bundlers.

#[macro_use]
extern crate old;

mod a;
#[path = "elsewhere/renamed.rs"]
mod by_path;
#[cfg(test)]
mod absent_tests;

use tricks::shapes::*;
use tricks::{Describe as _, Greet};

struct Mine;

// The library never calls `greet`, and neither do we, but this must still compile.
impl Greet for Mine {
    fn greet(&self) -> String {
        String::new()
    }
}

/// Has the name of a private method in `tricks`, which must not take its place.
trait Secret {
    fn secret(&self) -> &'static str {
        "the task's"
    }
}

impl Secret for Square {}

#[allow(dead_code)]
fn never_called() -> u32 {
    tricks::only_for_dead_code()
}

fn main() {
    cp_io::input! { n: cp_io::Int }
    // A variable named like a crate, and one named like a module of the bundle.
    let tricks = n + 1;
    #[allow(non_snake_case)]
    let L0 = tricks * 2;
    println!("{L0} {} {}", a::b::twice(n), by_path::NAME);
    println!("{} {}", tricks::double!(n + 1), double!(n));
    println!("{:?} {}", tricks::hygiene::sum_with_i(10), tricks::precedence());
    println!("{} {} {}", Square(3).area(), Square(3).secret(), tricks::own_secret());
    println!("{} {}", 7_u8.describe(), tricks::features());
    println!("{:?} {:?}", include_str!("note.txt"), tricks::embedded());
    println!("{}", tricks::minifier());
    println!("{} {}", tricks::editions(), ::old::legacy());
    println!("{} {}", cfg!(feature = "latest"), tricks::_underscored());
    println!("{} {}", tricks::word_size() > 0, tricks::counter());
    let _ = (Mine, tricks::Noisy);
}
