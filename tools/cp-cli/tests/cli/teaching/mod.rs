//! Classes, and pupils on their own.

mod export;
#[cfg(unix)]
mod grade;
#[cfg(unix)]
mod homework;
#[cfg(unix)]
mod learn;
#[cfg(unix)]
mod mark;
#[cfg(unix)]
mod points;
#[cfg(unix)]
mod pupils;
#[cfg(unix)]
mod scores;
#[cfg(unix)]
mod suite;
