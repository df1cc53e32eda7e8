//! What the system is asked to start, and under which limits.

use super::execution::Execution;
use anyhow::Result;
use cp_workspace::Limits;
use serde::{Deserialize, Serialize};
use std::ffi::OsString;
use std::io::PipeReader;
use std::process::Command;

/// Programs get a decimal point and UTF-8, whatever the user's settings are. AddressSanitizer
/// ignores leaks, which are no fault in a contest, and keeps little freed memory.
const AS_ON_A_JUDGE: [(&str, &str); 5] = [
    ("LC_ALL", "C.UTF-8"),
    ("LANGUAGE", ""),
    ("PYTHONUTF8", "1"),
    ("PYTHONIOENCODING", "utf-8"),
    ("ASAN_OPTIONS", "detect_leaks=0:quarantine_size_mb=1:handle_abort=1:print_legend=0"),
];

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Call {
    pub path: OsString,
    pub args: Vec<OsString>,
    pub variables: Vec<(String, String)>,
}

#[derive(Serialize, Deserialize)]
pub struct Launch {
    pub call: Call,
    pub is_shell_line: bool,
    pub dir: OsString,
    pub role: Role,
    pub limits: Limits,
    /// Whether its output may go to a file, which must then stay within the limit too.
    pub limits_files: bool,
}

/// A judged program is started with `fork`, so that its peak memory is its own. A trusted one gets
/// the quicker `vfork`, after which a 1 MB program may read as the warden's 9 MB.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Role {
    Judged,
    /// Judged, and talking with an interactor.
    InDialogue,
    Trusted,
}

/// A program that has been started.
pub trait Running: Sync {
    /// Kills the program. Any thread may call this.
    fn stop(&self);
    /// Waits for the program to end. Call this right after the start, because the portable runner
    /// measures time only here. The result has no output yet.
    fn wait(&self) -> Result<Execution>;
    /// Like `wait`, but also reads the program's stdout and stderr.
    fn finish(&self, stdout: PipeReader, stderr: PipeReader) -> Result<Execution>;
}

/// Gives `command` the environment that every program runs in.
///
/// A warden is started with it, and its programs inherit it. That is quicker, because std copies
/// the whole environment for each command that changes any of it.
pub fn set_common_environment(command: &mut Command) {
    // Printing a backtrace takes enough memory to turn a small program's RE into MLE.
    command.envs(AS_ON_A_JUDGE).env_remove("RUST_BACKTRACE");
}

impl Launch {
    /// Gives `command` the program's folder, its own variables and its arguments.
    pub fn configure(&self, command: &mut Command) {
        let Call { args, variables, .. } = &self.call;
        command.current_dir(&self.dir);
        for (name, value) in variables {
            command.env(name, value);
        }
        // cmd has its own rules for quotes, so its line must reach it as it is.
        #[cfg(windows)]
        if self.is_shell_line {
            let line = args.join(std::ffi::OsStr::new(" "));
            std::os::windows::process::CommandExt::raw_arg(command, line);
            return;
        }
        command.args(args);
    }
}
