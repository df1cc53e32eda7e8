//! Checks the cases of every task that does not name `task_samples.rs` as a test of its own.

mod jury;

fn main() -> std::process::ExitCode {
    cp_workspace::samples::main_with(|task| !task.has_sample_test, &jury::judge)
}
