//! A class's download, and its marks.
//!
//! [`reader`] finds the pupils and their files, by the rules in `owners`. [`gradebook`] gives each
//! file to a task, and each pupil their points.

mod download;
pub mod gradebook;
mod list;
mod owners;
mod placing;
pub mod reader;
