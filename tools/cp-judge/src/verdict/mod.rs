//! One program on one case. [`judge`] decides the verdict, by the task's [`rules`].

pub mod case;
mod checker;
pub mod explanation;
mod files;
mod interactor;
pub mod judge;
mod jury;
pub mod notes;
mod probe;
mod relay;
pub mod result;
pub mod rules;
