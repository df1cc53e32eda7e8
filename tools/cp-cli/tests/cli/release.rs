//! Checks that take minutes or download crates. `cargo test -p cp-cli -- --ignored` runs them.

use crate::support::{AMPLE, Project, Said};
use cp_workspace::cargo::cargo;
use std::path::Path;
use std::process::Command;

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

#[test]
#[ignore = "Bubble shooter is slow to bundle"]
fn a_large_bundle_is_minified_if_the_judges_limit_is_unknown() {
    let project = Project::ours();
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
