//! Cases that other people published may not be copied into the workspace. These tests use them if
//! they are in `../shared`, and otherwise show as ignored.

#[allow(dead_code, reason = "it is written for the tests in cli/")]
#[path = "cli/support/mod.rs"]
mod support;

use libtest_mimic::{Arguments, Completion, Trial};
use std::path::Path;
use std::process::ExitCode;
use support::{AMPLE, Project};

fn main() -> ExitCode {
    let trials = vec![
        trial("cases_from_outside_the_project_pass", "outside", cases_pass),
        trial("pages_from_competitive_companion_are_imported", "companion", pages_are_imported),
    ];
    libtest_mimic::run(&Arguments::from_args(), trials).exit_code()
}

fn trial(name: &str, folder: &str, test: fn(&Path)) -> Trial {
    let dir = Project::ours().root.join("../shared/cases").join(folder);
    Trial::ignorable_test(name, move || {
        if !dir.exists() {
            return Ok(Completion::ignored_with(format!("{} is not here", dir.display())));
        }
        test(&dir);
        Ok(Completion::Completed)
    })
}

fn cases_pass(dir: &Path) {
    Project::ours().cp(&["test", "--cases", dir.to_str().unwrap(), AMPLE]).exits(0);
}

fn pages_are_imported(dir: &Path) {
    let mut pages: Vec<_> = dir.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    pages.retain(|path| path.extension().is_some_and(|extension| extension == "json"));
    assert!(!pages.is_empty());
    for page in pages {
        Project::scratch().cp(&["import", page.to_str().unwrap()]).exits(0);
    }
}
