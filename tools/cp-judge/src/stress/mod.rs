//! Finds an input that a program gets wrong, and makes it small.

mod counts;
pub mod follow_up;
pub mod search;
mod shrink;
#[cfg(test)]
mod tests;
