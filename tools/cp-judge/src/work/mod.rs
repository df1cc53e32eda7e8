//! The jobs that are built on many verdicts.

pub mod bench;
pub mod changes;
pub mod class;
pub mod course;
pub mod exam;
pub mod gradebook;
pub mod helpers;
pub mod marking;
mod naming;
pub mod points;
pub mod references;
pub mod session;
pub mod stress;
pub mod test_set;
