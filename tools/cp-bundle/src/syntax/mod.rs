//! Tools for Rust's tokens and text, which know nothing of bundles.

pub mod conditions;
pub mod edits;
pub mod expand;
pub mod minify;
pub mod tokens;
