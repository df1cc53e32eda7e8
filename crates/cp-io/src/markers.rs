//! More types that tell `input!` what to read.

use crate::token::digits;
use crate::{Int, bad_input, is_text, read_many};
use proconio::source::{Readable, RuntimeReadable, Source};
use std::io::BufRead;
use std::marker::PhantomData;
use std::str::FromStr;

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
        let token = source.next_token();
        let value = token.filter(|text| is_text(text)).and_then(|text| text.parse().ok());
        #[cfg(not(cp_bundle))]
        if value.is_none() {
            crate::local::refuse_value_of::<T>(token);
        }
        value.unwrap_or_else(|| bad_input())
    }
}

/// A count and then that many values, as a `Vec`, which grows only as they arrive.
pub struct List<T>(PhantomData<T>);

impl<T: Readable> Readable for List<T> {
    type Output = Vec<T::Output>;

    fn read<R: BufRead, S: Source<R>>(source: &mut S) -> Self::Output {
        read_many(<Int>::read(source), || T::read(source))
    }
}
