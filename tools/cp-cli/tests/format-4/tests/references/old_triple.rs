use crate::prelude::*;

pub fn inputs() -> impl Strategy<Value = String> {
    numbers([-E9..=E9])
}

pub fn answer(input: &mut Input) -> Result<String> {
    Ok((BigInt::from(input.int(-E9..=E9)?) * 3_u8).to_string())
}

pub fn workloads() -> Vec<Workload> {
    vec![Workload::new("largest", line([E9])).at_most(2.0, Baseline::empty())]
}
