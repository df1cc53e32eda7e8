//! The exit code.

use crate::interrupt;
use crate::report::console;
use cp_judge::program::compile_error::CompileError;

/// When several tasks are worked on, the worst one counts.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Success = 0,
    FailedCheck = 1,
    SetUpError = 2,
}

impl Status {
    pub fn of_check(passed: bool) -> Self {
        if passed { Self::Success } else { Self::FailedCheck }
    }

    /// Shows why the user's program could not be made. A compile error is a failed check.
    pub fn of_build(error: anyhow::Error) -> Self {
        if error.is::<CompileError>() { Self::FailedCheck } else { Self::SetUpError }.report(error)
    }

    /// Shows an error that should not stop work on other tasks.
    pub fn report(self, error: anyhow::Error) -> Self {
        // Ctrl-C also ends the compilers that we start, and their failure is no news.
        interrupt::obey();
        console::error(&error);
        self
    }
}
