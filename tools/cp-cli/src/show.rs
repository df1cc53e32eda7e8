//! What the user sees. Colour and spinners appear only on a terminal.

use crate::Status;
use anstyle::{AnsiColor, Style};
use cp_judge::{Ending, Judge, Judgement, Notice, Verdict};
use cp_workspace::{Statement, Task, Workspace, describe};
use indicatif::ProgressBar;
use std::fmt::{self, Display};
use std::io::{self, ErrorKind, IsTerminal, Write};
use std::sync::{Mutex, OnceLock};
use std::time::{Duration, Instant};

pub use cp_workspace::describe::count;

/// Why stdout could not be written.
static LOST_OUTPUT: OnceLock<String> = OnceLock::new();

/// `println!`, but a failed write is reported by [`finish`] instead of a panic.
macro_rules! say {
    ($($text:tt)*) => {
        $crate::show::print(format_args!("{}\n", format_args!($($text)*)))
    };
}
pub(crate) use say;

/// Leaves out the colours if stdout is not a terminal.
pub fn print(text: fmt::Arguments) {
    note_loss(anstream::stdout().write_all(text.to_string().as_bytes()));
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

pub fn finish(status: Status) -> Status {
    LOST_OUTPUT
        .get()
        .map_or(status, |cause| Status::SetUpError.report(anyhow::anyhow!("cannot print: {cause}")))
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

pub fn notice(notice: &Notice) {
    // It can come in the middle of any work, so it must wipe a spinner's line itself.
    if io::stderr().is_terminal() {
        let _ = io::stderr().write_all(b"\r\x1B[2K");
    }
    match notice {
        Notice::Note(text) => note(text),
        Notice::Warning(text) => warning(text),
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

pub fn memory(kib: Option<u64>) -> String {
    kib.map_or("-".to_owned(), |kib| format!("{:.1} MB", kib as f64 / 1024.0))
}

/// Why a run failed, but for the difference.
pub fn cause(judge: &Judge, judgement: &Judgement, debug: bool) -> String {
    let execution = &judgement.execution;
    let mut text = conversation(judgement, debug);
    let speaker = if judgement.transcript.is_some() { "the jury says" } else { "the checker says" };
    text += &describe::end_of(speaker, &judgement.message, 6);
    if execution.was_waiting(judge.limits) {
        text += &format!("  the program slept or waited for {:.1?}\n", judge.limits.wait());
        if judgement.transcript.is_some() {
            text += "  hint: flush the output after each line, and read only what the interactor sends\n";
        }
    } else if execution.ending != Ending::Exited(0) && judgement.verdict != Verdict::WrongAnswer {
        text += &format!("  the program {}\n", execution.ending);
    }
    text + &stderr(judgement, debug)
}

pub fn stderr(judgement: &Judgement, debug: bool) -> String {
    judgement.execution.end_of_stderr(if debug { 40 } else { 6 })
}

/// The end of a dialogue, if the run was one.
pub fn conversation(judgement: &Judgement, debug: bool) -> String {
    let transcript = judgement.transcript.as_deref().unwrap_or_default();
    describe::end_of("end of the conversation", transcript, if debug { 40 } else { 8 })
}

/// Says so if a limit is used up before the program has done anything.
pub fn runtime_hint(judge: &Judge, verdict: Verdict) {
    let flag = match verdict {
        Verdict::MemoryLimit => "--memory-limit",
        Verdict::TimeLimit if judge.program.has_runtime() => "--time-limit",
        _ => return,
    };
    if judge
        .program
        .run(b"", judge.limits)
        .is_ok_and(|run| Verdict::of_ending(run.ending) == Some(verdict))
    {
        note(format!(
            "it gets {} even with no input; if its runtime alone needs that much, raise {flag}",
            verdict.code()
        ));
    }
}

/// One next step, if any applies. With `can_debug`, the program was built without `--debug`.
pub fn hint(
    judge: &Judge,
    judgement: &Judgement,
    expected: Option<&[u8]>,
    can_debug: bool,
) -> String {
    let debug = (can_debug && judgement.may_gain_from_debug(judge))
        .then_some("--debug checks for overflow and for an index out of range");
    judgement
        .hint_on_comparing(expected)
        .or(debug)
        .map_or(String::new(), |hint| format!("  hint: {hint}\n"))
}

/// A generated input may rest on our guess at what the statement means.
pub fn reading(workspace: &Workspace, task: &Task) {
    let text = Statement::of(workspace, task).map(|it| it.text).unwrap_or_default();
    let header = text.split("\n\nLimits: ").next().unwrap_or_default();
    if let Some((_, reading)) = header.split_once("**Our reading:**") {
        note(format!(
            "{}'s generated cases follow our own guess where its statement is silent. Our reading:{reading}",
            task.name
        ));
    }
}
