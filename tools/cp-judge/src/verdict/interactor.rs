//! Runs a solution against an interactor.

use super::case::TestCase;
use super::files::Files;
use super::jury::{GAVE_POINTS, JURY_FAILED, JuryProgram, Response};
use super::relay::{Relay, Talk};
use crate::process::execution::{Ending, Execution};
use crate::program::runnable::Program;
use anyhow::{Context, Result, ensure};
use cp_workspace::{Convention, Limits};
use std::fs;

pub struct Interactor(pub JuryProgram);

pub struct Dialogue {
    pub execution: Execution,
    /// `None` if the solution failed by itself.
    pub response: Option<Response>,
    /// Its last lines, each marked with its speaker.
    pub transcript: String,
    /// What the interactor wrote for a checker to read.
    pub log: Vec<u8>,
}

impl Interactor {
    /// An interactor that writes its LOG most likely accepts anything, and leaves the verdict to a checker.
    pub fn check_needs_no_checker(&self, log: &[u8]) -> Result<()> {
        let Self(JuryProgram { program, is_vouched_for, .. }) = self;
        ensure!(
            *is_vouched_for || log.trim_ascii().is_empty(),
            "the interactor {program} writes its LOG, but no checker reads it; add the checker, or \
             if it needs none, pass --convention testlib or set `convention` in the task's Cargo.toml"
        );
        Ok(())
    }

    pub fn talk_with(
        &self,
        solution: &Program,
        limits: Limits,
        case: &TestCase,
    ) -> Result<Dialogue> {
        let (Self(jury), answer) = (self, case.answer.as_deref());
        let interactor = &jury.program;
        let files = Files::new(&case.input, b"", answer.unwrap_or_default())?;
        let (called, successes) = match jury.convention {
            Convention::Kattis => (files.for_kattis(interactor), vec![Ending::Exited(42)]),
            _ => {
                let args =
                    [&files.input, &files.output].into_iter().chain(answer.map(|_| &files.answer));
                (interactor.with_args(args), vec![Ending::Exited(0), GAVE_POINTS])
            }
        };
        // It must outlast the solution, which it may spend all its time waiting for.
        let its_limits =
            Limits { time: Limits::HELPER.time + 10 * limits.wait(), ..Limits::HELPER };
        let relay = Relay::default();
        let Talk { played, judged, was_unprompted } =
            relay.talk((solution, limits), (&called, its_limits), &successes)?;

        let mut execution = solution.settle(played, limits)?;
        if relay.was_flooded() {
            execution.ending = Ending::TooMuchOutput;
        }
        let judged = interactor.settle(judged, its_limits).context("the interactor failed")?;
        // If the solution crashes, the interactor meets the end of its input, and says something like
        // "unexpected end of file". That is RE, so such a rejection does not count.
        let counts =
            was_unprompted || execution.ending == Ending::Exited(0) || judged.ending == JURY_FAILED;
        let response = counts.then(|| {
            let response = jury.response(judged, &files)?;
            jury.pass_on(response, |failure| Ok(failure.looks_like_a_crash()))
        });
        Ok(Dialogue {
            execution,
            response: response.transpose().context("the interactor failed")?,
            transcript: relay.transcript(),
            log: fs::read(&files.output).context("cannot read the interactor's LOG")?,
        })
    }
}
