//! An offline judge: it runs a program under limits, gives a verdict, and hunts for inputs that fail.
//!
//! A program that uses it calls [`init`] first thing in `main`. It is not a sandbox.

pub mod bench;
mod checker;
mod dialogue;
mod program;
mod run;
pub mod search;
mod shrink;
mod sources;
pub mod stress;
mod verdict;
mod workspace;

pub use cp_workspace::cargo::{Profile, cargo};
pub use cp_workspace::{Case, Cases, Compare, Difference, Limits, Task, first_difference};
pub use program::Program;
pub use run::{Ending, Execution, OUTPUT_LIMIT, init};
pub use sources::{CompileError, Sources};
pub use verdict::{Judge, Judgement, Rules, Verdict};
pub use workspace::{Binaries, Workspace};
