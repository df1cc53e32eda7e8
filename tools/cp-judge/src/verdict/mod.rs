//! One program on one case. [`judge`] decides the verdict, by the task's [`rules`].

pub mod account;
pub mod case;
mod checker;
mod files;
mod hint;
mod interactor;
pub mod judge;
pub mod notes;
mod opinion;
mod probe;
mod relay;
pub mod result;
pub mod rules;
