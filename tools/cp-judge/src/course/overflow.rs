//! Reads an overflow or an overrun, and its line, from what a checked program said as it stopped.

use crate::process::execution::Execution;
use crate::program::submission::SharedCopy;
use crate::verdict::judge::Verdict;
use cp_workspace::describe::clip;
use std::fs;
use std::path::Path;

/// What went wrong, and how the checks of GCC, Rust and Free Pascal say so.
const FAULTS: [(&str, &[&str]); 4] = [
    (
        "overflows: a result does not fit its integer type",
        &[
            "runtime error: signed integer overflow",
            "runtime error: negation of",
            "is too large for 32-bit type",
            " with overflow",
            "Runtime error 215",
            "EIntOverflow",
        ],
    ),
    (
        "overruns an array or a string: an index is outside it",
        &[
            "out of bounds",
            "-buffer-overflow",
            "-buffer-underflow",
            "with insufficient space",
            "< this->size()' failed",
            "__pos <= size()",
            "std::out_of_range",
        ],
    ),
    ("reads a number that is too large for its integer type", &["PosOverflow", "NegOverflow"]),
    // Pascal has one check for both.
    (
        "overflows or overruns: a value does not fit its type, or an index its array",
        &["Runtime error 201", "ERangeError"],
    ),
];

/// Such as `Line 7 of n.cpp overflows: ...`, with that line below it. `main` is the program's file.
pub fn in_run(run: &Execution, main: &Path, copy: &SharedCopy) -> Option<String> {
    if Verdict::of_ending(run.ending) != Some(Verdict::RuntimeError) {
        return None;
    }
    let lines: Vec<_> = run.stderr.lines().collect();
    let (at, fault) =
        lines.iter().enumerate().find_map(|(at, line)| Some((at, fault_in(line)?)))?;
    // Rust gives the place on the line before, and the others on the same line or in a trace.
    let is_rust = at > 0 && lines[at - 1].contains("panicked at");
    for line in &lines[at - usize::from(is_rust)..] {
        for (file, its_copy) in &copy.files {
            let name = file.file_name().unwrap_or_default().to_string_lossy();
            if let Some(number) = line_number(line, &name, file == main) {
                let source = String::from_utf8_lossy(&fs::read(its_copy).ok()?).into_owned();
                let code = source.lines().nth(number.checked_sub(1)?)?.trim();
                return Some(format!(
                    "Line {number} of {} {fault}.\n    {}",
                    clip(&name, 0),
                    clip(code, 0)
                ));
            }
        }
    }
    Some(format!("On this input the program {fault}."))
}

fn fault_in(line: &str) -> Option<&'static str> {
    let shown = FAULTS.iter().find(|(_, signs)| signs.iter().any(|sign| line.contains(sign)));
    shown.map(|(fault, _)| *fault)
}

/// From `n.cpp:7`, or from Pascal's `line 7 of program.pas`, which is our copy of the main file.
fn line_number(text: &str, name: &str, is_main: bool) -> Option<usize> {
    if is_main && let Some(before) = text.trim_end().strip_suffix(" of program.pas") {
        return before.rsplit(' ').next()?.parse().ok();
    }
    let (before, after) = text.split_once(&format!("{name}:"))?;
    let is_whole_name = before.is_empty() || before.ends_with([' ', '/', '\\']);
    // Rust's own library has an `iter.rs` too.
    if !is_whole_name || before.contains("/rustc/") {
        return None;
    }
    after.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()
}
