//! The submitted file.

mod big_numbers;
mod bundle;
mod faithful;
mod library;
mod mixed_reads;
mod submitted;
