//! Corners are the same for every seed, so a hidden set is only as hard as its seeded inputs.

use cp_references::Reference;

/// How many seeded inputs an exported set has.
const SET: u64 = 20;

/// Each of ten sets must have an input that `slip`, a solution with a common mistake, gets wrong.
#[track_caller]
fn assert_caught(task: &str, slip: fn(&[i64]) -> i64) {
    let reference = Reference::of(task).unwrap();
    let is_caught_by = |seed| {
        let input = reference.generate(seed);
        let numbers: Vec<_> = input.split_whitespace().map(|it| it.parse().unwrap()).collect();
        reference.answer(&input).unwrap().trim() != slip(&numbers).to_string()
    };
    let catches: Vec<_> = (0..10 * SET).map(is_caught_by).collect();
    assert!(catches.contains(&false), "the slip is not a near miss");
    assert!(catches.chunks(SET as usize).all(|set| set.contains(&true)));
}

#[test]
fn a_floating_point_root() {
    assert_caught("uz-e-staircase", |n| (((8.0 * n[0] as f64 + 1.0).sqrt() - 1.0) / 2.0) as i64);
}

#[test]
fn a_floating_point_logarithm() {
    assert_caught("uz-j-scales", |n| (n[0] as f64).log2() as i64 + 1);
}

#[test]
fn a_remainder_that_is_off_by_one() {
    assert_caught("uz-i-mod", |n| {
        let (a, c, k) = (n[0], n[1], n[2]);
        if k > c { 0 } else { a / c + i64::from(a % c > k) }
    });
}

#[test]
fn a_search_that_stops_short_of_the_root() {
    assert_caught("uz-n-maxab", |n| {
        let smaller = (1..=(n[0] - 1).isqrt()).rfind(|factor| n[0] % factor == 0).unwrap_or(1);
        (n[0] / smaller).to_string().len() as i64
    });
}

#[test]
fn an_answer_that_is_kept_in_32_bits() {
    assert_caught("uz-o-flag", |n| {
        let (rows, _) =
            (1..n[0]).fold((2_i32, 0), |(last, before), _| (last.wrapping_add(before), last));
        rows.into()
    });
}

#[test]
fn a_difference_that_keeps_its_sign() {
    assert_caught("uz-r-sum-difference", |n| {
        let (last, m, multiples) = (n[0], n[1], n[0] / n[1]);
        last * (last + 1) / 2 - m * multiples * (multiples + 1)
    });
}
