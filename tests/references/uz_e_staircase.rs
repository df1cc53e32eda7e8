//! Builds a small staircase layer by layer, and takes an exact square root for a large one.

use crate::prelude::*;

pub fn inputs() -> impl Strategy<Value = String> {
    // A floating-point root goes wrong just below a large triangular number.
    let nearly_complete = (200_000_000..1_414_213_561_i64, select(vec![-1, -1, 0, 1]))
        .prop_map(|(layers, spare)| line([layers * (layers + 1) / 2 + spare]));
    prop_oneof![numbers([1..=E18]), nearly_complete]
}

pub fn corners() -> Vec<String> {
    // The last triangular number in range, and a number whose floating-point root is off by one.
    let top: i64 = 1_414_213_561 * 1_414_213_562 / 2;
    edges(
        [1..=E18],
        &format!("4, 5, 7, 9, 10, {}, {top}, {}, 999999998765257140", top - 1, top + 1),
    )
}

pub fn answer(input: &mut Input) -> Result<String> {
    let mut cubes = input.int(1..=E18)?;
    if cubes > 1_000_000 {
        let discriminant: BigInt = BigInt::from(cubes) * 8 + 1;
        return Ok(((discriminant.sqrt() - 1_u8) / 2_u8).to_string());
    }
    let mut layers = 0;
    while cubes > layers {
        layers += 1;
        cubes -= layers;
    }
    Ok(layers.to_string())
}

pub fn workloads() -> Vec<Workload> {
    vec![Workload::new("largest", line([E18]))]
}
