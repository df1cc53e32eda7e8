//! Printing many lines, through the [buffer](crate::buffer).

use crate::buffer;
use std::any::type_name;
use std::fmt::{self, Display, Write as _};
use std::io::{self, Write};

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

/// Prints the whole answer, an item a line, and checks that the input is used up.
///
/// Oversized input is refused before anything is printed, and unread input gets a warning on
/// stderr afterwards. Both read on, so call this once, last, and never in a dialogue.
pub fn answer_lines(lines: impl IntoIterator<Item = impl Display>) {
    #[cfg(not(cp_bundle))]
    let has_read = crate::local::before_the_answer();
    print_buffered(lines);
    #[cfg(not(cp_bundle))]
    crate::local::after_the_answer(has_read);
}

fn print_buffered(lines: impl IntoIterator<Item = impl Display>) {
    let mut text = String::new();
    for line in lines {
        let _ = writeln!(text, "{line}");
        buffer::push(text.as_bytes());
        text.clear();
    }
    buffer::flush();
}

/// A buffered writer to standard output, for when [`print()`](crate::print) is too slow.
///
/// It is flushed when it is dropped, and whenever `cp-io` is about to wait for input, so it suits
/// dialogues too. `println!` bypasses it. A failed write is handled as in `print`.
///
/// **`std::process::exit` drops nothing, so it loses what is still in the buffer.** Return from
/// `main` instead, or call `drop(output)` first.
///
/// ```
/// use std::io::Write;
///
/// let mut output = cp_io::Output::new();
/// output.print("YES");
/// output.print_words([3, 1, 2]);
/// writeln!(output, "{:.3}", 0.5).unwrap();
/// ```
#[derive(Default)]
pub struct Output {
    /// A value is formatted here first, as its `Display` may itself print.
    text: String,
}

impl Output {
    /// Makes a writer. It costs nothing until it is used.
    pub fn new() -> Self {
        Self::default()
    }

    /// Prints a value and a newline.
    pub fn print(&mut self, value: impl Display) {
        let _ = writeln!(self.text, "{value}");
        self.send();
    }

    /// Prints values on one line, with a space between each two.
    pub fn print_words(&mut self, values: impl IntoIterator<Item = impl Display>) {
        let mut gap = "";
        for value in values {
            let _ = write!(self.text, "{gap}{value}");
            gap = " ";
        }
        self.print("");
    }

    fn send(&mut self) {
        buffer::push(self.text.as_bytes());
        self.text.clear();
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        buffer::push(bytes);
        Ok(bytes.len())
    }

    fn write_fmt(&mut self, text: fmt::Arguments) -> io::Result<()> {
        let _ = self.text.write_fmt(text);
        self.send();
        Ok(())
    }

    fn flush(&mut self) -> io::Result<()> {
        buffer::flush();
        crate::stdout().flush()
    }
}

impl Drop for Output {
    fn drop(&mut self) {
        buffer::flush();
    }
}
