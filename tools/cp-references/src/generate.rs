//! Strategies that aim where programs go wrong.

use itertools::Itertools;
use proptest::collection::vec;
use proptest::prelude::{Strategy, prop_oneof};
use std::fmt::Display;
use std::ops::RangeInclusive;

pub use crate::sample;

pub const E9: i64 = 10_i64.pow(9);
pub const E18: i64 = 10_i64.pow(18);

/// A number in `range`, most often small, at a limit, or next to a power of 2 or 10 or to a
/// triangular number.
pub fn number(range: RangeInclusive<i64>) -> impl Strategy<Value = i64> + Clone {
    let (low, high) = range.clone().into_inner();
    let top = high.max(low.saturating_neg()).max(1);
    let any_size = move |top: i64| (0..=top, 0..=top.ilog2()).prop_map(|(n, shift)| n >> shift);
    let landmark = prop_oneof![
        (0..=top.ilog2()).prop_map(|power| 2_i64.pow(power)),
        (0..=top.ilog10()).prop_map(|power| 10_i64.pow(power)),
        any_size(top.isqrt()).prop_map(|k| k * (k + 1) / 2),
        (0..=top.saturating_mul(2).isqrt()).prop_map(|k| k * (k + 1) / 2),
    ];
    let magnitude = prop_oneof![
        3 => (0..=12_i64).prop_map(move |n| low.max(0) + n),
        1 => (0..=2_i64).prop_map(move |n| top - n),
        4 => (landmark, -1..=1_i64).prop_map(|(n, nudge)| n + nudge),
        3 => any_size(top),
    ];
    (magnitude, proptest::bool::ANY, range.clone()).prop_map(move |(n, negate, fallback)| {
        Some(if negate && low < 0 { -n } else { n })
            .filter(|n| range.contains(n))
            .unwrap_or(fallback)
    })
}

/// A list that is usually short, and sometimes as long as `lengths` allows.
pub fn list<S: Strategy + Clone>(
    item: S,
    lengths: RangeInclusive<usize>,
) -> impl Strategy<Value = Vec<S::Value>> {
    let (fewest, most) = lengths.clone().into_inner();
    prop_oneof![
        5 => vec(item.clone(), fewest..=most.min(fewest + 5)),
        2 => vec(item.clone(), lengths),
        1 => vec(item, most),
    ]
}

/// A number with as many digits as `length` says, and no leading zero.
pub fn long_number(length: impl Strategy<Value = i64>) -> impl Strategy<Value = String> {
    length.prop_flat_map(|length| {
        (1..=9_u8, vec(0..=9_u8, length as usize - 1))
            .prop_map(|(first, rest)| format!("{first}{}", rest.iter().join("")))
    })
}

/// An input that is one line of numbers, each from its own range.
pub fn numbers<const N: usize>(ranges: [RangeInclusive<i64>; N]) -> impl Strategy<Value = String> {
    ranges.map(number).prop_map(line)
}

/// Every line of numbers that are each at an end of their range, or for one or two numbers next to
/// an end; and then a line for each of `others`, which commas separate.
pub fn edges<const N: usize>(ranges: [RangeInclusive<i64>; N], others: &str) -> Vec<String> {
    let ends = ranges.map(|range| {
        let (low, high) = range.into_inner();
        if N <= 2 { vec![low, low + 1, high - 1, high] } else { vec![low, high] }
    });
    let others = others.split_terminator(',').map(|other| line([other.trim()]));
    ends.into_iter().multi_cartesian_product().map(line).chain(others).collect()
}

pub fn line(values: impl IntoIterator<Item = impl Display>) -> String {
    values.into_iter().join(" ") + "\n"
}

/// A count, and then each value on a line.
pub fn counted(values: Vec<impl Display>) -> String {
    format!("{}\n{}", values.len(), values.iter().map(|value| format!("{value}\n")).join(""))
}
