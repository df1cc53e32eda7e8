//! Runs `cargo cp` as a user would: in this workspace, or in a scratch one.

mod bench;
mod big_numbers;
mod bundle;
#[cfg(unix)]
mod judge;
mod new_tasks;
mod stress;
mod support;
