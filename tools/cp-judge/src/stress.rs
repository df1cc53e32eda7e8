//! A whole [search](crate::search) in one call, on one core.

#![allow(deprecated)]

use crate::search::{Origin, SHRINK_TIME, Search};
use crate::{Judge, Judgement, Program, Rules};
use anyhow::Result;
use std::time::Instant;

pub use crate::search::Shrinking;

#[deprecated(note = "use `search::Search`")]
pub struct Stress {
    pub judge: Judge,
    /// Prints an input, given a seed as its last argument.
    pub generator: Program,
    pub reference: Program,
    /// Fails on an invalid input. Without one nothing is shrunk, as the result might be invalid.
    pub validator: Option<Program>,
}

#[deprecated(note = "use `search::Search`")]
pub struct Failure {
    pub input: Vec<u8>,
    pub expected: Vec<u8>,
    pub judgement: Judgement,
    /// The seed and the length of the input that first failed.
    pub seed: u64,
    pub original_bytes: usize,
    pub shrinking: Shrinking,
}

#[deprecated(note = "use `search::Search`")]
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
        let search = Search {
            judge: self.judge.clone(),
            rules: Rules::default(),
            generator: self.generator.clone(),
            reference: Some(self.reference.clone()),
            validator: self.validator.clone(),
            trusts_generator: false,
            corners: Vec::new(),
            largest: Vec::new(),
            first_seed,
            runs,
        };
        let (_, found) = search.find(1, &|count| {
            progress(Progress::Generated(count));
            progress(Progress::Passed(count));
        })?;
        let Some(first) = found else { return Ok(None) };
        let seed = if let Origin::Seed(seed) = first.origin { seed } else { first_seed };
        let (start, mut best) = (Instant::now(), None);
        let shrinking =
            search.shrink(&first, &|| start.elapsed() < SHRINK_TIME, &mut |smaller| {
                progress(Progress::ShrunkTo(smaller.input.len()));
                best = Some(smaller);
            })?;
        let original_bytes = first.input.len();
        let best = best.unwrap_or(first);
        let (input, expected, judgement) =
            (best.input, best.expected.unwrap_or_default(), best.judgement);
        Ok(Some(Failure { input, expected, judgement, seed, original_bytes, shrinking }))
    }
}
