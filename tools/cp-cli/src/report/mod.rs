//! Prints results. Nothing is decided here.

pub mod bench;
pub mod console;
pub mod feedback;
pub mod grades;
pub mod layout;
pub mod learn;
pub mod marks;
pub mod run;
pub mod screen;
pub mod stress;
pub mod table;
pub mod tasks;
pub mod test;
