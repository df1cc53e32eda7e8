//! The jobs that are built on many verdicts.

pub mod bench;
pub mod changes;
pub mod class;
pub mod course;
pub mod exam;
pub mod follow_up;
pub mod gradebook;
pub mod helpers;
pub mod marking;
mod naming;
pub mod points;
pub mod references;
pub mod search;
pub mod session;
mod shrink;
pub mod test_set;
