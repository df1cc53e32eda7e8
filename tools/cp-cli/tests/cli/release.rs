//! Checks that take minutes or download crates. `cargo test -p cp-cli -- --ignored` runs them.
//!
//! If `CP_OLD_RUSTC` names the oldest compiler that a judge may have, they use that too.

use crate::support::{AMPLE, Project, Said};
use cp_workspace::Workspace;
use cp_workspace::cargo::cargo;
use std::env;
use std::path::Path;
use std::process::Command;

fn old_rustc() -> Option<String> {
    env::var("CP_OLD_RUSTC").ok()
}

fn assert_passes_its_first_sample(project: &Project, task: &str, program: impl AsRef<Path>) {
    let [input, answer] = ["in", "out"].map(|it| project.read(format!("samples/{task}/1.{it}")));
    assert_eq!(project.feed(&mut Command::new(program.as_ref()), &input), answer, "{task}");
}

/// Starts a task that has one more dependency.
fn with_dependency(project: &Project, task: &str, main: &str, dependency: &str) {
    project.cp(&["new", task]).exits(0);
    project.write(format!("crates/{task}/src/main.rs"), main);
    let manifest = format!("crates/{task}/Cargo.toml");
    project.write(&manifest, project.read(&manifest) + dependency);
}

/// Every bundle is compiled on the oldest compiler and edition, and on the newest. The editions
/// between, and the minified form, are tried on the tasks that use the most library code.
#[test]
#[ignore = "it bundles every task"]
fn every_bundle_is_small_and_works_on_every_edition() {
    const RICHEST: [&str; 3] = ["uz-g-digital-root", "uz-p-magic-square", "uz-w-bubble-shooter"];
    let (project, oldest) = (Project::ours(), old_rustc().unwrap_or("rustc".into()));
    let program = project.temp_path("program.exe");
    let check = |task: &str, file: &str, rustc: &str, edition: &str| {
        let most_kib = if task.starts_with("uz-w-") { 60 } else { 16 };
        assert!(project.read(file).len() <= most_kib << 10, "{task}");
        assert!(!project.read(file).contains("target_"), "{task} depends on the target");
        let args = ["--edition", edition, "-Dwarnings", "-o", &program, file];
        Said::by(Command::new(rustc).args(args)).exits(0);
        assert_passes_its_first_sample(&project, task, &program);
    };
    let file_of = |task: &str| project.temp_path(&format!("{task}.rs"));
    let workspace = Workspace::around(&project.root).unwrap();
    let mut tasks = workspace.task_names();
    tasks.retain(|name| name.starts_with("uz-") || ["mancala", "ball-cancelling"].contains(name));
    project.cp(&["bundle", "--all", "--out-dir", &project.temp_path("")]).exits(0);
    for task in tasks {
        check(task, &file_of(task), &oldest, "2015");
        check(task, &file_of(task), "rustc", "2024");
    }
    for task in RICHEST {
        check(task, &file_of(task), "rustc", "2018");
        check(task, &file_of(task), &oldest, "2021");
        project.cp(&["bundle", task, "--minify", "-o", &file_of(task)]).exits(0);
        check(task, &file_of(task), &oldest, "2015");
        check(task, &file_of(task), "rustc", "2024");
    }
    project.cp(&["bundle", "uz-w", "--judge=robocontest"]).exits(0).tells("over 16 KiB");
}

#[test]
#[ignore = "it needs the registry"]
fn a_solution_can_be_installed_and_packaged() {
    let project = Project::ours();
    let dir = project.temp_path("installed");
    Said::by(cargo(&project.root).args(["install", "--path", "crates/mancala", "--root", &dir]))
        .exits(0);
    assert_passes_its_first_sample(&project, "mancala", format!("{dir}/bin/mancala"));
    let package =
        ["package", "--allow-dirty", "-p", "cp-io", "-p", "mancala", "--target-dir", &dir];
    Said::by(cargo(&project.root).args(package)).exits(0);
}

#[test]
#[ignore = "big integers are slow to bundle"]
fn big_integers_compile_on_the_oldest_compiler() {
    let (project, rustc) = (Project::scratch(), old_rustc().unwrap_or("rustc".into()));
    for task in ["big-numbers", "big-division"] {
        with_dependency(
            &project,
            task,
            &Project::ours().read(format!("tools/cp-cli/tests/programs/{task}.rs")),
            "",
        );
        project.cp(&["bundle", task, "--rustc", &rustc]).exits(0);
    }
}

#[test]
#[ignore = "it downloads crates"]
fn a_judges_own_crates_stay_imports() {
    let project = Project::scratch();
    let crates = "memoise = \"0.3\"\nnum = \"0.4\"\nrand = \"0.9\"";
    with_dependency(&project, "imports", include_str!("../programs/judges-crates.rs"), crates);
    project.add_sample("imports", "12 18", "6 165580141 true");
    let bundle = || project.command(&["bundle", "imports", "--judge=atcoder"]);
    Said::by(&mut bundle()).exits(0);
    // The build layout of Cargo 1.100, which older ones offer as an unstable option.
    let new_layout = [("RUSTC_BOOTSTRAP", "1"), ("CARGO_UNSTABLE_BUILD_DIR_NEW_LAYOUT", "true")];
    Said::by(bundle().envs(new_layout).env("CARGO_TARGET_DIR", project.temp_path("new-layout")))
        .exits(0);
}

#[test]
#[ignore = "it downloads crates"]
fn a_large_crate_is_left_out_or_named() {
    let project = Project::scratch();
    project.copy("tools/cp-cli/tests/programs/kit", "crates/kit");
    let bundle = |task, call: &str, dependency, judge| {
        with_dependency(&project, task, &format!("fn main() {{ {call}; }}"), dependency);
        project.cp(&["bundle", task, "--judge", judge])
    };
    assert!((100..1000).contains(
        &bundle("with-kit", "kit::five()", "kit.path = \"../kit\"", "plain").exits(0).stdout.len()
    ));
    bundle("old-rand", "rand::random::<u8>()", "rand = \"0.7\"", "atcoder")
        .tells("atcoder has rand 0.9");
    let seeded = "<rand::rngs::SmallRng as rand::SeedableRng>::seed_from_u64(1)";
    bundle("small-rng", seeded, r#"rand = { version = "0.8", features = ["small_rng"] }"#, "dmoj")
        .tells("without its feature small_rng");
    let said = bundle("with-regex", "regex::Regex::new(\"a\").unwrap()", "regex = \"1\"", "plain");
    assert!(
        said.stderr.lines().any(|line| line.contains(" regex-") && line.contains(" is large")),
        "{said:?}"
    );
}

#[test]
#[ignore = "it makes and judges a thousand cases"]
fn every_task_passes_its_exported_set() {
    let project = Project::ours();
    project.cp(&["export", "--out-dir", &project.temp_path("")]).exits(0);
    project.cp(&["test", "--cases", &project.temp_path(""), AMPLE]).exits(0);
}
