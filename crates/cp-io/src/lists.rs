//! Printing each item on a line of its own.

use crate::{BEFORE_PRINTING, Output, run, stdout};
use std::fmt::Display;
use std::io::{BufWriter, Write};

/// Prints each item on a line of its own, through an [`Output`].
///
/// The iterator may itself read, or call [`print()`](crate::print). Do not use `println!` in it:
/// that line would appear before the items that are still in the buffer.
///
/// ```
/// cp_io::print_lines((1..=3).map(|n| n * n));
/// ```
pub fn print_lines(lines: impl IntoIterator<Item = impl Display>) {
    let mut output = Output::new();
    for line in lines {
        output.print(line);
    }
}

/// Like [`answer()`](crate::answer), but prints each item on a line of its own.
///
/// It has a buffer of its own, which keeps a submitted file short. For an iterator that itself
/// prints, or waits for a reply to its last item, use [`print_lines`].
pub fn answer_lines(lines: impl IntoIterator<Item = impl Display>) {
    run(&BEFORE_PRINTING);
    let mut output = BufWriter::with_capacity(1 << 16, stdout());
    for line in lines {
        writeln!(output, "{line}").unwrap();
    }
    output.flush().unwrap();
    #[cfg(not(cp_bundle))]
    crate::local::look_for_unread_input_at_exit();
}
