//! A class's download, and its marks.
//!
//! Every rule here serves one property: a mark is true or is left blank, or else the command stops
//! and asks before any program runs.
//!
//! 1. `download` finds the files, and `systems` reads the names that school systems give them.
//! 2. `with_list` or `without_list` says whose each file is. [`reader`] collects the answers into
//!    a [`pupil::Pupil`] for each pupil, or asks the teacher.
//! 3. `placing` judges each file, and finds the task that it counts for.
//! 4. [`gradebook`] gives the points, which the teacher's [`corrections`] replace.

pub mod corrections;
mod download;
pub mod gradebook;
mod list;
mod name;
mod placing;
pub mod pupil;
pub mod reader;
mod spreadsheet;
mod systems;
mod with_list;
mod without_list;
