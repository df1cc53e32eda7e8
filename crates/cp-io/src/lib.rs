//! Input and output for contest solutions: [proconio]'s `input!` grammar on a forgiving reader.
//!
//! ```no_run
//! use cp_io::{Int, input, int};
//!
//! input! {
//!     days: Int<1, 366>,
//!     temperatures: with int(-90..=60).times(days),
//! }
//! cp_io::print(temperatures.iter().sum::<i32>());
//! ```
//!
//! | To read | Write | You get |
//! |---|---|---|
//! | an integer in fixed bounds | [`Int<1, 12>`](Int), [`Signed`] | `u64`, `i64` |
//! | an integer in bounds that the input sets | [`with int(1..=n)`](int) | the range's type |
//! | a number of any length | [`Digits`], [`with digits(f)`](digits) | `String`, `f`'s result |
//! | any `FromStr` type | [`Parsed<f64>`](Parsed) | that type |
//! | a token of your own | [`with token("a colour", parse)`](token) | `parse`'s result |
//! | a count, then that many values | [`List<Int>`](List) | `Vec` |
//! | `n` values | [`with int(0..=9).times(n)`](Token::times) | `Vec` |
//!
//! On bad input, all of these write one line to stderr and exit with code 2:
//!
//! ```text
//! line 2: expected an integer in 1..=12, found "13"
//! ```
//!
//! proconio's own forms work too, in proconio's way: a plain type such as `usize` panics on a bad
//! token, and `[T; n]` allocates for `n` at once.
//!
//! Input is UTF-8, or UTF-16 with a byte-order mark, and at most 64 MiB. Any line ending, any
//! Unicode space and Ctrl-Z separate tokens, and a Unicode minus reads as `-`.
//!
//! Read everything first, then call [`print()`] or [`print_lines`] once with the answer.

#![warn(missing_docs)]

mod args;
mod decode;
mod error;
mod markers;
mod output;
mod source;
mod token;

pub use args::flag;
pub use error::note;
pub use markers::{Digits, Int, List, Parsed, Signed};
pub use output::{print, print_lines};
pub use source::has_more;
pub use token::{Times, Token, digits, int, token};

#[doc(hidden)]
pub use {proconio::input as proconio_input, source::lock_stdin};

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
        let mut stdin = $crate::lock_stdin();
        $crate::proconio_input! { from &mut *stdin, $($declarations)* }
        ::std::mem::drop(stdin);
    };
}
