//! What `cargo test` and `cargo cp` share: the workspace, its tasks, their cases and their builds.

pub mod bench;
pub mod cargo;
mod cases;
mod compare;
pub mod describe;
mod file_names;
mod layout;
pub mod samples;
mod statement;
mod task;
#[doc(hidden)]
pub mod text;
mod trial;
mod workspace;
pub mod write;

pub use cases::{Case, Cases, decoded};
pub use compare::{Compare, Difference, first_difference};
pub use file_names::FileNames;
pub use statement::Statement;
pub use task::{Convention, Limits, Task, TaskTable};
pub use workspace::Workspace;
