//! Counts a short range directly, and a long one in full cycles and a part.

use crate::prelude::*;

pub fn inputs() -> impl Strategy<Value = String> {
    // The count changes where K passes A's own remainder, and where it reaches C.
    let on_an_edge = (number(1..=E9), number(1..=E9), any::<bool>(), -1..=1_i64).prop_map(
        |(a, c, is_at_c, nudge)| {
            let edge = if is_at_c { c } else { a % c };
            line([a, c, (edge + nudge).clamp(1, E9)])
        },
    );
    prop_oneof![numbers([1..=E9, 1..=E9, 1..=E9]), on_an_edge]
}

pub fn corners() -> Vec<String> {
    let large = format!("{E9} {E9} {0}, {0} {E9} {0}, {E9} {0} 1", E9 - 1);
    let small = "5 9 5, 5 9 6, 5 9 4, 9 3 3, 9 3 4, 9 3 2, 8 3 2, 7 3 2, 1 2 1";
    edges([1..=E9, 1..=E9, 1..=E9], &format!("{small}, {large}"))
}

pub fn answer(input: &mut Input) -> Result<String> {
    let (a, c, k) = (input.int(1..=E9)?, input.int(1..=E9)?, input.int(1..=E9)?);
    if a <= 10_000 {
        return Ok((1..=a).filter(|n| n % c == k).count().to_string());
    }
    let (cycles, part) = (BigInt::from(a) / c, BigInt::from(a) % c);
    Ok((cycles * u8::from(k < c) + u8::from(part >= k.into())).to_string())
}

pub fn workloads() -> Vec<Workload> {
    vec![Workload::new("largest", line([E9, 2, 1]))]
}
