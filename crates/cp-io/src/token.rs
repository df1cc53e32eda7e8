//! Readers that are built at run time. In `input!` they follow the word `with`.

use crate::{bad_input, is_text, read_many};
use proconio::source::{RuntimeReadable, Source};
use std::fmt::Display;
use std::io::BufRead;
use std::ops::RangeInclusive;
use std::str::FromStr;

/// Reads one token. Made by [`token`], [`int`] or [`digits`].
pub struct Token<Parse> {
    #[cfg(not(cp_bundle))]
    expected: &'static str,
    parse: Parse,
}

/// Reads several tokens. Made by [`Token::times`].
pub struct Times<Parse> {
    token: Token<Parse>,
    count: u64,
}

/// Reads a token with `parse`. If `parse` returns `None`, the program stops with an error such as
/// `expected L or R, found "x"`.
///
/// ```no_run
/// use cp_io::{input, token};
///
/// input! { side: with token("L or R", |text| ["L", "R"].iter().position(|&s| s == text)) }
/// ```
pub fn token<T, Parse: FnMut(&str) -> Option<T>>(
    expected: &'static str,
    parse: Parse,
) -> Token<Parse> {
    Token {
        #[cfg(not(cp_bundle))]
        expected,
        parse,
    }
}

/// Reads an integer in `range`.
///
/// ```no_run
/// use cp_io::{Int, input, int};
///
/// input! { players: Int<1>, winner: with int(1..=players) }
/// ```
pub fn int<T: FromStr + Display + Ord + Copy>(
    range: RangeInclusive<T>,
) -> Token<impl FnMut(&str) -> Option<T>> {
    #[cfg(not(cp_bundle))]
    let limits = range.clone();
    let parse = move |text: &str| text.parse().ok().filter(|number| range.contains(number));
    #[cfg(not(cp_bundle))]
    let parse =
        move |text: &str| parse(text).or_else(|| crate::local::refuse_integer(&limits, Some(text)));
    token("an integer", parse)
}

/// Reads a non-negative integer of any length, and passes its digits to `convert`.
/// A leading `+` is dropped, and leading zeros stay.
///
/// ```no_run
/// cp_io::input! { length: with cp_io::digits(str::len) }
/// ```
pub fn digits<T>(mut convert: impl FnMut(&str) -> T) -> Token<impl FnMut(&str) -> Option<T>> {
    token("a non-negative integer", move |text| {
        let digits = text.strip_prefix('+').unwrap_or(text);
        are_digits(digits).then(|| convert(digits))
    })
}

pub(crate) fn are_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

impl<T, Parse: FnMut(&str) -> Option<T>> Token<Parse> {
    /// Reads `count` such tokens into a `Vec`, which grows only as they arrive.
    pub fn times(self, count: u64) -> Times<Parse> {
        Times { token: self, count }
    }

    fn parse_or_exit(&mut self, token: Option<&str>) -> T {
        let value = token.filter(|text| is_text(text)).and_then(&mut self.parse);
        #[cfg(not(cp_bundle))]
        if value.is_none() {
            crate::local::refuse(self.expected, token);
        }
        value.unwrap_or_else(|| bad_input())
    }
}

impl<T, Parse: FnMut(&str) -> Option<T>> RuntimeReadable for Token<Parse> {
    type Output = T;

    fn read<R: BufRead, S: Source<R>>(mut self, source: &mut S) -> T {
        self.parse_or_exit(source.next_token())
    }
}

impl<T, Parse: FnMut(&str) -> Option<T>> RuntimeReadable for Times<Parse> {
    type Output = Vec<T>;

    fn read<R: BufRead, S: Source<R>>(mut self, source: &mut S) -> Vec<T> {
        read_many(self.count, || self.token.parse_or_exit(source.next_token()))
    }
}
