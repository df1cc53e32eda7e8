//! An offline judge: it finds tasks and cases, runs a program under limits, and gives a verdict.
//!
//! A program that uses it calls [`init`] first thing in `main`. It is not a sandbox.

pub mod bench;
mod cargo;
mod cases;
mod compare;
mod run;
mod shrink;
pub mod stress;
mod verdict;
mod workspace;

pub use cargo::{Binaries, Profile, cargo};
pub use cases::Case;
pub use compare::{Difference, first_difference};
pub use run::{Ending, Execution, Limits, OUTPUT_LIMIT, Program, init};
pub use verdict::{Judge, Judgement, Verdict};
pub use workspace::{Task, Workspace};
