//! Printing an item a line.

use crate::{Output, flush_output, stdout};
use std::fmt::Display;
use std::io::{BufWriter, Write};

/// Prints an item a line, through an [`Output`].
///
/// The iterator may itself read, or call [`print()`](crate::print). A `println!` in it would
/// overtake the items.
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

/// Like [`answer()`](crate::answer), with an item a line.
///
/// It has a buffer of its own, which keeps a submitted file short. For an iterator that itself
/// prints, or waits for a reply to its last item, use [`print_lines`].
pub fn answer_lines(lines: impl IntoIterator<Item = impl Display>) {
    flush_output();
    let mut output = BufWriter::with_capacity(1 << 16, stdout());
    for line in lines {
        writeln!(output, "{line}").unwrap();
    }
    output.flush().unwrap();
    #[cfg(not(cp_bundle))]
    crate::local::look_for_unread_input_at_exit();
}
