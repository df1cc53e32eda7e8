//! Reverses a short row for real, and follows one ball through a long one.

use crate::prelude::*;

const MOST_BALLS: i64 = 100_000;

pub fn inputs() -> impl Strategy<Value = String> {
    let game = number(1..=MOST_BALLS).prop_flat_map(|n| {
        let middle = (n - 1) / 2..=n / 2;
        prop_oneof![number(0..=n - 1), middle].prop_map(move |k| format!("{n} {k}"))
    });
    list(game, 1..=50).prop_map(counted)
}

pub fn corners() -> Vec<String> {
    let every_ball = |n: i64| (0..n).map(|k| format!("{n} {k}")).collect_vec();
    let ends =
        |n: i64| [0, 1, n / 2 - 1, n / 2, n / 2 + 1, n - 1].map(|k| format!("{n} {k}")).to_vec();
    let games =
        [1, 2, 3, 49, 50].map(every_ball).into_iter().chain([MOST_BALLS - 1, MOST_BALLS].map(ends));
    games.map(counted).collect()
}

pub fn answer(input: &mut Input) -> Result<String> {
    let mut places = Vec::new();
    for _ in 0..input.line(1, 1..=50)?[0] {
        let n = input.int(1..=MOST_BALLS)?;
        places.push(place(n as usize, input.int(0..=n - 1)? as usize));
        input.end_line();
    }
    Ok(places.iter().join("\n"))
}

fn place(n: usize, ball: usize) -> usize {
    if n > 200 {
        return (0..n).fold(ball, |at, start| if at < start { at } else { start + n - 1 - at });
    }
    let mut row = (0..n).collect_vec();
    (0..n).for_each(|start| row[start..].reverse());
    row.iter().take_while(|&&other| other != ball).count()
}

pub fn workloads() -> Vec<Workload> {
    vec![Workload::new(
        "largest",
        counted((1..=50).map(|k| format!("{MOST_BALLS} {}", 1999 * k)).collect()),
    )]
}
