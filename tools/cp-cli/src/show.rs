//! What the user sees. Colour and progress appear only on a terminal.

use anstream::{eprintln, println};
use anstyle::{AnsiColor, Style};
use cp_judge::{Difference, Ending, Judgement, Verdict};
use indicatif::ProgressBar;
use std::fmt::Display;
use std::time::Duration;

const WIDTH: usize = 72;
const INPUT_LINES: usize = 12;
const OTHER_LINES: usize = 6;

/// A line on stderr that says what is going on, until it is dropped.
pub struct Progress(ProgressBar);

impl Progress {
    pub fn start(message: &str) -> Self {
        let spinner = ProgressBar::new_spinner().with_message(message.to_owned());
        if !spinner.is_hidden() {
            spinner.enable_steady_tick(Duration::from_millis(100));
        }
        Self(spinner)
    }

    pub fn update(&self, message: String) {
        self.0.set_message(message);
    }

    /// Takes the line away while `print` writes.
    pub fn around<T>(&self, print: impl FnOnce() -> T) -> T {
        self.0.suspend(print)
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.0.finish_and_clear();
    }
}

pub fn error(error: &anyhow::Error) {
    eprintln!("{}: {error:#}", paint("error", false));
}

pub fn note(message: impl Display) {
    eprintln!("note: {message}");
}

pub fn paint(text: &str, is_good: bool) -> String {
    let colour = if is_good { AnsiColor::Green } else { AnsiColor::Red };
    let style = Style::new().bold().fg_color(Some(colour.into()));
    format!("{style}{text}{style:#}")
}

pub fn verdict(verdict: Verdict) -> String {
    paint(&format!("{:<3}", verdict.code()), verdict == Verdict::Accepted)
}

pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// To the microsecond.
pub fn milliseconds(time: Duration) -> f64 {
    time.as_micros() as f64 / 1000.0
}

pub fn memory(kib: Option<u64>) -> String {
    kib.map_or("-".to_owned(), |kib| format!("{:.1} MB", kib as f64 / 1024.0))
}

/// A part of `line` that fits the screen, starting at character `from`, with control codes escaped.
pub fn clip(line: &str, from: usize) -> String {
    let escape =
        |c: char| if c.is_control() { c.escape_debug().to_string() } else { c.to_string() };
    let shown: String = line.chars().skip(from).take(WIDTH).map(escape).collect();
    let dots = |is_cut| if is_cut { "..." } else { "" };
    format!("{}{shown}{}", dots(from > 0), dots(line.chars().nth(from + WIDTH).is_some()))
}

pub fn input(text: &[u8]) {
    block("input", text, INPUT_LINES);
}

pub fn output(label: &str, text: &[u8]) {
    block(label, text, OTHER_LINES);
}

fn block(label: &str, text: &[u8], most_lines: usize) {
    let text = String::from_utf8_lossy(text);
    println!("  {label}:{}", if text.is_empty() { " (nothing)" } else { "" });
    let mut lines = text.lines();
    lines.by_ref().take(most_lines).for_each(|line| println!("    {}", clip(line, 0)));
    if let more @ 1.. = lines.count() {
        println!("    ... and {}", count(more, "more line"));
    }
}

/// Why a run failed.
pub fn cause(judgement: &Judgement) {
    if let Some(Difference { line, expected, actual }) = &judgement.difference {
        let characters = |text: &Option<String>| text.clone().unwrap_or_default();
        let (a, b) = (characters(expected), characters(actual));
        let common = a.chars().zip(b.chars()).take_while(|(a, b)| a == b).count();
        let from = if common < WIDTH - 10 { 0 } else { common - 20 };
        let part = |text: &Option<String>| match text.as_deref() {
            None => "(no more lines)".to_owned(),
            Some("") => "(an empty line)".to_owned(),
            Some(text) => clip(text, from),
        };
        println!("  first difference, on line {line}:");
        println!("    expected: {}\n    actual:   {}", part(expected), part(actual));
    }
    let execution = &judgement.execution;
    if execution.ending != Ending::Exited(0) {
        println!("  the program {}", execution.ending);
    }
    let stderr: Vec<_> = execution.stderr.trim().lines().collect();
    if !stderr.is_empty() {
        output(
            "end of stderr",
            stderr[stderr.len().saturating_sub(OTHER_LINES)..].join("\n").as_bytes(),
        );
    }
}
