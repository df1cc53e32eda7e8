//! The jobs that are built on many verdicts.

pub mod changes;
pub mod class;
pub mod course;
pub mod exam;
pub mod gradebook;
pub mod marking;
mod naming;
pub mod points;
pub mod test_set;
