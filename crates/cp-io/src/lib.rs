//! Input and output for contest solutions. Five names are enough for most tasks:
//!
//! ```no_run
//! use cp_io::{Int, List, Signed, input, print};
//!
//! input! { limit: Int, numbers: List<Signed> }
//! print(numbers.iter().filter(|number| number.unsigned_abs() <= limit).count());
//! ```
//!
//! - [`input!`] declares variables and reads them, in [proconio]'s grammar.
//! - [`Int`] reads a `u64`, and [`Signed`] an `i64`.
//! - [`List`] reads a count, and then that many values.
//! - [`print()`] writes a line at once, so nothing is lost however the program ends.
//!
//! # Printing
//!
//! Use [`print()`] unless you print tens of thousands of lines, when a write for each gets slow.
//! Then collect them in a `Vec` for [`print_lines`], or reach for [`Output`], which is a buffer.
//! `std::process::exit` loses what is still in an `Output`: return from `main` instead.
//!
//! [`answer()`] and [`answer_lines`] print as `print` and `print_lines` do, and then warn if input
//! is left unread. They are for a program's last step, and the 26 solutions end with them.
//!
//! # Reading
//!
//! | To read | Write | You get |
//! |---|---|---|
//! | an integer in fixed bounds | [`Int<1, 12>`](Int), [`Signed`], [`Usize`] | `u64`, `i64`, `usize` |
//! | an integer in bounds that the input sets | [`with int(1..=n)`](int) | the range's type |
//! | a number of any length | [`Digits`], [`with digits(f)`](digits) | `String`, `f`'s result |
//! | any `FromStr` type | [`Parsed<f64>`](Parsed) | that type |
//! | a token of your own | [`with token("a colour", parse)`](token) | `parse`'s result |
//! | a count, then that many values | [`List<Int>`](List) | `Vec` |
//! | `n` values | [`with int(0..=9).times(n)`](Token::times) | `Vec` |
//! | a line of text | [`line()`] | `String` |
//!
//! On bad input, all of these write one line to stderr and exit with code 2:
//!
//! ```text
//! line 2: expected an integer in 1..=12, found "13"
//! ```
//!
//! proconio's own forms work too, in proconio's way: a plain type such as `usize`, or [`Usize1`] or
//! [`Isize1`], panics on a bad token, and `[T; n]` allocates for `n` at once.
//!
//! # Recipes
//!
//! Very many tests:
//!
//! ```no_run
//! use cp_io::{List, Output, Signed, Usize, input};
//!
//! let mut output = Output::new();
//! input! { tests: Usize }
//! for _ in 0..tests {
//!     input! { mut numbers: List<Signed> }
//!     numbers.sort();
//!     output.print_words(numbers);
//! }
//! ```
//!
//! A grid, and a cell whose row and column count from 1:
//!
//! ```no_run
//! use cp_io::{Chars, Usize, Usize1, input};
//!
//! input! { rows: Usize<1, 1000>, grid: [Chars; rows], row: Usize1, column: Usize1 }
//! cp_io::print(grid[row][column]);
//! ```
//!
//! Lines of text:
//!
//! ```no_run
//! cp_io::input! { count: cp_io::Usize }
//! for _ in 0..count {
//!     cp_io::print(cp_io::line().to_uppercase());
//! }
//! ```
//!
//! A dialogue, which needs no flush:
//!
//! ```no_run
//! let (mut low, mut high) = (1, 1000);
//! while low < high {
//!     let middle = (low + high) / 2;
//!     cp_io::print(format!("? {middle}"));
//!     cp_io::input! { reply: String }
//!     if reply == ">" { low = middle + 1 } else { high = middle }
//! }
//! cp_io::print(format!("! {low}"));
//! ```
//!
//! Deep recursion, on a thread with a large stack:
//!
//! ```no_run
//! fn depth(n: u64) -> u64 {
//!     if n == 0 { 0 } else { 1 + depth(n - 1) }
//! }
//!
//! let solve = || {
//!     cp_io::input! { n: cp_io::Int }
//!     cp_io::print(depth(n));
//! };
//! std::thread::Builder::new().stack_size(256 << 20).spawn(solve).unwrap().join().unwrap();
//! ```
//!
//! # What it reads
//!
//! Input is UTF-8, or UTF-16 with a byte-order mark, and at most 64 MiB. Any line ending, any
//! Unicode space and Ctrl-Z separate tokens. A token that is a number may have a Unicode minus or
//! an en dash, which reads as `-`, even into a `String`. Other text is left as it is.
//!
//! Of UTF-8 input it takes no more than the current line, up to its line feed, so `std::io::stdin`
//! and `proconio::input!` can read on from the next. The other order cannot work: proconio keeps
//! what it has read ahead in a buffer of its own.

#![warn(missing_docs)]

mod answer;
mod args;
mod decode;
mod error;
mod markers;
mod output;
mod reader;
mod stdin;
mod token;

pub use answer::{answer, answer_lines};
pub use args::flag;
pub use error::note;
pub use markers::{Digits, Int, List, Parsed, Signed, Usize};
pub use output::{Output, print, print_lines};
pub use proconio::marker::{Bytes, Chars, Isize1, Usize1};
pub use stdin::{has_more, line};
pub use token::{Times, Token, digits, int, token};

#[doc(hidden)]
pub use {proconio::input as proconio_input, stdin::Tokens};

/// Declares variables and fills them from standard input, in [proconio]'s grammar.
///
/// ```no_run
/// use cp_io::{Int, List, Signed, input};
///
/// // Inside a tuple, a marker that has a comma needs an alias.
/// type Month = Int<1, 12>;
///
/// input! { year: Int<1900, 2100>, mut balances: List<Signed>, payday: (Month, Int) }
/// ```
#[macro_export]
macro_rules! input {
    ($($declarations:tt)*) => {
        $crate::proconio_input! { from $crate::Tokens::default(), $($declarations)* }
    };
}
