//! A second opinion on every task.
//!
//! Each file in `tests/references/` is named after a task, shares no code with its solution, and
//! has three functions:
//!
//! - `inputs()`, a proptest strategy for inputs within the statement's limits;
//! - `answer(&mut Input)`, which refuses any other input, and so keeps shrunk inputs valid;
//! - `workloads()`, the worst inputs, for `cargo cp bench`.

mod generate;
mod input;

use anyhow::{Result, ensure};
use cp_judge::bench::Workload;
use proptest::strategy::{BoxedStrategy, Strategy, ValueTree};
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};

pub use input::Input;

/// What most references use.
pub mod prelude {
    pub use crate::generate::*;
    pub use crate::input::Input;
    pub use anyhow::{Context, Result, ensure};
    pub use cp_judge::bench::{Baseline, Workload};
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

pub struct Reference {
    module: &'static str,
    inputs: fn() -> BoxedStrategy<String>,
    answer: fn(&mut Input) -> Result<String>,
    pub workloads: fn() -> Vec<Workload>,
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
        self.read_all(&mut Input::new(text))
    }

    /// Fails on the wrong line breaks, too.
    pub fn validate(&self, text: &str) -> Result<()> {
        let mut input = Input::new(text);
        self.read_all(&mut input)?;
        ensure!(input.has_declared_layout(), "the line breaks are not the statement's");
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
