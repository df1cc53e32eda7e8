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

pub fn corners() -> Vec<String> {
    let long = |first: &str, last: &str| format!("{first}{}{last}", "0".repeat(5000));
    let lists = [
        "0",
        "10 9 0 10 0",
        "18446744073709551616 18446744073709551615 9223372036854775808 9223372036854775807",
        "100000000000000000001 99999999999999999999 100000000000000000000 7",
        &[long("2", "0"), long("1", "2"), long("1", "1"), long("9", "")].join(" "),
    ];
    lists.map(|list| counted(list.split(' ').collect())).to_vec()
}

pub fn answer(input: &mut Input) -> Result<String> {
    let mut numbers = Vec::new();
    for _ in 0..input.line(1, 1..=MOST_NUMBERS as i64)?[0] {
        numbers.push(input.padded_digits()?);
        input.end_line();
    }
    ensure!(numbers.iter().map(|n| n.len()).sum::<usize>() <= 1_000_000, "too many digits");
    // Hexadecimal keeps the order of decimal digit strings, and parses in linear time.
    numbers.sort_by_cached_key(|number| BigUint::parse_bytes(number.as_bytes(), 16));
    Ok(numbers.join("\n"))
}

pub fn workloads() -> Vec<Workload> {
    let prefixed = sample(vec(10_000..=99_999, 10_000), 0).into_iter();
    let prefixed = counted(prefixed.map(|end| format!("{}{end}", "7".repeat(95))).collect());
    let seven_and_one = (vec(1_000_000..=9_999_999, 133_333), vec(0..=9, 66_667));
    let mixed = seven_and_one.prop_map(|(seven, one)| [seven, one].concat());
    let mixed = counted(sample(mixed.prop_shuffle(), 0));
    let past_64_bits = counted(sample(vec(long_number(Just(21)), 47_619), 0));
    let sorting = |name, input| {
        Workload::new(name, input).at_most(1.0, Baseline::System(vec!["sort".into(), "-n".into()]))
    };
    vec![
        sorting("five-digit", five_digits(MOST_NUMBERS)),
        sorting("seven-and-one", mixed),
        sorting("21-digit", past_64_bits),
        sorting("shared-prefix", prefixed),
        Workload {
            max_ratio: None,
            ..Workload::new("one-long", counted(vec!["9".repeat(1_000_000)]))
        },
    ]
}

pub fn benchmarks() -> Vec<Workload> {
    let short = five_digits(MOST_NUMBERS);
    let against_proconio = |name, work: &str, ratio, input| {
        let proconio = Baseline::Helper(format!("{work}-with-proconio"));
        Workload::new(name, input).run_by(&format!("{work}-with-cp-io")).at_most(ratio, proconio)
    };
    let pairs =
        sample(vec((1..=E9, 1..=E9).prop_map(|(a, b)| format!("{a} {b}")), MOST_NUMBERS), 0);
    vec![
        Workload::new("tenfold", five_digits(10 * MOST_NUMBERS)).tenfold_of(short.clone()),
        against_proconio("cp-io-lines", "sum", 1.0, short.clone()),
        against_proconio("cp-io-one-line", "sum", 1.0, short.replace('\n', " ")),
        against_proconio("cp-io-cases", "cases", 1.3, counted(pairs)),
    ]
}

fn five_digits(count: usize) -> String {
    counted(sample(vec(10_000..=99_999, count), 0))
}
