//! Calls a checker by its convention.

use super::case::TestCase;
use super::files::Files;
use super::opinion::{JURY_FAILED, Juror, Opinion, Stance};
use crate::process::launch::Role;
use anyhow::{Context, Result};
use cp_workspace::{Convention, Limits};

pub struct Checker(pub Juror);

impl Checker {
    /// If the case has no answer, the output stands in for it.
    pub fn check(&self, case: &TestCase, output: &[u8]) -> Result<Opinion> {
        let Self(juror) = self;
        let show =
            |shown: &[u8]| self.call(&case.input, shown, case.answer.as_deref().unwrap_or(output));
        let ask = || {
            let opinion = show(output)?;
            if let Some(answer) = &case.answer {
                return juror.pass_on(opinion, |failure| fails_alike(failure, || show(answer)));
            }
            // The answer that it finds fault with is the program's own.
            if juror.convention == Convention::Testlib && opinion.run.ending == JURY_FAILED {
                return Ok(opinion);
            }
            juror.pass_on(opinion, |failure| Ok(failure.looks_like_a_crash()))
        };
        ask().context("the checker failed")
    }

    pub fn call(&self, input: &[u8], output: &[u8], answer: &[u8]) -> Result<Opinion> {
        let (Self(juror), files) = (self, Files::new(input, output, answer)?);
        let checker = &juror.program;
        let (program, stdin) = match juror.convention {
            Convention::Testlib => {
                (checker.with_args([&files.input, &files.output, &files.answer]), &[][..])
            }
            Convention::Cms => {
                (checker.with_args([&files.input, &files.answer, &files.output]), &[][..])
            }
            Convention::Kattis => (files.for_kattis(checker), output),
        };
        juror.opinion(program.run_as(Role::Trusted, stdin, Limits::HELPER)?, &files)
    }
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
