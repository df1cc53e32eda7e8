//! Submitted files, against Cargo's builds.

#[path = "../../../../../tests/input_rules/saved.rs"]
mod saved;

use crate::support::Project;
use cp_workspace::cargo::Profile;
use cp_workspace::{Workspace, samples};
use std::process::Command;

/// Between them they read bounded, signed and long numbers, lists, tokens of their own, and to the
/// end of the input.
const TASKS: [&str; 4] =
    ["uz-c-largest-number", "uz-f-tuit-cup", "uz-v-big-sort", "ball-cancelling"];

#[test]
fn a_submitted_file_reads_as_cargos_build_does() {
    let project = Project::ours();
    let built = Workspace::around(&project.root).unwrap().build(&TASKS, Profile::Debug).unwrap();
    for task in TASKS {
        let bundled = project.compile(&project.cp(&["bundle", task]).exits(0).stdout, &[]);
        let by_cargo = built.path(task, None).unwrap();
        for (input, may_be_refused) in inputs(&project.read(format!("samples/{task}/1.in"))) {
            let [submitted, local] = [bundled.as_ref(), by_cargo]
                .map(|program| samples::run(&mut Command::new(program), &input).unwrap());
            let place = format!("{task} on {:.200?}", String::from_utf8_lossy(&input));
            if !may_be_refused || submitted.status.success() {
                assert_eq!(submitted.status, local.status, "{place}");
                assert_eq!(submitted.stdout, local.stdout, "{place}");
            }
            if !submitted.status.success() {
                assert_eq!(submitted.status.code(), Some(2), "{place}");
                assert_eq!(submitted.stderr, b"bad input\n", "{place}");
            }
        }
    }
}

/// Junk, and `clean` in every saved form. Each comes with whether only Cargo's build must read it.
fn inputs(clean: &str) -> Vec<(Vec<u8>, bool)> {
    let plain = [&b"1,5 x"[..], b"\x89PNG\0", b"1\x002", b"", clean.as_bytes()].map(Vec::from);
    let for_both = plain.into_iter().chain(saved::utf8_forms(clean)).map(|input| (input, false));
    for_both.chain(saved::other_forms(clean).into_iter().map(|input| (input, true))).collect()
}
