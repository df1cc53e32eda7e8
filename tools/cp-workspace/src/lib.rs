//! What `cargo test` and `cargo cp` share: the workspace, its tasks, their cases and their builds.

pub mod bench;
pub mod cargo;
mod cases;
mod compare;
pub mod describe;
mod fingerprint;
pub mod hints;
pub mod libraries;
mod near_miss;
mod output_file;
pub mod samples;
mod snapshot;
pub mod spawn_lock;
mod statement;
mod task;
pub mod text;
mod workspace;
pub mod write;

pub use cases::{Case, Cases};
pub use compare::{Compare, Difference};
pub use fingerprint::Fingerprint;
pub use near_miss::NearMiss;
pub use output_file::OutputFile;
pub use snapshot::{Snapshot, is_clutter};
pub use statement::Statement;
pub use task::file_names::FileNames;
pub use task::table::{Convention, TaskTable};
pub use task::{Limits, Task, letter_of};
pub use workspace::Workspace;
