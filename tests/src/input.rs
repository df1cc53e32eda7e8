//! A strict reader for references. It has nothing in common with `cp-io`.

use anyhow::{Context, Result, ensure};
use std::ops::RangeInclusive;
use std::str::SplitAsciiWhitespace;

pub struct Input<'a> {
    words: SplitAsciiWhitespace<'a>,
}

impl<'a> Input<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { words: text.split_ascii_whitespace() }
    }

    pub fn word(&mut self) -> Result<&'a str> {
        self.words.next().context("the input ends early")
    }

    pub fn rest(&mut self) -> Vec<&'a str> {
        self.words.by_ref().collect()
    }

    /// An integer in `range`, written the usual way.
    pub fn int(&mut self, range: RangeInclusive<i64>) -> Result<i64> {
        let word = self.word()?;
        let value = word.parse().ok().filter(|n: &i64| range.contains(n) && n.to_string() == word);
        value.with_context(|| format!("{word:?} is not an integer in {range:?}"))
    }

    pub fn ints(&mut self, count: i64, range: RangeInclusive<i64>) -> Result<Vec<i64>> {
        (0..count).map(|_| self.int(range.clone())).collect()
    }

    /// A non-negative integer of any length, without leading zeros.
    pub fn digits(&mut self) -> Result<&'a str> {
        let word = self.word()?;
        let is_plain = word == "0" || !word.starts_with('0');
        ensure!(is_plain && word.bytes().all(|b| b.is_ascii_digit()), "{word:?} is not a number");
        Ok(word)
    }
}
