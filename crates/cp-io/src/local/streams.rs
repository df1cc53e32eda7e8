//! Stand-ins for `std::io::stdin` and `stdout`, which report a failure and cap the input.

use crate::{fail, note};
use std::io::{self, BufRead, ErrorKind, IsTerminal, Read, Write};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

#[cfg(test)]
use crate::tests::stdin as real_stdin;
#[cfg(not(test))]
use std::io::stdin as real_stdin;

static TAKEN: AtomicUsize = AtomicUsize::new(0);
static READY: AtomicUsize = AtomicUsize::new(0);

pub fn bytes_taken() -> usize {
    TAKEN.load(Relaxed)
}

/// How many more can be taken without waiting.
pub fn bytes_ready() -> usize {
    READY.load(Relaxed)
}

pub fn is_terminal() -> bool {
    static ANSWER: OnceLock<bool> = OnceLock::new();
    *ANSWER.get_or_init(|| io::stdin().is_terminal())
}

pub struct Stdin;

pub fn stdin() -> Stdin {
    Stdin
}

impl Stdin {
    pub fn lock(&self) -> impl BufRead {
        Counted(real_stdin().lock())
    }
}

struct Counted<R>(R);

impl<R: BufRead> BufRead for Counted<R> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        // A terminal says only once that the input has ended, and would then wait again.
        static HAS_ENDED: AtomicBool = AtomicBool::new(false);
        if HAS_ENDED.load(Relaxed) {
            return Ok(&[]);
        }
        let ready = self.0.fill_buf();
        match &ready {
            Ok([]) => HAS_ENDED.store(is_terminal(), Relaxed),
            Ok(bytes) => READY.store(bytes.len(), Relaxed),
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(error) => fail(&format!("cannot read the input: {error}")),
        }
        ready
    }

    fn consume(&mut self, count: usize) {
        self.0.consume(count);
        READY.store(bytes_ready() - count, Relaxed);
        TAKEN.store(bytes_taken() + count, Relaxed);
        if bytes_taken() > 64 << 20 {
            fail("the input is larger than 64 MiB");
        }
    }
}

impl<R: BufRead> Read for Counted<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.fill_buf()?.read(buffer)?;
        self.consume(count);
        Ok(count)
    }
}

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
