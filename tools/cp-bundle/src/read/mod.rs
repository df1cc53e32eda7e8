//! Reads a task and its libraries from Cargo and from disk.

pub mod cargo;
mod fastout;
mod features;
mod files;
mod load;
mod notice;
mod task;

pub use load::libraries;
pub use task::task;
