//! A replacement for `std::io::stdout`, which ends the program when a write fails.

use crate::note;
use std::io::{self, ErrorKind, Write};

pub struct Stdout;

pub fn stdout() -> Stdout {
    Stdout
}

impl Write for Stdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        end_if_failed(io::stdout().write_all(bytes));
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        end_if_failed(io::stdout().flush());
        Ok(())
    }
}

fn end_if_failed(written: io::Result<()>) {
    match written {
        Ok(()) => {}
        // A reader such as `head` may leave when it has seen enough.
        Err(error) if error.kind() == ErrorKind::BrokenPipe => std::process::exit(0),
        Err(error) => {
            note(format!("cannot write the answer: {error}"));
            std::process::exit(2)
        }
    }
}
