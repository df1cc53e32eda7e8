//! Tries every choice of trees for few leaves, and takes the largest tree first for many.

use crate::prelude::*;

const SMALL: usize = 2000;

pub fn inputs() -> impl Strategy<Value = String> {
    list(number(1..=E9), 1..=200).prop_map(counted)
}

pub fn corners() -> Vec<String> {
    let around_powers = (1..30).flat_map(|power| [(1 << power) - 1, 1 << power, (1 << power) + 1]);
    [vec![1], vec![E9 - 1, E9], around_powers.collect(), vec![E9; 200]].map(counted).to_vec()
}

pub fn answer(input: &mut Input) -> Result<String> {
    let sizes =
        |most: usize| itertools::iterate(1, |size| 2 * size).take_while(move |&s| s <= most);
    let mut fewest = vec![0];
    for leaves in 1..=SMALL {
        fewest.extend(sizes(leaves).map(|size| 1 + fewest[leaves - size]).min());
    }
    let trees = |leaves: i64| {
        let (mut leaves, mut taken) = (leaves as usize, 0);
        while leaves > SMALL {
            leaves -= sizes(leaves).last().unwrap_or(1);
            taken += 1;
        }
        taken + fewest[leaves]
    };
    Ok(input.counted(1..=200, 1..=E9)?.into_iter().map(trees).join("\n"))
}

pub fn workloads() -> Vec<Workload> {
    vec![Workload::new("largest", counted(sample(vec(1..=E9, 200), 0)))]
}
