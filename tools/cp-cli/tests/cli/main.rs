//! Runs `cargo cp` as a user would: in this workspace, or in a scratch one.

mod bench;
mod bundling;
#[cfg(unix)]
mod guides;
#[cfg(unix)]
mod judging;
mod new_tasks;
mod release;
#[cfg(unix)]
mod round;
#[cfg(unix)]
mod single_file;
mod stress;
mod support;
mod teaching;
#[cfg(unix)]
mod watch;
mod workspace;
