//! Tries every smaller factor.

use crate::prelude::*;

const LIMIT: i64 = 10_i64.pow(12);

pub fn inputs() -> impl Strategy<Value = String> {
    let product = (number(1..=1_000_000), number(1..=1_000_000)).prop_map(|(a, b)| line([a * b]));
    let awkward = select(vec![999_999_999_989_i64, 999_983 * 999_983, 999_983 * 1_000_003]);
    // A search that stops short of the root misses the square of a prime.
    let is_prime = |n: &i64| (2..=n.isqrt()).all(|factor| n % factor != 0);
    let square = number(2..=999_983).prop_map(move |n| (n..).find(is_prime).unwrap_or(n).pow(2));
    let awkward = prop_oneof![awkward, square].prop_map(|n| line([n]));
    prop_oneof![numbers([1..=LIMIT]), product, awkward]
}

pub fn corners() -> Vec<String> {
    let near_a_new_digit = "4, 9, 10, 11, 49, 81, 97, 100, 121, 9801, 10000, 994009";
    let large = "999966000289, 999985999949, 999998000001, 999999999989, 963761198400";
    edges([1..=LIMIT], &format!("{near_a_new_digit}, {large}"))
}

pub fn answer(input: &mut Input) -> Result<String> {
    let n = input.int(1..=LIMIT)?;
    let factors = (1..=n.isqrt()).filter(|a| n % a == 0);
    let lengths = factors.map(|a| a.to_string().len().max((n / a).to_string().len()));
    Ok(lengths.min().context("1 is always a factor")?.to_string())
}

pub fn workloads() -> Vec<Workload> {
    vec![Workload::new("prime", line([999_999_999_989_i64])).at_most(5.0, Baseline::empty())]
}
