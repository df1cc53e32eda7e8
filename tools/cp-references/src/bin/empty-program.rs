//! A baseline for `cargo cp bench`: what it costs just to start a Rust program.

fn main() {}
