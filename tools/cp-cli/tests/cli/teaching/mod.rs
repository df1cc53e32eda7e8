//! Classes, and pupils on their own.

mod export;
#[cfg(unix)]
mod grade;
#[cfg(unix)]
mod learn;
#[cfg(unix)]
mod mark;
#[cfg(unix)]
mod scores;
