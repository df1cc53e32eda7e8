//! Tasks, their table, their cases and their Cargo builds: what `cargo test` and `cargo cp` share.

pub mod bench;
pub mod cargo;
mod cases;
mod compare;
pub mod describe;
pub mod samples;
mod task;

pub use cases::{Case, Cases, decoded};
pub use compare::{Compare, Difference, first_difference, without_paste_marks};
pub use task::{Limits, Task, TaskTable};
