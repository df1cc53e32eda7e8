//! Adds a short range up directly, and a long one by splitting off last digits.

use crate::prelude::*;

const WIDEST: i64 = E18 / 10;

pub fn inputs() -> impl Strategy<Value = String> {
    (number(1..=E18), number(0..=WIDEST), any::<bool>()).prop_map(|(end, width, is_first)| {
        line(if is_first { [end, E18.min(end + width)] } else { [1.max(end - width), end] })
    })
}

pub fn corners() -> Vec<String> {
    let ranges = [
        [1, 1],
        [1, 2],
        [9, 9],
        [9, 10],
        [10, 10],
        [99, 101],
        [100, 199],
        [1, WIDEST + 1],
        [WIDEST, WIDEST],
        [E18 - 1, E18 - 1],
        [E18 - 1, E18],
        [E18, E18],
        [E18 - WIDEST, E18],
    ];
    ranges.map(line).to_vec()
}

pub fn answer(input: &mut Input) -> Result<String> {
    let first = input.int(1..=E18)?;
    let last = input.int(first..=E18.min(first + WIDEST))?;
    Ok(total(first, last + 1).to_string())
}

fn total(start: i64, end: i64) -> BigInt {
    if end - start <= 1000 {
        let digits = (start..end).flat_map(|n| n.to_string().into_bytes());
        return digits.map(|digit| i64::from(digit - b'0')).sum::<i64>().into();
    }
    // Each whole ten has one prefix ten times, and the last digits 0 to 9.
    let (from, to) = ((start + 9) / 10, end / 10);
    let tens = total(from, to) * 10 + BigInt::from(to - from) * 45;
    total(start, 10 * from) + tens + total(10 * to, end)
}

pub fn workloads() -> Vec<Workload> {
    vec![Workload::new("largest", line([E18 - WIDEST, E18]))]
}
