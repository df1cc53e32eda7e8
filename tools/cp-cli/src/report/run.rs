//! A program's output as it comes, and then what the run took.

use super::console::{self, say};
use cp_judge::process::execution::{Ending, Execution};
use cp_judge::verdict::judge::Judgement;
use cp_workspace::{Limits, describe};
use std::io::{self, IsTerminal, Write};

pub fn dialogue(name: &str, judgement: &Judgement, limits: Limits) {
    let Judgement { verdict, execution, message, transcript, .. } = judgement;
    let shown = |text: &str| describe::printable(text.trim_end().as_bytes());
    say!("{}", shown(transcript.as_deref().unwrap_or_default()));
    for words in [&execution.stderr, message].into_iter().filter(|it| !it.trim().is_empty()) {
        console::tell(shown(words));
    }
    figures(&format!("{name}: {}", verdict.code()), execution, limits);
}

pub fn figures(name: &str, run: &Execution, limits: Limits) {
    let time = console::milliseconds(run.charged_time());
    let mut line = format!(
        "{}: {time:.1} ms, {}",
        describe::printable(name.as_bytes()),
        describe::memory(run.memory_kib)
    );
    if run.charged_time() > limits.time {
        line += "; over the time limit";
    }
    if run.memory_kib > Some(limits.memory_kib) {
        line += "; over the memory limit";
    }
    if run.ending != Ending::Exited(0) {
        line += &format!("; the program {}", run.ending);
    }
    console::tell(line);
}

/// Passes a program's output on at once, and on a terminal escapes its control characters.
pub struct Relay<W> {
    stream: W,
    /// The start of a character whose other bytes have yet to come.
    held: Vec<u8>,
    /// Whether its last line has no line break yet.
    pub is_mid_line: bool,
}

impl<W> Relay<W> {
    pub fn to(stream: W) -> Self {
        Self { stream, held: Vec::new(), is_mid_line: false }
    }
}

impl<W: Write + IsTerminal> Write for Relay<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.is_mid_line = bytes.last().map_or(self.is_mid_line, |&last| last != b'\n');
        if self.stream.is_terminal() {
            self.held.extend(bytes);
            let cut = str::from_utf8(&self.held).err().filter(|error| error.error_len().is_none());
            let whole: Vec<_> = self
                .held
                .drain(..cut.map_or(self.held.len(), |error| error.valid_up_to()))
                .collect();
            self.stream.write_all(describe::printable(&whole).as_bytes())?;
        } else {
            self.stream.write_all(bytes)?;
        }
        self.flush().map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.stream.flush()
    }
}
