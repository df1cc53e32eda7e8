//! A source file or a command, as something to run.

pub(crate) mod command;
mod compile;
pub mod compile_error;
pub(crate) mod crates;
pub(crate) mod folder;
mod java;
pub(crate) mod languages;
pub mod runnable;
pub(crate) mod runtime;
mod shell;
pub mod sources;
pub(crate) mod submission;
mod warnings;
