//! The answer, on standard output.

use crate::error::fail;
use crate::source::lock_stdin;
use std::fmt::Display;
use std::io::{self, BufWriter, ErrorKind, Write};
use std::process;

/// Prints the answer and a newline. See [`print_lines`].
pub fn print(answer: impl Display) {
    print_lines([answer]);
}

/// Prints the answer, an item a line, through one buffer. Then it warns on stderr if input is left
/// unread, so call it after all reading is done.
///
/// A closed pipe ends the program quietly. Any other failed write is reported, with exit code 2.
///
/// ```no_run
/// cp_io::print_lines((1..=3).map(|n| n * n));
/// ```
pub fn print_lines(lines: impl IntoIterator<Item = impl Display>) {
    lock_stdin().check_size();
    let mut stdout = BufWriter::new(io::stdout().lock());
    let written = lines.into_iter().try_for_each(|line| writeln!(stdout, "{line}"));
    match written.and_then(|()| stdout.flush()) {
        Ok(()) => lock_stdin().warn_if_unread(),
        Err(error) if error.kind() == ErrorKind::BrokenPipe => process::exit(0),
        Err(error) => fail(&format!("cannot write the answer: {error}")),
    }
}
