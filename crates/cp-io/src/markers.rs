//! Types that name, in `input!`, what to read.

use crate::token::{Token, digits, gather, int};
use proconio::source::{Readable, RuntimeReadable, Source};
use std::any::type_name;
use std::io::BufRead;
use std::marker::PhantomData;
use std::str::FromStr;

/// A `u64` in `MIN..=MAX`. `Int<1>` is any positive one, and `Int` any at all.
pub enum Int<const MIN: u64 = 0, const MAX: u64 = { u64::MAX }> {}

impl<const MIN: u64, const MAX: u64> Readable for Int<MIN, MAX> {
    type Output = u64;

    fn read<R: BufRead, S: Source<R>>(source: &mut S) -> u64 {
        int(MIN..=MAX).read(source)
    }
}

/// An `i64` in `MIN..=MAX`. `Signed` alone is any.
pub enum Signed<const MIN: i64 = { i64::MIN }, const MAX: i64 = { i64::MAX }> {}

impl<const MIN: i64, const MAX: i64> Readable for Signed<MIN, MAX> {
    type Output = i64;

    fn read<R: BufRead, S: Source<R>>(source: &mut S) -> i64 {
        int(MIN..=MAX).read(source)
    }
}

/// A `usize` in `MIN..=MAX`, for a length or an index. `Usize` alone is any.
pub enum Usize<const MIN: usize = 0, const MAX: usize = { usize::MAX }> {}

impl<const MIN: usize, const MAX: usize> Readable for Usize<MIN, MAX> {
    type Output = usize;

    fn read<R: BufRead, S: Source<R>>(source: &mut S) -> usize {
        int(MIN..=MAX).read(source)
    }
}

/// A non-negative integer of any length, as a `String` of its digits.
pub enum Digits {}

impl Readable for Digits {
    type Output = String;

    fn read<R: BufRead, S: Source<R>>(source: &mut S) -> String {
        digits(str::to_owned).read(source)
    }
}

/// Any type that `str::parse` reads, such as `Parsed<f64>` or `Parsed<BigUint>`.
pub struct Parsed<T>(PhantomData<T>);

impl<T: FromStr> Readable for Parsed<T> {
    type Output = T;

    fn read<R: BufRead, S: Source<R>>(source: &mut S) -> T {
        let name = || type_name::<T>().rsplit("::").next().unwrap_or_default();
        let describe = || format!("a value of type {}", name());
        Token { describe, parse: |text: &str| text.parse().ok(), is_integer: false }.read(source)
    }
}

/// A count and then that many values, as a `Vec`, which grows only as they arrive.
pub struct List<T>(PhantomData<T>);

impl<T: Readable> Readable for List<T> {
    type Output = Vec<T::Output>;

    fn read<R: BufRead, S: Source<R>>(source: &mut S) -> Self::Output {
        gather(<Int>::read(source), || T::read(source))
    }
}
