//! Calls a checker, by its convention.

use crate::opinion::{CONVENTIONS_HINT, Opinion, printed_number};
use crate::run::Role;
use crate::{Ending, Execution, Limits, Program, notice};
use anyhow::{Context, Result, ensure};
use cp_workspace::Convention;
use std::fs;
use std::path::PathBuf;
use tempfile::TempDir;

const JUNK: &[u8] = b"this line is junk, and answers nothing\n";

/// testlib's exit code for "the jury's own answer is wrong", among other failures.
pub const JURY_FAILED: Ending = Ending::Exited(3);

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
        let answer = write("answer", &cp_workspace::without_paste_marks(answer))?;
        Ok(Self { input: write("input", input)?, output: write("output", output)?, answer, dir })
    }

    /// The same for a checker and an interactor. The last is a folder, and must end in a slash.
    pub fn kattis_args(&self) -> Vec<PathBuf> {
        vec![self.input.clone(), self.answer.clone(), self.dir.path().join("")]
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
    if answer.is_none() {
        notice::note(
            "with no right answer at hand, the checker gets the program's own output as the answer \
             too; that shows an output to be valid, not to be the best",
        );
    }
    let ask = || {
        let stand_in = answer.unwrap_or(output);
        ensure!(
            *checker.juror.is_credible.get_or_init(|| is_credible(checker, input, stand_in)),
            "{checker} accepts a line of junk and prints a number, which may be a score; {CONVENTIONS_HINT}"
        );
        let (run, opinion) = call(checker, input, output, stand_in)?;
        // The answer that it finds fault with is the program's own.
        if answer.is_none()
            && checker.juror.convention == Convention::Testlib
            && run.ending == JURY_FAILED
        {
            return Ok(Opinion { accepts: false, message: run.stderr });
        }
        opinion
    };
    ask().context("the checker failed")
}

/// A checker that is read by the wrong convention seems to accept everything, so it is shown junk.
/// If it just fails on that, it may yet do its job on a real output.
fn is_credible(checker: &Program, input: &[u8], answer: &[u8]) -> bool {
    let Ok((run, Ok(Opinion { accepts: true, .. }))) = call(checker, input, JUNK, answer) else {
        return true;
    };
    if checker.juror.convention == Convention::Testlib && printed_number(&run).is_some() {
        return false;
    }
    notice::warn(format!(
        "the checker {checker} accepts a line of junk, so it may accept anything"
    ));
    true
}

/// The outer error is that it did not start, and the inner that it gave no verdict.
fn call(
    checker: &Program,
    input: &[u8],
    output: &[u8],
    answer: &[u8],
) -> Result<(Execution, Result<Opinion>)> {
    let files = Files::new(input, output, answer)?;
    let (program, stdin) = match checker.juror.convention {
        Convention::Testlib => {
            (checker.with_args([&files.input, &files.output, &files.answer]), &[][..])
        }
        Convention::Cms => {
            (checker.with_args([&files.input, &files.answer, &files.output]), &[][..])
        }
        Convention::Kattis => (checker.with_args(files.kattis_args()), output),
    };
    let run = program.run_as(Role::Trusted, stdin, Limits::HELPER)?;
    let opinion = Opinion::of(checker, checker.juror.convention, &run, &files.kattis_feedback());
    Ok((run, opinion))
}
