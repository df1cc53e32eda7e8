//! Sorts the numbers as big integers.

use crate::prelude::*;

const MOST_NUMBERS: usize = 200_000;

pub fn inputs() -> impl Strategy<Value = String> {
    let near_word_size =
        (select(vec![31, 32, 63, 64]), -2..=2_i128).prop_map(|(b, n)| (1 << b) + n);
    let shared_prefix = (0..=120).prop_map(|end| format!("{}{end}", "12345".repeat(6)));
    let item = prop_oneof![
        number(0..=E18).prop_map(|n| n.to_string()),
        near_word_size.prop_map(|n| n.to_string()),
        long_number(number(1..=400)),
        shared_prefix,
    ];
    list(item.boxed(), 1..=200).prop_map(counted)
}

pub fn answer(input: &mut Input) -> Result<String> {
    let mut numbers = Vec::new();
    for _ in 0..input.line(1, 1..=MOST_NUMBERS as i64)?[0] {
        numbers.push(input.digits()?);
        input.end_line();
    }
    ensure!(numbers.iter().map(|n| n.len()).sum::<usize>() <= 1_000_000, "too many digits");
    // Hexadecimal keeps the order of decimal digit strings, and parses in linear time.
    numbers.sort_by_cached_key(|number| BigUint::parse_bytes(number.as_bytes(), 16));
    Ok(numbers.join("\n"))
}

pub fn workloads() -> Vec<Workload> {
    let five_digits = |count| counted(sample(vec(10_000..=99_999, count), 0));
    let short = five_digits(MOST_NUMBERS);
    let prefixed = sample(vec(10_000..=99_999, 10_000), 0).into_iter();
    let prefixed = counted(prefixed.map(|end| format!("{}{end}", "7".repeat(95))).collect());
    // The most memory: the largest counting table, and the most numbers to compare as text.
    let both_kinds =
        counted([vec![999_999], sample(vec(1_000_000..=9_999_999, 142_000), 0)].concat());
    let sort = || Baseline::System(vec!["sort".into(), "-n".into()]);
    let reading = |name, input| {
        let proconio = Baseline::Helper("sum-with-proconio".into());
        Workload::new(name, input).run_by("sum-with-cp-io").at_most(1.0, proconio)
    };
    vec![
        Workload::new("five-digit", short.clone()).at_most(0.15, sort()),
        Workload::new("one-long", counted(vec!["9".repeat(1_000_000)])).at_most(1.0, sort()),
        Workload::new("shared-prefix", prefixed).at_most(1.0, sort()),
        Workload::new("both-kinds", both_kinds).at_most(1.0, sort()),
        Workload::new("tenfold", five_digits(10 * MOST_NUMBERS)).tenfold_of(short.clone()),
        reading("cp-io-lines", short.clone()),
        reading("cp-io-one-line", short.replace('\n', " ")),
    ]
}
