//! Chooses the programs that make a task's inputs and answers.
//!
//! They are the generator, the reference solution and the validator. Each comes from the command
//! line, or else from the task's settings, or else from `tests/references/`.

use super::references::Reference;
use super::session::Session;
use crate::process::execution::Ending;
use crate::process::launch::Role;
use crate::program::runnable::Program;
use crate::verdict::case::TestCase;
use crate::verdict::notes::Notes;
use crate::verdict::rules::Rules;
use anyhow::{Context, Result, anyhow, bail};
use cp_workspace::text::with_plain_endings;
use cp_workspace::{Convention, Limits, Task, describe};

pub struct Helpers {
    /// Prints an input, given a seed as its last argument.
    pub generator: Program,
    /// A task with a checker or an interactor can do without.
    pub reference: Option<Program>,
    /// Fails on an invalid input. Without it no input is shrunk, as the result might be invalid.
    pub validator: Option<Program>,
    /// Whether the generator and the validator are from one reference, whose tests show that they
    /// agree.
    pub trusts_generator: bool,
    /// Tried before the generated inputs.
    pub corners: Vec<String>,
    /// Tried after the generated inputs.
    pub largest: Vec<String>,
    /// Kattis's validators accept with exit code 42.
    is_kattis: bool,
}

impl Helpers {
    /// `None` if the task has no generator.
    pub(crate) fn of(session: &Session, task: &Task) -> Result<Option<Self>> {
        let (sources, options, table) = (&session.sources, &session.options, &task.table);
        let generator = sources.helper(task, "generator", &options.generator, &table.generator)?;
        let reference = sources.helper(task, "reference", &options.reference, &table.reference)?;
        let validator = sources.helper(task, "validator", &options.validator, &table.validator)?;
        let is_complete = generator.is_some() && (reference.is_some() || session.is_dialogue(task));
        let stored = if is_complete { None } else { session.references.of(task)? };
        let stored = stored.as_ref();

        let program = |action| stored.map(|stored: &Reference| stored.program(action));
        let has_own_generator = generator.is_some();
        let Some(generator) = generator.or(program("generate")) else { return Ok(None) };
        // With the user's own generator, only its inputs are used. With the user's own reference,
        // the largest inputs are left out, because a brute force cannot answer them.
        let (mut corners, mut largest) = (Vec::new(), Vec::new());
        if let Some(stored) = stored.filter(|_| !has_own_generator) {
            corners = stored.corners()?;
            if reference.is_none() {
                largest.extend(stored.workloads()?.into_iter().map(|workload| workload.input));
            }
        }
        Ok(Some(Self {
            trusts_generator: !has_own_generator && validator.is_none(),
            corners,
            largest,
            generator,
            reference: reference.map(|it| it.in_fresh_folder(task)).or(program("answer")),
            is_kattis: options.convention.or(table.convention) == Some(Convention::Kattis),
            validator: validator.or(program("validate")),
        }))
    }

    /// A shell command often writes to a file, so two copies of it should not run at once.
    pub(crate) fn needs_shell(&self) -> bool {
        let mut programs = self.reference.iter().chain(&self.validator).chain([&self.generator]);
        programs.any(Program::needs_shell)
    }

    pub(crate) fn generate(&self, seed: u64, limits: Limits) -> Result<Vec<u8>> {
        let run = self.generator.with_args([seed.to_string()]).run_to_success(b"", limits);
        Ok(with_plain_endings(
            run.with_context(|| format!("the generator failed on seed {seed}"))?.stdout,
        ))
    }

    /// `None` if there is no reference.
    pub(crate) fn answer(&self, input: &[u8], limits: Limits) -> Result<Option<Vec<u8>>> {
        let Some(reference) = &self.reference else { return Ok(None) };
        Ok(Some(with_plain_endings(reference.run_to_success(input, limits)?.stdout)))
    }

    /// The answer to one of the largest inputs. `None` if the reference refuses the input or is too
    /// slow for it, as a workload may be meant only for timing.
    pub(crate) fn answer_to_largest(&self, input: &[u8], notes: &Notes) -> Result<Option<Vec<u8>>> {
        let Some(reference) = &self.reference else { return Ok(None) };
        let run = reference.run_as(Role::Trusted, input, Limits::HELPER)?;
        if run.ending == Ending::Exited(0) && self.objection(input, Limits::GENEROUS)?.is_none() {
            return Ok(Some(with_plain_endings(run.stdout)));
        }
        notes.give(&format!(
            "a workload is left out, because {reference} refuses it or takes over 10 s; if the \
             workload is only for timing, move it to `benchmarks`"
        ));
        Ok(None)
    }

    /// The reference's answer to a sample, and whether it is right. `None` if it refuses the sample
    /// or is too slow for it, which is no fault in a brute force.
    pub(crate) fn on_sample(
        &self,
        rules: &Rules,
        sample: &TestCase,
    ) -> Result<Option<(Vec<u8>, bool)>> {
        let Some(reference) = &self.reference else { return Ok(None) };
        let run = reference
            .run_as(Role::Trusted, &sample.input, Limits::HELPER)
            .context("the reference failed")?;
        if run.ending != Ending::Exited(0) {
            return Ok(None);
        }
        let answer = with_plain_endings(run.stdout);
        let is_right = rules.takes_as_answer(sample, &answer)?;
        Ok(Some((answer, is_right)))
    }

    pub(crate) fn wrong_on(&self, sample: &TestCase, answer: &[u8]) -> anyhow::Error {
        let reference = self.reference.as_ref().map(Program::to_string).unwrap_or_default();
        let outputs = describe::outputs(sample.answer.as_deref().unwrap_or_default(), answer, None);
        anyhow!(
            "the reference {reference} fails sample {}; fix the reference or the sample, or give \
             the task a checker if several answers are right\n{}{}",
            sample.name,
            describe::input(&sample.input),
            outputs.trim_end()
        )
    }

    /// Why the validator rejects `input`. `None` if it accepts it, or there is no validator.
    pub(crate) fn objection(&self, input: &[u8], limits: Limits) -> Result<Option<String>> {
        let Some(validator) = &self.validator else { return Ok(None) };
        let run = validator.run_as(Role::Trusted, input, limits).context("the validator failed")?;
        match run.ending {
            Ending::Exited(0) => Ok(None),
            Ending::Exited(42) if self.is_kattis => Ok(None),
            Ending::Exited(42) => bail!(
                "the validator {validator} exits with 42; if it was written for Kattis, pass \
                 --convention kattis, or set `convention` in the task's Cargo.toml"
            ),
            Ending::Exited(_) | Ending::Signalled(_) => Ok(Some(validator.failure(&run))),
            _ => bail!("the validator {}", validator.failure(&run)),
        }
    }
}
