//! Runs `cargo cp` as a user would: in this workspace, or in a scratch one.

mod bench;
mod big_numbers;
mod bundle;
#[cfg(unix)]
mod cases;
#[cfg(unix)]
mod doubts;
mod export;
mod faithful;
#[cfg(unix)]
mod grade;
#[cfg(unix)]
mod hints;
#[cfg(unix)]
mod judge;
#[cfg(unix)]
mod jury;
#[cfg(unix)]
mod languages;
#[cfg(unix)]
mod learn;
mod library;
#[cfg(unix)]
mod mark;
mod new_tasks;
mod release;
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
#[cfg(unix)]
mod watch;
mod workspace;
