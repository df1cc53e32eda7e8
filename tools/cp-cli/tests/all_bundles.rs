//! Compiles and runs the submitted files of all 26 tasks. These tests are slow, so only
//! `cargo test -p cp-cli --test all_bundles -- --ignored` runs them.
//!
//! `CP_OLD_RUSTC` names the oldest compiler that a judge may have. Without it, the tests that need
//! that compiler show as ignored.

#[allow(dead_code, reason = "it is written for the tests in cli/")]
#[path = "cli/support/mod.rs"]
mod support;

use cp_workspace::{Case, Limits, Task, Workspace, samples};
use libtest_mimic::{Arguments, Completion, Trial};
use std::collections::BTreeMap;
use std::env;
use std::path::PathBuf;
use std::process::{Command, ExitCode};
use std::sync::LazyLock;
use support::{Project, Said};

/// These use the most library code, so they are also tried in the less common combinations of
/// compiler, edition and form.
const RICHEST: [&str; 3] = ["uz-g-digital-root", "uz-p-magic-square", "uz-w-bubble-shooter"];

static WORKSPACE: LazyLock<Workspace> =
    LazyLock::new(|| Workspace::around(&samples::package_dir()).unwrap());

// Bundling takes most of the time, so the tests share its results.
static READABLE: LazyLock<Sources> = LazyLock::new(|| bundle_all("--readable"));
static MINIFIED: LazyLock<Sources> = LazyLock::new(|| bundle_all("--minify"));

/// Each task's submitted file, by the task's name.
type Sources = BTreeMap<&'static str, String>;

fn main() -> ExitCode {
    let trials = vec![
        trial("readable_bundles_pass_their_stored_cases", readable_bundles_pass),
        trial("minified_bundles_pass_their_stored_cases", || check_on_stored_cases(&MINIFIED)),
        with_old_rustc("bundles_work_on_the_oldest_compiler", bundles_work_on),
        with_old_rustc("big_integers_compile_on_the_oldest_compiler", big_integers_compile_on),
    ];
    let slow = trials.into_iter().map(|trial| trial.with_ignored_flag(true));
    libtest_mimic::run(&Arguments::from_args(), slow.collect()).exit_code()
}

fn trial(name: &str, test: fn()) -> Trial {
    Trial::test(name, move || {
        test();
        Ok(())
    })
}

fn with_old_rustc(name: &str, test: fn(&str)) -> Trial {
    Trial::ignorable_test(name, move || {
        let Ok(rustc) = env::var("CP_OLD_RUSTC") else {
            return Ok(Completion::ignored_with("CP_OLD_RUSTC is not set"));
        };
        test(&rustc);
        Ok(Completion::Completed)
    })
}

fn readable_bundles_pass() {
    check_on_stored_cases(&READABLE);
    for task in RICHEST {
        check(task, &READABLE[task], "rustc", &["--edition=2018"], &[]);
    }
}

fn bundles_work_on(rustc: &str) {
    for (task, source) in &*READABLE {
        check(task, source, rustc, &["--edition=2015"], &[]);
    }
    for task in RICHEST {
        check(task, &READABLE[task], rustc, &["--edition=2021"], &[]);
        check(task, &MINIFIED[task], rustc, &["--edition=2015"], &[]);
    }
}

fn big_integers_compile_on(rustc: &str) {
    let project = Project::scratch();
    for task in ["big-numbers", "big-division"] {
        let source = Project::ours().read(format!("tools/cp-cli/tests/programs/{task}.rs"));
        project.add_task(task, &source);
        project.cp(&["bundle", task, "--rustc", rustc]).exits(0);
    }
}

fn bundle_all(form: &str) -> Sources {
    let (project, mut tasks) = (Project::ours(), WORKSPACE.task_names());
    tasks.retain(|name| name.starts_with("uz-") || ["mancala", "ball-cancelling"].contains(name));
    assert!(tasks.len() >= 26);
    let dir = project.temp_path("bundles");
    project.cp(&["bundle", "--all", form, "--skip-samples", "--out-dir", &dir]).exits(0);
    tasks.into_iter().map(|task| (task, project.read(format!("{dir}/{task}.rs")))).collect()
}

fn check_on_stored_cases(sources: &Sources) {
    for (task, source) in sources {
        // Only Bubble shooter is large, and only its cases are slow without optimisation.
        let (most_kib, level) =
            if task.starts_with("uz-w-") { (60, "-Copt-level=3") } else { (16, "-Copt-level=0") };
        assert!(source.len() <= most_kib << 10, "{task} has {} bytes", source.len());
        assert!(!source.contains("target_"), "{task} depends on the target");
        let stored = Case::all_in(&WORKSPACE.stored_cases_dir(task)).unwrap();
        assert!(!stored.is_empty(), "{task} has no stored case");
        check(task, source, "rustc", &["--edition=2024", level], &stored);
    }
}

/// Compiles `source`, allowing no warning, and runs it on the task's samples and on `more_cases`.
fn check(task: &str, source: &str, rustc: &str, flags: &[&str], more_cases: &[Case]) {
    let project = Project::ours();
    let [file, program] =
        ["rs", "exe"].map(|extension| project.temp_path(&format!("{task}.{extension}")));
    project.write(&file, source);
    Said::by(Command::new(rustc).args([&file, "-Dwarnings", "-o", &program]).args(flags)).exits(0);

    let program = PathBuf::from(program);
    let task = Task { limits: Limits::GENEROUS, ..WORKSPACE.task(task).unwrap() };
    for case in Case::all_in(&task.samples_dir).unwrap().iter().chain(more_cases) {
        let (input, expected) = (case.input().unwrap(), case.expected().unwrap());
        if let Err(error) = samples::check(&task, &program, &input, &expected) {
            panic!("{} with {flags:?}, on case {}:\n{error:#}", task.name, case.name);
        }
    }
}
