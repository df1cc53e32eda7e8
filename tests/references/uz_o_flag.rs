//! Checks every short row, and counts long ones by where their white stripes go.

use crate::prelude::*;

pub fn inputs() -> impl Strategy<Value = String> {
    // Only the last answer is too large for 32 bits.
    prop_oneof![2 => numbers([1..=45]), 1 => Just(line([45]))]
}

pub fn corners() -> Vec<String> {
    edges([1..=45], "3, 4, 5")
}

pub fn answer(input: &mut Input) -> Result<String> {
    let stripes = input.int(1..=45)?;
    if stripes <= 8 {
        let rows = itertools::repeat_n("BWG".chars(), stripes as usize).multi_cartesian_product();
        return Ok(rows.filter(|row| is_allowed(row)).count().to_string());
    }
    // Blue and green alternate, starting with either, and each gap takes a white stripe or none.
    let choose = |n: i64, k: i64| (1..=k).fold(BigInt::from(1), |ways, i| ways * (n - k + i) / i);
    let rows = (0..=(stripes - 1) / 2).map(|whites| choose(stripes - whites - 1, whites) * 2);
    Ok(rows.sum::<BigInt>().to_string())
}

fn is_allowed(row: &[char]) -> bool {
    let padded = [&[' '], row, &[' ']].concat();
    padded.iter().tuple_windows().all(|(&before, &stripe, &after)| {
        stripe != after && (stripe != 'W' || matches!((before, after), ('B', 'G') | ('G', 'B')))
    })
}

pub fn workloads() -> Vec<Workload> {
    vec![Workload::new("largest", line([45]))]
}
