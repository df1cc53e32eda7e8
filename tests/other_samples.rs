//! Checks the cases of every task that does not name `task_samples.rs` as a test of its own.

fn main() -> std::process::ExitCode {
    cp_workspace::samples::main(|task| !task.has_sample_test)
}
