//! For `cargo cp bench`: reads a list with `cp-io`.

use cp_io::{Int, List, input};

fn main() {
    input! { numbers: List<Int> }
    cp_io::print(numbers.iter().sum::<u64>());
}
