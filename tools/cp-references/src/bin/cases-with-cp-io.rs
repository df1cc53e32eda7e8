//! For `cargo cp bench`: reads and answers many small cases with `cp-io`.

use cp_io::{Int, Output, input};

fn main() {
    let mut output = Output::new();
    input! { cases: Int }
    for _ in 0..cases {
        input! { a: Int, b: Int }
        output.print(a + b);
    }
}
