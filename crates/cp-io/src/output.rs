//! Standard output. Nothing here reads or waits for input.

use std::any::type_name;
use std::fmt::{self, Display, Write as _};
use std::io::{self, ErrorKind, Write};
use std::sync::Mutex;
use std::thread;

/// Shared by every `Output`, so that the reader can send it off before it waits.
static PENDING: Mutex<Vec<u8>> = Mutex::new(Vec::new());

/// Prints a value and a newline, at once. For many thousands of lines, [`Output`] is faster.
///
/// A closed pipe ends the program quietly. Any other failed write is reported, with exit code 2.
pub fn print(value: impl Display) {
    Output::new().print(value);
}

/// Prints an item a line, as [`print()`] does.
///
/// A `Vec` or a slice goes through one buffer. Any other iterator might print between its items,
/// so each of its lines is written before the next is asked for.
///
/// ```
/// cp_io::print_lines((1..=3).map(|n| n * n));
/// ```
pub fn print_lines(lines: impl IntoIterator<Item = impl Display>) {
    let is_stored = is_list(&lines);
    let mut output = Output::new();
    for line in lines {
        output.print(line);
        if !is_stored {
            flush();
        }
    }
}

/// Only speed depends on this: a list that it fails to recognise is still printed right.
fn is_list<T>(_: &T) -> bool {
    let name = type_name::<T>().trim_start_matches('&');
    name.starts_with('[') || name.starts_with("alloc::vec::Vec<")
}

/// A buffered writer to standard output, for when [`print()`] is too slow.
///
/// It is flushed when it is dropped, and whenever `cp-io` is about to wait for input, so it suits
/// dialogues too. `println!` bypasses it. A failed write is handled as in [`print()`].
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
        let _ = write!(self.text, "{value}");
        self.text.push('\n');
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
        send(self.text.as_bytes());
        self.text.clear();
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        send(bytes);
        Ok(bytes.len())
    }

    fn write_fmt(&mut self, text: fmt::Arguments) -> io::Result<()> {
        let _ = self.text.write_fmt(text);
        self.send();
        Ok(())
    }

    fn flush(&mut self) -> io::Result<()> {
        flush();
        Ok(())
    }
}

impl Drop for Output {
    fn drop(&mut self) {
        flush();
    }
}

fn send(bytes: &[u8]) {
    let mut pending = PENDING.lock().unwrap();
    pending.extend_from_slice(bytes);
    if pending.len() >= 1 << 16 {
        drop(pending);
        flush();
    }
}

pub fn flush() {
    // Another thread may be holding `stdout().lock()` for good, so wait for it only with cause.
    // The main thread always has one: a prompt from `print!` may be waiting in std's own buffer.
    if PENDING.lock().unwrap().is_empty() && thread::current().name() != Some("main") {
        return;
    }
    let mut stdout = io::stdout().lock();
    let mut pending = PENDING.lock().unwrap();
    let written = stdout.write_all(&pending).and_then(|()| stdout.flush());
    pending.clear();
    match written {
        Ok(()) => {}
        Err(error) if error.kind() == ErrorKind::BrokenPipe => std::process::exit(0),
        Err(error) => {
            crate::note(format!("cannot write the answer: {error}"));
            std::process::exit(2)
        }
    }
}
