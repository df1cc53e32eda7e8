//! Runs a checker, with the arguments that its convention asks for.

use super::case::TestCase;
use super::files::Files;
use super::jury::{Decision, JuryProgram, Response};
use crate::process::launch::Role;
use anyhow::{Context, Result, bail};
use cp_workspace::{Convention, Limits};

pub struct Checker(pub JuryProgram);

impl Checker {
    /// If the case has no answer, the checker gets the output as the answer too.
    pub fn check(&self, case: &TestCase, output: &[u8]) -> Result<Response> {
        let Self(jury) = self;
        let show =
            |shown: &[u8]| self.call(&case.input, shown, case.answer.as_deref().unwrap_or(output));
        let ask = || {
            let response = show(output)?;
            if let Some(answer) = &case.answer {
                let is_broken = |failure: &Response| fails_alike(failure, || show(answer));
                let response = jury.pass_on(response, is_broken)?;
                // A checker that works on other cases can still have a bug that this case reaches.
                if response.decision == Decision::Fails
                    && response.looks_like_a_crash()
                    && is_broken(&response)?
                {
                    let failure = jury.program.failure(&response.run);
                    bail!("{failure}\nit crashes on this case's stored answer too");
                }
                return Ok(response);
            }
            // The checker says that the answer is wrong. Here the answer is the program's own
            // output, so this is a rejection, and not a fault in the task.
            if jury.blames_the_jury(&response) {
                return Ok(response);
            }
            jury.pass_on(response, |failure| Ok(failure.looks_like_a_crash()))
        };
        ask().context("the checker failed")
    }

    pub fn call(&self, input: &[u8], output: &[u8], answer: &[u8]) -> Result<Response> {
        let (Self(jury), files) = (self, Files::new(input, output, answer)?);
        let checker = &jury.program;
        let (program, stdin) = match jury.convention {
            Convention::Testlib => {
                (checker.with_args([&files.input, &files.output, &files.answer]), &[][..])
            }
            Convention::Cms => {
                (checker.with_args([&files.input, &files.answer, &files.output]), &[][..])
            }
            Convention::Kattis => (files.for_kattis(checker), output),
        };
        jury.response(program.run_as(Role::Trusted, stdin, Limits::HELPER)?, &files)
    }
}

/// Whether the checker fails on the stored answer in exactly the same way, and so is broken. Any
/// other failure proves nothing: some packages store only the optimum, which is not a valid output.
fn fails_alike(failure: &Response, on_answer: impl Fn() -> Result<Response>) -> Result<bool> {
    let control = on_answer()?;
    let words = |response: &Response| response.message.replace(|c: char| c.is_ascii_digit(), "");
    let is_alike = control.decision == Decision::Fails
        && control.run.ending == failure.run.ending
        && words(&control) == words(failure);
    // A number that changes on every run, such as a process ID, does not count as a difference.
    Ok(is_alike && (control.message == failure.message || on_answer()?.message != control.message))
}
