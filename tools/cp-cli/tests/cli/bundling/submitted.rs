//! The 26 submitted files, against Cargo's builds.

#[path = "../../../../../tests/input_rules/saved.rs"]
mod saved;

use crate::support::Project;
use cp_bundle::{Bundler, Form, JUDGES};
use cp_judge::process::parallel::{cores, in_parallel};
use cp_workspace::cargo::Profile;
use cp_workspace::{Cases, Workspace, samples};
use std::process::Command;

#[test]
fn each_is_short_and_answers_as_cargos_build_does() {
    let workspace = Workspace::around(&Project::ours().root).unwrap();
    let mut names = workspace.task_names();
    names.retain(|name| name.starts_with("uz-") || ["mancala", "ball-cancelling"].contains(name));
    let built = workspace.build(&names, Profile::Debug).unwrap();
    let bundler = Bundler::new(&workspace, JUDGES[0], &[Form::Readable], None).unwrap();

    let mut tails = in_parallel(&names, cores(), |name| {
        let task = workspace.task(name).unwrap();
        let bundle = bundler.bundle(&task, &|_| ()).unwrap();
        let by_cargo = built.path(name, None).unwrap();
        let clean = [task.samples_dir, workspace.stored_cases_dir(name)]
            .map(|dir| Cases::find(&dir, &["slow"]).cases)
            .concat();
        let clean = clean.iter().map(|case| String::from_utf8(case.input().unwrap()).unwrap());
        let mut inputs: Vec<_> =
            [&b"1,5 x"[..], b"\x89PNG\0", b"1\x002", b""].map(|it| (it.to_vec(), false)).into();
        for text in clean {
            inputs.extend(saved::utf8_forms(&text).into_iter().map(|form| (form, false)));
            inputs.extend(saved::other_forms(&text).into_iter().map(|form| (form, true)));
            inputs.push((text.into(), false));
        }
        for (input, may_be_refused) in inputs {
            let [submitted, local] = [&*bundle.executable, by_cargo]
                .map(|it| samples::run(&mut Command::new(it), &input).unwrap());
            let place = format!("{name} on {:.200?}", String::from_utf8_lossy(&input));
            if !may_be_refused || submitted.status.success() {
                assert_eq!(
                    (submitted.status, &submitted.stdout),
                    (local.status, &local.stdout),
                    "{place}"
                );
            }
            if !submitted.status.success() {
                assert_eq!(
                    (submitted.status.code(), &*submitted.stderr),
                    (Some(2), &b"bad input\n"[..])
                );
            }
        }
        bundle.source.split_once("// The solution ends here.").unwrap().1.lines().skip(1).count()
    });
    tails.sort_unstable();
    assert!(tails[tails.len() / 2] <= 85 && tails[tails.len() - 1] <= 200, "{tails:?}");
}
