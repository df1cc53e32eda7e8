//! One program on one case. [`judge`] decides the verdict, by the task's [`rules`].

pub mod account;
pub mod case;
mod checker;
mod files;
mod interactor;
pub mod judge;
mod near_miss;
pub mod notes;
mod opinion;
mod probe;
mod relay;
pub mod result;
pub mod rules;
