// Only `cargo test` compiles this.
