//! This package has no code. A single Rust file has no `Cargo.toml`, so `cargo cp` builds and
//! bundles such a file with this package's dependencies and edition.
