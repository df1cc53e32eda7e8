//! The command line, for a solution that takes one optional flag.

use crate::error::{fail, quote};
use std::env;

/// Whether the program was started with `name`, its one flag.
///
/// Any other argument gets a usage message and exit code 2. A program that never calls this
/// ignores its arguments.
///
/// ```
/// assert!(!cp_io::flag("--explain"));
/// ```
pub fn flag(name: &str) -> bool {
    let mut args = env::args_os().map(|arg| arg.to_string_lossy().into_owned());
    let program = args.next().unwrap_or_default();
    let mut given = false;
    for arg in args {
        if arg != name {
            let arg = quote(&arg);
            fail(&format!("unknown argument {arg}; usage: {program} [{name}] < input.txt"));
        }
        given = true;
    }
    given
}
