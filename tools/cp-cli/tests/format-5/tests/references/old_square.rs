use crate::prelude::*;

pub fn inputs() -> impl Strategy<Value = String> {
    numbers([1..=E9])
}

pub fn corners() -> Vec<String> {
    vec![line([1])]
}

pub fn answer(input: &mut Input) -> Result<String> {
    Ok(input.int(1..=E9)?.pow(2).to_string())
}

pub fn workloads() -> Vec<Workload> {
    let too_large = Workload::new("tenfold", line([10 * E9])).tenfold_of(line([E9]));
    vec![Workload::new("largest", line([E9])), too_large]
}
