//! A baseline for `cargo cp bench`: reads and answers many small cases with proconio.

use proconio::input;
use std::io::{self, BufWriter, Write};

fn main() -> io::Result<()> {
    let mut output = BufWriter::new(io::stdout().lock());
    input! { cases: u64 }
    for _ in 0..cases {
        input! { a: u64, b: u64 }
        writeln!(output, "{}", a + b)?;
    }
    output.flush()
}
