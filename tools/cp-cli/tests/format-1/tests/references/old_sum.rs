use crate::prelude::*;
use cp_judge::bench::MemoryTarget;

pub fn inputs() -> impl Strategy<Value = String> {
    list(number(-E9..=E9), 1..=50).prop_map(|all| format!("{}\n{}", all.len(), line(all)))
}

pub fn answer(input: &mut crate::Input) -> Result<String> {
    let count = input.line(1, 1..=50)?[0];
    Ok(input.line(count, -E9..=E9)?.into_iter().sum::<BigInt>().to_string())
}

pub fn workloads() -> Vec<Workload> {
    let memory_target = Some(MemoryTarget::ShareOfLimit(0.5));
    vec![Workload { memory_target, ..Workload::new("two", "2\n1 2\n".into()) }]
}
