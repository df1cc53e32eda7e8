//! Calls a checker, and tries it on known outputs before it is believed.

use crate::opinion::{CONVENTIONS_HINT, JURY_FAILED, Opinion, Stance, low_score};
use crate::run::Role;
use crate::{Limits, Program, notice};
use anyhow::{Context, Result, ensure};
use cp_workspace::Convention;
use std::fs;
use std::path::PathBuf;
use tempfile::TempDir;

const JUNK: &[u8] = b"this line is junk, and answers nothing\n";

/// What a checker or an interactor is handed, as files for as long as this lives.
pub struct Files {
    pub input: PathBuf,
    pub output: PathBuf,
    pub answer: PathBuf,
    dir: TempDir,
}

impl Files {
    pub fn new(input: &[u8], output: &[u8], answer: &[u8]) -> Result<Self> {
        let dir = TempDir::new()?;
        let write = |name: &str, bytes: &[u8]| {
            let path = dir.path().join(name);
            fs::write(&path, bytes).map(|()| path)
        };
        // A checker reads the jury's answer strictly, and would fail on a pasted space.
        let answer = write("answer", &cp_workspace::text::without_paste_marks(answer))?;
        Ok(Self { input: write("input", input)?, output: write("output", output)?, answer, dir })
    }

    /// The same for a checker and an interactor. The last is a folder, and must end in a slash.
    pub fn for_kattis(&self, program: &Program) -> Program {
        let feedback = format!("{}/", self.dir.path().display());
        program.with_first_args(&[self.input.clone(), self.answer.clone(), feedback.into()])
    }

    pub fn kattis_feedback(&self) -> String {
        let message = fs::read(self.dir.path().join("judgemessage.txt")).unwrap_or_default();
        String::from_utf8_lossy(&message).into_owned()
    }
}

/// With no `answer`, the output stands in for it.
pub fn check(
    checker: &Program,
    input: &[u8],
    output: &[u8],
    answer: Option<&[u8]>,
) -> Result<Opinion> {
    let stand_in = answer.unwrap_or(output);
    let show = |output: &[u8]| call(checker, input, output, stand_in);
    let ask = || {
        let is_credible =
            checker.juror.is_credible.get_or_init(|| is_credible(checker, stand_in, show));
        ensure!(*is_credible, low_score(checker));
        let opinion = show(output)?;
        if let Some(answer) = answer {
            return opinion.unless(checker, |failure| fails_alike(failure, || show(answer)));
        }
        notice::note(
            "with no right answer at hand, the checker gets the program's own output as the answer \
             too; that shows an output to be valid, not to be the best",
        );
        // The answer that it finds fault with is the program's own.
        if checker.juror.convention == Convention::Testlib && opinion.run.ending == JURY_FAILED {
            return Ok(opinion);
        }
        opinion.unless(checker, |failure| Ok(failure.looks_like_a_crash()))
    };
    ask().context("the checker failed")
}

/// Whether the checker fails on the stored answer in just the same way. Any other failure there
/// proves nothing: some packages store only the optimum, which is no valid output.
fn fails_alike(failure: &Opinion, on_answer: impl Fn() -> Result<Opinion>) -> Result<bool> {
    let control = on_answer()?;
    let words = |opinion: &Opinion| opinion.message.replace(|c: char| c.is_ascii_digit(), "");
    let is_alike = control.stance == Stance::Fails
        && control.run.ending == failure.run.ending
        && words(&control) == words(failure);
    // Numbers that change by themselves, such as a process's, are no difference.
    Ok(is_alike && (control.message == failure.message || on_answer()?.message != control.message))
}

/// A checker that is read by the wrong convention seems to accept everything. So it is shown junk,
/// and as it may just crash on that, the answer with its first digit changed.
fn is_credible(checker: &Program, answer: &[u8], show: impl Fn(&[u8]) -> Result<Opinion>) -> bool {
    let mut wrong = vec![("a line of junk", JUNK.to_vec())];
    if let Some(at) = answer.iter().position(u8::is_ascii_digit) {
        let other = if answer[at] == b'1' { b"2" } else { b"1" };
        wrong.push((
            "the answer with a digit changed",
            [&answer[..at], other, &answer[at + 1..]].concat(),
        ));
    }
    for (name, output) in wrong {
        match show(&output).map(|opinion| opinion.stance) {
            Ok(Stance::Accepts) => notice::warn(format!(
                "the checker {checker} accepts {name}, so it may accept a wrong answer; {CONVENTIONS_HINT}"
            )),
            Ok(Stance::AcceptsWithLowScore) => return false,
            _ => {}
        }
    }
    true
}

fn call(checker: &Program, input: &[u8], output: &[u8], answer: &[u8]) -> Result<Opinion> {
    let files = Files::new(input, output, answer)?;
    let (program, stdin) = match checker.juror.convention {
        Convention::Testlib => {
            (checker.with_args([&files.input, &files.output, &files.answer]), &[][..])
        }
        Convention::Cms => {
            (checker.with_args([&files.input, &files.answer, &files.output]), &[][..])
        }
        Convention::Kattis => (files.for_kattis(checker), output),
    };
    let run = program.run_as(Role::Trusted, stdin, Limits::HELPER)?;
    let mut opinion = Opinion::of(checker, run, &files.kattis_feedback())?;
    // The folder's name differs from call to call.
    let folder = files.dir.path().file_name().unwrap_or_default().to_string_lossy();
    opinion.message = opinion.message.replace(&*folder, "case");
    Ok(opinion)
}
