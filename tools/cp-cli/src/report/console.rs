//! What the user sees. Colour and spinners appear only on a terminal.

use super::layout::Terminal;
use anstyle::{AnsiColor, Style};
use cp_judge::verdict::judge::Verdict;
use cp_workspace::{Task, describe};
use indicatif::ProgressBar;
use std::fmt::{self, Display};
use std::io::{self, ErrorKind, IsTerminal, Write};
use std::path::Path;
use std::sync::{Mutex, OnceLock};
use std::time::{Duration, Instant};

/// Why stdout could not be written.
static LOST_OUTPUT: OnceLock<String> = OnceLock::new();

/// `println!`, but a failed write is kept for [`lost_output`] instead of a panic.
macro_rules! say {
    ($($text:tt)*) => {
        $crate::report::console::print(format_args!("{}\n", format_args!($($text)*)))
    };
}
pub(crate) use say;

/// Leaves out the colours if stdout is not a terminal.
pub fn print(text: fmt::Arguments) {
    note_loss(anstream::stdout().write_all(text.to_string().as_bytes()));
}

/// Prints lines, and breaks the long ones between words if stdout is a terminal.
pub fn say_wrapped(text: &str) {
    say!("{}", Terminal::now().wrap(text));
}

pub fn print_as_it_is(text: &str) {
    note_loss(io::stdout().write_all(text.as_bytes()));
}

fn note_loss(written: io::Result<()>) {
    // A reader such as `head` may leave when it has seen enough.
    if let Err(error) = written
        && error.kind() != ErrorKind::BrokenPipe
    {
        let _ = LOST_OUTPUT.set(error.to_string());
    }
}

pub fn lost_output() -> Option<&'static String> {
    LOST_OUTPUT.get()
}

/// A line on stderr that says what is going on, until it is dropped.
pub struct Progress {
    spinner: ProgressBar,
    last_announced: Mutex<Instant>,
}

impl Progress {
    pub fn start(message: &str) -> Self {
        let spinner = ProgressBar::new_spinner().with_message(message.to_owned());
        if !spinner.is_hidden() {
            spinner.enable_steady_tick(Duration::from_millis(100));
        }
        Self { spinner, last_announced: Instant::now().into() }
    }

    pub fn during<T>(message: &str, work: impl FnOnce() -> T) -> T {
        let _progress = Self::start(message);
        work()
    }

    /// `work` gets a function that names the file which is being judged.
    pub fn while_judging<T>(work: impl FnOnce(&dyn Fn(&Path)) -> T) -> T {
        let progress = Self::start("judging");
        work(&|file| progress.announce_at_times(|| format!("judging {}", file.display())))
    }

    pub fn update(&self, message: String) {
        self.spinner.set_message(message);
    }

    /// Like `update`, but where there is no terminal it prints a line.
    pub fn announce(&self, message: String) {
        if self.spinner.is_hidden() { tell(message) } else { self.update(message) }
    }

    /// Announces, unless it has done so too recently.
    pub fn announce_at_times(&self, message: impl FnOnce() -> String) {
        let interval = Duration::from_millis(if self.spinner.is_hidden() { 3000 } else { 100 });
        if let Ok(mut last) = self.last_announced.lock()
            && last.elapsed() >= interval
        {
            *last = Instant::now();
            self.announce(message());
        }
    }

    pub fn count(&self, done: usize, all: usize, noun: &str) {
        self.announce_at_times(|| format!("{done} of {} done", describe::count(all, noun)));
    }

    /// Takes the line away while `print` writes.
    pub fn around<T>(&self, print: impl FnOnce() -> T) -> T {
        self.spinner.suspend(print)
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.spinner.finish_and_clear();
    }
}

/// A line on stderr.
pub fn tell(message: impl Display) {
    let _ = anstream::stderr().write_all(format!("{message}\n").as_bytes());
}

pub fn error(error: &anyhow::Error) {
    tell_as(&paint("error", false), format!("{error:#}"));
}

pub fn warning(message: impl Display) {
    tell_as("warning", message);
}

pub fn note(message: impl Display) {
    tell_as("note", message);
}

/// The message may quote a file's name or a program's words, so it is made safe for a terminal.
fn tell_as(label: &str, message: impl Display) {
    tell(format!("{label}: {}", describe::printable(message.to_string().as_bytes())));
}

pub fn note_from_the_judge(text: &str) {
    // It can come in the middle of any work, so it must wipe a spinner's line itself.
    if io::stderr().is_terminal() {
        let _ = io::stderr().write_all(b"\r\x1B[2K");
    }
    note(text);
}

pub fn clear_screen() {
    if io::stdout().is_terminal() {
        print(format_args!("\x1B[2J\x1B[H"));
        let _ = io::stdout().flush();
    }
}

pub fn paint(text: &str, is_good: bool) -> String {
    let colour = if is_good { AnsiColor::Green } else { AnsiColor::Red };
    let style = Style::new().bold().fg_color(Some(colour.into()));
    format!("{style}{text}{style:#}")
}

pub fn verdict(verdict: Verdict) -> String {
    paint(&format!("{:<3}", verdict.code()), verdict == Verdict::Accepted)
}

/// To the microsecond.
pub fn milliseconds(time: Duration) -> f64 {
    time.as_micros() as f64 / 1000.0
}

/// The width of a table's column of task names.
pub fn name_width(tasks: &[Task]) -> usize {
    tasks.iter().map(|task| task.name.len()).fold("task".len(), usize::max)
}
