//! Raises each base to the whole exponent, modulo 5.

use crate::prelude::*;

pub fn inputs() -> impl Strategy<Value = String> {
    let long = prop_oneof![9 => 1..=60_i64, 1 => number(1..=100_000)];
    prop_oneof![numbers([0..=E18]), long_number(long).prop_map(|n| line([n]))]
}

pub fn corners() -> Vec<String> {
    let past_64_bits = "18446744073709551616, 18446744073709551618";
    let mut all = edges([0..=E18], &format!("2, 3, 8, 10, 12, 14, 20, 100, 102, {past_64_bits}"));
    all.extend([largest(), "9".repeat(100_000)].map(|n| line([n])));
    all
}

pub fn answer(input: &mut Input) -> Result<String> {
    let digits = input.digits()?;
    ensure!(digits.len() <= 100_000 || digits == largest(), "n is above 10^100000");
    let (exponent, five) = (digits.parse::<BigUint>()?, BigUint::from(5_u8));
    let sum: BigUint = (1..=4_u8).map(|base| BigUint::from(base).modpow(&exponent, &five)).sum();
    Ok((sum % five).to_string())
}

fn largest() -> String {
    format!("1{}", "0".repeat(100_000))
}

pub fn workloads() -> Vec<Workload> {
    vec![Workload::new("largest", line([largest()]))]
}
