//! The command line: a solution takes one optional flag at most.

use crate::error::{fail, quote};
use std::env;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

static CHECKED: AtomicBool = AtomicBool::new(false);

/// Whether the program was started with `name`, its one flag. Call it before reading input.
///
/// Any other argument gets a usage message and exit code 2, as every argument does in a program
/// that declares no flag.
///
/// ```no_run
/// let explain = cp_io::flag("--explain");
/// ```
pub fn flag(name: &str) -> bool {
    check(Some(name))
}

pub(crate) fn reject_undeclared() {
    if !CHECKED.load(Relaxed) {
        check(None);
    }
}

fn check(flag: Option<&str>) -> bool {
    CHECKED.store(true, Relaxed);
    let mut args = env::args_os().map(|arg| arg.to_string_lossy().into_owned());
    let program = args.next().unwrap_or_default();
    let mut given = false;
    for arg in args {
        if Some(arg.as_str()) != flag {
            let option = flag.map_or(String::new(), |name| format!(" [{name}]"));
            let arg = quote(&arg);
            fail(&format!("unknown argument {arg}; usage: {program}{option} < input.txt"));
        }
        given = true;
    }
    given
}
