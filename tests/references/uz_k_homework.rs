//! Raises each base to the whole exponent, modulo 5.

use crate::prelude::*;

pub fn inputs() -> impl Strategy<Value = String> {
    let long = prop_oneof![9 => 1..=60_i64, 1 => number(1..=100_000)];
    prop_oneof![numbers([0..=E18]), long_number(long).prop_map(|n| line([n]))]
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
