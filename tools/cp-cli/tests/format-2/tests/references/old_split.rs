use crate::prelude::*;

pub fn inputs() -> impl Strategy<Value = String> {
    numbers([2..=E9])
}

pub fn corners() -> Vec<String> {
    edges([2..=E9], "10")
}

pub fn answer(input: &mut Input) -> Result<String> {
    Ok(format!("1 {}", input.int(2..=E9)? - 1))
}

pub fn workloads() -> Vec<cp_judge::bench::Workload> {
    Vec::new()
}
