//! Verdicts, and what they rest on.

mod cases;
mod doubts;
mod hints;
mod judge;
mod jury;
mod languages;
#[cfg(target_os = "linux")]
mod pipes;
mod saved;
mod set_up;
mod students;
mod suspended;
