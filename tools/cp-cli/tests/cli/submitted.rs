//! The 26 submitted files, against Cargo's builds.

#[path = "../../../../tests/input_rules/saved.rs"]
mod saved;

use crate::support::Project;
use cp_bundle::{Bundler, END_OF_SOLUTION, JUDGES};
use cp_judge::{Cases, Ending, Limits, Profile, Program, cores, in_parallel};
use cp_workspace::Workspace;

#[test]
fn each_is_short_and_answers_as_cargos_build_does() {
    let workspace = Workspace::around(&Project::ours().root).unwrap();
    let mut names = workspace.task_names();
    names.retain(|name| name.starts_with("uz-") || ["mancala", "ball-cancelling"].contains(name));
    let built = workspace.build(&names, Profile::Debug).unwrap();
    let bundler = Bundler::new(&workspace, JUDGES[0], None).unwrap();

    let mut tails = in_parallel(&names, cores(), |name| {
        let task = workspace.task(name).unwrap();
        let bundle = bundler.bundle(&task, &[], &|_| ()).unwrap();
        let by_cargo = Program::new(built.path(name, None).unwrap());
        let clean = [task.samples_dir, workspace.stored_cases_dir(name)]
            .map(|dir| Cases::find(&dir, &["slow"]).cases)
            .concat();
        let clean = clean.iter().map(|case| String::from_utf8(case.input().unwrap()).unwrap());
        let inputs = clean.flat_map(|text| [saved::forms(&text), vec![text.into()]].concat());
        for input in inputs.chain([b"1,5 x".into(), b"\x89PNG\0".into(), Vec::new()]) {
            let [submitted, local] =
                [&bundle.program, &by_cargo].map(|it| it.run(&input, Limits::GENEROUS).unwrap());
            let place = format!("{name} on {:.200?}", String::from_utf8_lossy(&input));
            assert_eq!(
                (submitted.ending, &submitted.stdout),
                (local.ending, &local.stdout),
                "{place}"
            );
            if submitted.ending != Ending::Exited(0) {
                assert_eq!(
                    (submitted.ending, &*submitted.stderr),
                    (Ending::Exited(2), "bad input\n")
                );
            }
        }
        bundle.source.split_once(END_OF_SOLUTION).unwrap().1.lines().count()
    });
    tails.sort_unstable();
    assert!(tails[tails.len() / 2] <= 180, "{tails:?}");
}
