//! Writes that many `I`s, and then abbreviates.

use crate::prelude::*;

pub fn inputs() -> impl Strategy<Value = String> {
    prop_oneof![numbers([1..=3999]), (1..=3999).prop_map(|n| line([n]))]
}

pub fn corners() -> Vec<String> {
    // Between them, the last nine have every digit in every place.
    edges(
        [1..=3999],
        "4, 9, 10, 40, 90, 400, 900, 1000, 1111, 2222, 3333, 444, 555, 666, 777, 3888, 999",
    )
}

pub fn answer(input: &mut Input) -> Result<String> {
    let rules = "IIIII=V VV=X XXXXX=L LL=C CCCCC=D DD=M \
                 DCCCC=CM CCCC=CD LXXXX=XC XXXX=XL VIIII=IX IIII=IV";
    let tally = "I".repeat(input.int(1..=3999)? as usize);
    let rules = rules.split(' ').filter_map(|rule| rule.split_once('='));
    Ok(rules.fold(tally, |numeral, (long, short)| numeral.replace(long, short)))
}

pub fn workloads() -> Vec<Workload> {
    vec![Workload::new("largest", line([3888]))]
}
