//! A strict reader for references. It has nothing in common with `cp-io`.

use anyhow::{Context, Result, ensure};
use std::ops::RangeInclusive;
use std::str::SplitAsciiWhitespace;

pub struct Input<'a> {
    text: &'a str,
    words: SplitAsciiWhitespace<'a>,
    words_read: usize,
    /// How many words come before each line end that the reference has declared.
    line_ends: Vec<usize>,
    pub(crate) has_padding: bool,
}

impl<'a> Input<'a> {
    pub fn new(text: &'a str) -> Self {
        let words = text.split_ascii_whitespace();
        Self { text, words, words_read: 0, line_ends: Vec::new(), has_padding: false }
    }

    pub fn word(&mut self) -> Result<&'a str> {
        self.words_read += 1;
        self.words.next().context("the input ends early")
    }

    /// Declares that a line ends here. A reference for input on several lines declares every one,
    /// so that a shrunk input still suits a program that reads line by line.
    pub fn end_line(&mut self) {
        self.line_ends.push(self.words_read);
    }

    pub(crate) fn has_declared_layout(&self) -> bool {
        let ends = self.text.lines().scan(0, |words, line| {
            *words += line.split_ascii_whitespace().count();
            Some(*words)
        });
        self.line_ends.is_empty() || ends.eq(self.line_ends.iter().copied())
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

    /// A line of `count` integers.
    pub fn line(&mut self, count: i64, range: RangeInclusive<i64>) -> Result<Vec<i64>> {
        let values = (0..count).map(|_| self.int(range.clone())).collect();
        self.end_line();
        values
    }

    /// A count, and then that many integers, each on a line of its own.
    pub fn counted(
        &mut self,
        counts: RangeInclusive<i64>,
        range: RangeInclusive<i64>,
    ) -> Result<Vec<i64>> {
        (0..self.line(1, counts)?[0]).map(|_| Ok(self.line(1, range.clone())?[0])).collect()
    }

    /// A non-negative integer of any length, without leading zeros.
    pub fn digits(&mut self) -> Result<&'a str> {
        let word = self.padded_digits()?;
        ensure!(!is_padded(word), "{word:?} has leading zeros");
        Ok(word)
    }

    /// Like `digits`, for a task in which leading zeros are only our reading. An input that has
    /// them gets an answer, but is not valid, so `stress` never holds it against a program.
    pub fn padded_digits(&mut self) -> Result<&'a str> {
        let word = self.word()?;
        ensure!(word.bytes().all(|byte| byte.is_ascii_digit()), "{word:?} is not a number");
        self.has_padding |= is_padded(word);
        Ok(word)
    }
}

fn is_padded(digits: &str) -> bool {
    digits != "0" && digits.starts_with('0')
}
