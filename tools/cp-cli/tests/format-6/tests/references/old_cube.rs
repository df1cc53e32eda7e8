use crate::prelude::*;

pub fn inputs() -> impl Strategy<Value = String> {
    numbers([1..=1000])
}

pub fn answer(input: &mut Input) -> Result<String> {
    Ok(input.int(1..=1_000_000)?.pow(3).to_string())
}

pub fn workloads() -> Vec<Workload> {
    vec![Workload::new("large", line([1600]))]
}

pub fn benchmarks() -> Vec<Workload> {
    vec![Workload::new("only timed", line([999_999]))]
}
