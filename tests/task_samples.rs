//! Checks the samples and stored cases of the task whose `Cargo.toml` names this file as a test.

fn main() -> std::process::ExitCode {
    cp_workspace::samples::main(|task| task.name == env!("CARGO_PKG_NAME"))
}
