//! Runs `cargo cp` as a user would: in this workspace, or in a scratch one.

mod bench;
mod big_numbers;
mod bundle;
#[cfg(unix)]
mod cases;
mod export;
mod faithful;
#[cfg(unix)]
mod hints;
#[cfg(unix)]
mod judge;
#[cfg(unix)]
mod jury;
mod library;
#[cfg(unix)]
mod mark;
mod new_tasks;
#[cfg(unix)]
mod round;
#[cfg(unix)]
mod saved;
#[cfg(unix)]
mod set_up;
mod stress;
#[cfg(unix)]
mod students;
mod submitted;
mod support;
#[cfg(unix)]
mod walks;
mod workspace;
