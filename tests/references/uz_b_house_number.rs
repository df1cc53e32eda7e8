//! Tries every house, and takes its last two digits from its text.

use crate::prelude::*;

pub fn inputs() -> impl Strategy<Value = String> {
    // The number of houses that fit changes at each hundred.
    let near_a_hundred = (2..=9, -2..=2).prop_map(|(hundreds, more)| line([100 * hundreds + more]));
    prop_oneof![numbers([100..=999]), near_a_hundred]
}

pub fn corners() -> Vec<String> {
    edges([100..=999], "102, 110, 196, 198, 199, 200, 298, 300, 900")
}

pub fn answer(input: &mut Input) -> Result<String> {
    let phone = input.int(100..=999)?;
    let ending = |house: &i64| house.to_string().chars().tail(2).collect::<String>().parse();
    Ok((1..=phone).filter(|house| ending(house) == Ok(phone - house)).join(" "))
}

pub fn workloads() -> Vec<Workload> {
    vec![Workload::new("largest", line([998]))]
}
