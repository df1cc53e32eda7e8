//! An offline judge: it runs a program under limits, gives a verdict, and hunts for inputs that
//! fail.
//!
//! A program that uses it calls [`init`] first thing in `main`. It is not a sandbox.

pub mod bench;
mod checker;
mod compile;
mod complaint;
mod deprecated;
mod dialogue;
mod executables;
mod helpers;
mod hint;
mod java;
mod languages;
pub mod marking;
mod notice;
mod opinion;
mod parallel;
mod program;
pub mod references;
mod run;
mod runtime;
pub mod search;
mod shrink;
mod sources;
pub mod stress;
pub mod test_set;
mod verdict;

pub use complaint::CompileError;
pub use cp_workspace::cargo::{Profile, cargo};
pub use cp_workspace::{Case, Cases, Compare, Difference, Limits, Task, first_difference};
#[allow(deprecated)]
pub use deprecated::{Binaries, Workspace};
pub use helpers::Helpers;
#[doc(hidden)]
pub use languages::RUST_STACK_ON_WINDOWS;
pub use notice::{Notice, on_notice};
pub use parallel::{cores, in_parallel};
pub use program::Program;
pub use run::{Ending, Execution, OUTPUT_LIMIT, init, stop_descendants};
pub use sources::Sources;
pub use verdict::{Judge, Judgement, Rules, Terms, Verdict};
