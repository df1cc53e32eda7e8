//! A second opinion on every task.
//!
//! Each file in `tests/references/` is a task's generator and second solution. `docs/references.md`
//! says how to write one.

mod generate;
mod input;

// References stored in formats 1 and 2 say `cp_judge::bench::...`. The real `cp-judge` is slow to
// build, so this crate takes that name for itself.
#[allow(unused_extern_crates)]
extern crate self as cp_judge;
pub use cp_workspace::bench;

use anyhow::{Result, ensure};
use cp_workspace::bench::Workload;
use proptest::strategy::{BoxedStrategy, Strategy, ValueTree};
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};

pub use input::Input;

/// What most references use.
pub mod prelude {
    pub use crate::generate::*;
    pub use crate::input::Input;
    pub use anyhow::{Context, Result, ensure};
    pub use cp_workspace::bench::{Baseline, Workload};
    pub use itertools::Itertools;
    pub use num_bigint::{BigInt, BigUint};
    pub use proptest::collection::vec;
    pub use proptest::prelude::{Just, Strategy, any, prop_oneof};
    pub use proptest::sample::select;
}

pub mod references {
    use proptest::strategy::Strategy;
    include!(concat!(env!("OUT_DIR"), "/references.rs"));
}

/// What a reference gets if it does not have these functions.
#[allow(dead_code, reason = "every reference may have its own")]
mod optional {
    pub fn benchmarks() -> Vec<super::Workload> {
        Vec::new()
    }

    pub fn corners() -> Vec<String> {
        Vec::new()
    }

    pub fn known_answers() -> Vec<(&'static str, &'static str)> {
        Vec::new()
    }
}

pub struct Reference {
    module: &'static str,
    inputs: fn() -> BoxedStrategy<String>,
    answer: fn(&mut Input) -> Result<String>,
    pub workloads: fn() -> Vec<Workload>,
    pub benchmarks: fn() -> Vec<Workload>,
    pub corners: fn() -> Vec<String>,
    known_answers: fn() -> Vec<(&'static str, &'static str)>,
}

impl Reference {
    pub fn of(task: &str) -> Option<&'static Self> {
        references::ALL.iter().find(|reference| reference.module == task.replace('-', "_"))
    }

    pub fn generate(&self, seed: u64) -> String {
        sample((self.inputs)(), seed)
    }

    /// Fails on values that the statement does not allow, however they are laid out.
    pub fn answer(&self, text: &str) -> Result<String> {
        self.known(text)
            .map_or_else(|| self.read_all(&mut Input::new(text)), |answer| Ok(answer.into()))
    }

    /// The workloads' inputs, whatever their targets.
    pub fn largest(&self) -> Vec<String> {
        (self.workloads)().into_iter().map(|workload| workload.input).collect()
    }

    fn known(&self, text: &str) -> Option<&'static str> {
        (self.known_answers)()
            .into_iter()
            .find(|(input, _)| *input == text)
            .map(|(_, answer)| answer)
    }

    /// Fails on the wrong line breaks, too.
    pub fn validate(&self, text: &str) -> Result<()> {
        if self.known(text).is_some() {
            return Ok(());
        }
        let mut input = Input::new(text);
        self.read_all(&mut input)?;
        ensure!(input.has_declared_layout(), "the line breaks are not the statement's");
        ensure!(!input.has_padding, "a number has leading zeros");
        Ok(())
    }

    fn read_all(&self, input: &mut Input) -> Result<String> {
        let answer = (self.answer)(input)?;
        ensure!(input.rest().is_empty(), "the input goes on after the last value");
        Ok(answer + "\n")
    }
}

/// The value that `strategy` gives for `seed`: the same on every run.
pub fn sample<S: Strategy>(strategy: S, seed: u64) -> S::Value {
    let rng = TestRng::from_seed(RngAlgorithm::ChaCha, &seed.to_le_bytes().repeat(4));
    let mut runner = TestRunner::new_with_rng(Config::default(), rng);
    strategy.new_tree(&mut runner).expect("the strategy filters out too much").current()
}
