//! Hunts for the smallest input on which a program disagrees with a reference.

use crate::shrink::{shrink, size};
use crate::{Judge, Judgement, Program, Verdict};
use anyhow::{Context, Result};
use std::collections::{BTreeSet, HashSet};

/// Inputs are made this many at a time, and tried smallest first.
const BATCH: u64 = 500;
/// Shrinking stops after this much effort. It is counted in runs, so that a seed repeats exactly.
const SHRINK_EFFORT: u32 = 6000;
const EFFORT_OF_A_TIME_OUT: u32 = 60;

pub struct Stress {
    pub judge: Judge,
    /// Prints an input, given a seed as its last argument.
    pub generator: Program,
    pub reference: Program,
    /// Fails on an invalid input. Without one nothing is shrunk, as the result might be invalid.
    pub validator: Option<Program>,
}

pub struct Failure {
    pub input: Vec<u8>,
    pub expected: Vec<u8>,
    pub judgement: Judgement,
    /// The seed and the length of the input that first failed.
    pub seed: u64,
    pub original_bytes: usize,
    pub shrinking: Shrinking,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Shrinking {
    /// There is no validator, or it refuses even the generated input.
    NoValidator,
    Finished,
    RanOutOfEffort,
}

pub enum Progress {
    Generated(u64),
    Passed(u64),
    ShrunkTo(usize),
}

impl Stress {
    /// Tries the inputs for `runs` seeds in a row. An error is the generator's or the reference's.
    pub fn run(
        &self,
        first_seed: u64,
        runs: u64,
        progress: &dyn Fn(Progress),
    ) -> Result<Option<Failure>> {
        for start in (0..runs).step_by(BATCH as usize) {
            let mut batch = BTreeSet::new();
            for run in start..runs.min(start + BATCH) {
                let seed = first_seed.wrapping_add(run);
                let input =
                    self.generator.with_number(seed).output(b"").context("the generator failed")?;
                batch.insert((size(&input), input, seed));
                progress(Progress::Generated(run + 1));
            }
            let mut previous = None;
            for (run, (_, input, seed)) in (start..).zip(&batch) {
                if previous.replace(input) != Some(input) {
                    let expected = self
                        .reference
                        .output(input)
                        .with_context(|| format!("no answer for the input of seed {seed}"))?;
                    let judgement = self.judge(input, &expected)?;
                    if judgement.verdict != Verdict::Accepted {
                        let (input, original_bytes, shrinking) =
                            (input.clone(), input.len(), Shrinking::NoValidator);
                        let failure = Failure {
                            input,
                            expected,
                            judgement,
                            seed: *seed,
                            original_bytes,
                            shrinking,
                        };
                        return Ok(Some(self.shrink(failure, progress)));
                    }
                }
                progress(Progress::Passed(run + 1));
            }
        }
        Ok(None)
    }

    /// A busy machine can cause one time-out, so it takes two.
    fn judge(&self, input: &[u8], expected: &[u8]) -> Result<Judgement> {
        let judgement = self.judge.judge(input, expected)?;
        if judgement.verdict == Verdict::TimeLimit {
            self.judge.judge(input, expected)
        } else {
            Ok(judgement)
        }
    }

    fn shrink(&self, mut failure: Failure, progress: &dyn Fn(Progress)) -> Failure {
        let is_valid =
            |input: &[u8]| self.validator.as_ref().is_some_and(|v| v.output(input).is_ok());
        if !is_valid(&failure.input) {
            return failure;
        }
        let (mut tried, mut effort) = (HashSet::new(), 0);
        let text = String::from_utf8_lossy(&failure.input).into_owned();
        let finished = shrink(&text, &mut |candidate| {
            let input = candidate.as_bytes();
            if effort >= SHRINK_EFFORT {
                return None;
            }
            if !tried.insert(candidate.to_owned()) {
                return Some(false);
            }
            effort += 1;
            let Some(Ok(expected)) = is_valid(input).then(|| self.reference.output(input)) else {
                return Some(false);
            };
            // Once the failure is known to be a time-out, another needs no confirming.
            let is_slow = failure.judgement.verdict == Verdict::TimeLimit;
            let judgement = if is_slow {
                self.judge.judge(input, &expected)
            } else {
                self.judge(input, &expected)
            };
            let Some(judgement) = judgement.ok().filter(|j| j.verdict != Verdict::Accepted) else {
                return Some(false);
            };
            effort +=
                if judgement.verdict == Verdict::TimeLimit { EFFORT_OF_A_TIME_OUT } else { 0 };
            progress(Progress::ShrunkTo(input.len()));
            (failure.input, failure.expected, failure.judgement) =
                (input.to_vec(), expected, judgement);
            Some(true)
        });
        let shrinking = if finished { Shrinking::Finished } else { Shrinking::RanOutOfEffort };
        Failure { shrinking, ..failure }
    }
}
