//! Prints through proconio's proc macro, and returns early.

use proconio::{fastout, input};

#[fastout]
fn main() {
    input! { n: u64 }
    print!("late ");
    std::println!("early");
    if n > 0 {
        println!("{}", n + 1);
        return;
    }
    println!("never");
}
