//! Printing an item a line.

use crate::{FLUSH_OUTPUT, stdout};
use std::any::type_name;
use std::fmt::Display;
use std::io::{BufWriter, Write};

/// Prints an item a line, as [`print()`](crate::print) does.
///
/// A `Vec` or a slice goes through one buffer. Any other iterator might print between its items,
/// so each of its lines is written before the next is asked for.
///
/// ```
/// cp_io::print_lines((1..=3).map(|n| n * n));
/// ```
pub fn print_lines(lines: impl IntoIterator<Item = impl Display>) {
    if is_list(&lines) {
        print_buffered(lines);
    } else {
        lines.into_iter().for_each(crate::print);
    }
}

/// Only speed depends on this: a list that it fails to recognise is still printed right.
fn is_list<T>(_: &T) -> bool {
    let name = type_name::<T>().trim_start_matches('&');
    name.starts_with('[') || name.starts_with("alloc::vec::Vec<")
}

/// Like [`answer()`](crate::answer), with an item a line.
///
/// Any iterator goes through one buffer. For one that itself prints, or waits for a reply to its
/// last item, use [`print_lines`].
pub fn answer_lines(lines: impl IntoIterator<Item = impl Display>) {
    print_buffered(lines);
    #[cfg(not(cp_bundle))]
    crate::local::look_for_unread_input_at_exit();
}

fn print_buffered(lines: impl IntoIterator<Item = impl Display>) {
    FLUSH_OUTPUT.get().iter().for_each(|flush| flush(None));
    let mut buffer = BufWriter::with_capacity(1 << 16, stdout());
    for line in lines {
        writeln!(buffer, "{line}").unwrap();
    }
    buffer.flush().unwrap();
}
