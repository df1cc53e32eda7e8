//! Offers `cp-references` under this crate's name. That is a feature, so `cargo test` does not
//! build the references; `cp-tests.workspace = true` turns it on.

#[cfg(feature = "references")]
pub use cp_references::*;
