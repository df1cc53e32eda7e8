//! The shrinker, on the shapes that contest inputs have.

use super::shrink::{Trial, shrink};

type Rows = Vec<Vec<i64>>;

/// `fails` gives `None` for an invalid input.
fn smallest(input: &str, fails: impl Fn(&[Vec<i64>]) -> Option<bool>) -> String {
    let mut best = input.to_owned();
    let has_finished = shrink(input, &mut |text| {
        let row = |line: &str| line.split_whitespace().map(|word| word.parse().ok()).collect();
        let rows: Option<Rows> = text.lines().map(row).collect();
        Some(match rows.and_then(|rows| fails(&rows)) {
            None => Trial::Invalid,
            Some(false) => Trial::Passes,
            Some(true) => {
                best = text.to_owned();
                Trial::Fails
            }
        })
    });
    assert!(has_finished);
    best
}

fn text_of(rows: impl IntoIterator<Item = String>) -> String {
    rows.into_iter().map(|row| row + "\n").collect()
}

#[test]
fn finds_the_exact_edge_of_an_overflow() {
    let first = |rows: &[Vec<i64>]| rows.concat().first().copied();
    assert_eq!(smallest("987654321987\n", |n| Some(first(n)? > i32::MAX.into())), "2147483648\n");
    assert_eq!(smallest("-987654\n", |n| Some(first(n)? < -500)), "-501\n");
}

#[test]
fn keeps_a_count_in_step_with_its_list() {
    let has_descent = |rows: &[Vec<i64>]| {
        let numbers = rows.concat();
        let (&count, list) = numbers.split_first()?;
        (count == list.len() as i64).then(|| !list.is_sorted())
    };
    assert_eq!(smallest("6\n3 40 41 17 60 99\n", has_descent), "2\n1 0\n");
    assert_eq!(smallest("4\n3\n40\n17\n60\n", has_descent), "2\n1\n0\n");
}

#[test]
fn moves_a_narrow_range_as_a_whole() {
    let is_narrow = |rows: &[Vec<i64>]| {
        let [low, high] = rows.concat()[..] else { return None };
        Some(low >= 1 && high - low == 5)
    };
    assert_eq!(smallest("7000000 7000005\n", is_narrow), "1 6\n");
}

/// Several graphs. It fails on one that has the same edge twice.
fn has_a_double_edge(rows: &[Vec<i64>]) -> Option<bool> {
    let (header, mut rest) = rows.split_first()?;
    let ([tests @ (1..)], mut fails) = (&header[..], false) else { return None };
    for _ in 0..*tests {
        let [vertices, count @ (0..)] = rest.first()?[..] else { return None };
        let edges;
        (edges, rest) = rest[1..].split_at_checked(count as usize)?;
        let is_valid =
            |edge: &Vec<i64>| matches!(edge[..], [a, b] if 1 <= a && a < b && b <= vertices);
        edges.iter().all(is_valid).then_some(())?;
        fails |= (0..edges.len()).any(|at| edges[..at].contains(&edges[at]));
    }
    rest.is_empty().then_some(fails)
}

#[test]
fn keeps_one_test_of_many_and_only_the_edges_that_matter() {
    let mut rows = vec!["40".to_owned()];
    for test in 0..40 {
        let mut edges: Vec<_> =
            (1..test * 7 % 13).map(|n| format!("{} {}", 100 + n, 300 + n)).collect();
        if test == 27 {
            edges.insert(1, edges[4].clone());
        }
        rows.push(format!("500 {}", edges.len()));
        rows.extend(edges);
    }
    assert_eq!(smallest(&text_of(rows), has_a_double_edge), "1\n2 2\n1 2\n1 2\n");
}

#[test]
fn shortens_an_array_under_its_queries() {
    // It fails on a query whose range has a descent.
    let fails = |rows: &[Vec<i64>]| {
        let [header, array, queries @ ..] = rows else { return None };
        (*header == [array.len() as i64, queries.len() as i64]).then_some(())?;
        let mut fails = false;
        for query in queries {
            let [7, low @ (1..), high] = query[..] else { return None };
            (low <= high).then_some(())?;
            fails |= !array.get(low as usize - 1..high as usize)?.is_sorted();
        }
        Some(fails)
    };
    let array = Vec::from_iter((1..=30).map(|n| if n == 21 { 3 } else { n }.to_string())).join(" ");
    let queries = (1..=25).map(|low| format!("7 {low} {}", low + 2));
    let input = text_of(["30 25".into(), array].into_iter().chain(queries));
    assert_eq!(smallest(&input, fails), "2 1\n1 0\n7 1 2\n");
}
