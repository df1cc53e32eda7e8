//! Finds an input that a program gets wrong, and makes it small.

pub mod follow_up;
pub mod search;
mod shrink;
