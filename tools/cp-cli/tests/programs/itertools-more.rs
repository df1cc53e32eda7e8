//! More of itertools, through a glob import, and input from a string.

use itertools::*;
use proconio::source::once::OnceSource;

fn main() {
    proconio::input! { from OnceSource::from("3 1 2 2"), a: [u32] }
    println!("{:?}", a.iter().combinations(2).collect_vec());
    println!("{:?}", a.iter().combinations_with_replacement(2).unique().count());
    println!("{:?}", repeat_n(0..2, 3).multi_cartesian_product().nth(5));
    println!(
        "{:?}",
        vec![vec![1, 4], vec![2, 3]].into_iter().kmerge().collect_tuple::<(_, _, _, _)>()
    );
    println!("{:?}", a.iter().into_grouping_map_by(|&&x| x % 2).max().get(&0));
    println!("{:?}", multizip((&a, 0..)).map(|(x, i)| x * i).position_max());
    println!("{:?} {}", a.iter().k_smallest(2).sum1::<u32>(), join(rev(&a), " "));
}
