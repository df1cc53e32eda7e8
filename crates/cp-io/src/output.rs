//! Printing many lines, through the [buffer](crate::buffer).

use crate::buffer;
use std::fmt::{self, Display, Write as _};
use std::io::{self, Write};

/// A buffered writer to standard output, for when [`print()`](crate::print) is too slow.
///
/// It is flushed when it is dropped, and whenever `cp-io` is about to wait for input, so it also
/// works in a dialogue. Call `flush` yourself before `std::process::exit`, and in a dialogue that
/// also reads with `std::io::stdin`. A line from `println!` can appear before lines that are still
/// in this buffer. A failed write is handled as in `print`.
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

    /// Prints values on one line, separated by spaces.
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
