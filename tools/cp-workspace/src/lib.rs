//! What `cargo test` and `cargo cp` share: the workspace, its tasks, their cases and their builds.

pub mod bench;
pub mod cargo;
mod cases;
mod compare;
pub mod describe;
mod file_names;
pub mod hints;
mod layout;
mod output_file;
pub mod samples;
mod statement;
mod strays;
mod table;
mod task;
pub mod text;
mod trial;
mod workspace;
pub mod write;

pub use cases::{Case, Cases};
pub use compare::{Compare, Difference};
pub use file_names::FileNames;
pub use output_file::OutputFile;
pub use statement::Statement;
pub use table::{Convention, TaskTable};
pub use task::{Limits, Task, letter_of};
pub use workspace::Workspace;
