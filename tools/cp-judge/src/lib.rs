//! An offline judge. A program that uses it calls [`process::init`] first thing in `main`. It is
//! not a sandbox.

// The layers. Each uses only those above it.
pub mod process;

pub mod program;

pub mod verdict;

pub mod suite;

// The jobs, side by side.
pub mod bench;
pub mod class;
pub mod course;
pub mod export;
pub mod stress;
pub mod testing;
pub mod watch;
