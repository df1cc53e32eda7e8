//! A task's cases, and many programs on them.

pub mod helpers;
pub mod references;
pub mod session;
