//! Classes, and pupils on their own.

#[cfg(unix)]
mod corrections;
#[cfg(unix)]
mod downloads;
mod export;
mod format_6;
#[cfg(unix)]
mod grade;
#[cfg(unix)]
mod homework;
#[cfg(unix)]
mod learn;
#[cfg(unix)]
mod lists;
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
