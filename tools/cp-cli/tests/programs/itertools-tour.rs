//! Ordinary uses of itertools and of plain proconio, macros included.

use itertools::{Either, EitherOrBoth, Itertools, chain, iproduct, izip};
use proconio::marker::{Chars, Usize1};
use proconio::{input, read_value};

fn main() {
    input! { n: usize, mut a: [i64; n], edges: [(Usize1, Usize1)], word: Chars }
    let last = read_value!(u8);
    a.sort();
    println!("{}", a.iter().permutations(2).count() + a.iter().powerset().count());
    println!("{:?}", a.iter().tuple_combinations::<(_, _, _)>().collect_vec());
    println!("{:?}", a.iter().tuple_windows().map(|(x, y)| y - x).minmax());
    println!("{:?}", iproduct!(0..2, 0..2, &edges).last());
    println!("{:?}", izip!(&a, &word, 0.., 5..).nth(1));
    println!("{}", chain!(&word, &word).sorted().dedup().format("-"));
    println!("{:?}", word.iter().counts().into_iter().sorted().collect_vec());
    let (even, odd): (Vec<i64>, Vec<i64>) =
        a.iter().partition_map(|&x| if x % 2 == 0 { Either::Left(x) } else { Either::Right(x) });
    let pairs = even.iter().zip_longest(&odd).filter(|pair| matches!(pair, EitherOrBoth::Both(..)));
    println!("{} {last}", pairs.count());
    for (key, group) in &a.iter().chunk_by(|&&x| x / 3) {
        println!("{key}: {}", group.map(i64::to_string).join(","));
    }
}
