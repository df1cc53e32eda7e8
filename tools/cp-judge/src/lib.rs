//! An offline judge. Each of its four folders uses only those before it.
//!
//! A program that uses it calls [`process::init`] first thing in `main`. It is not a sandbox.

pub mod bench;
pub mod course;
pub mod export;
pub mod process;
pub mod program;
pub mod stress;
pub mod suite;
pub mod testing;
pub mod verdict;
pub mod watch;
pub mod work;
