//! Checks samples and stored cases for `cargo test`, on debug builds, in which an overflow panics.
//!
//! This is a harness of its own, as libtest-mimic takes longer to build than all the solutions.

mod trial;

use crate::cargo::{Build, Member, Profile, cargo};
use crate::cases::{Case, Cases};
use crate::task::{Limits, Task};
use crate::workspace::Workspace;
use anyhow::{Result, anyhow};
use std::env;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

pub use trial::{check, run};

/// Stored cases in a folder of this name are run only with `--ignored` or `--include-ignored`.
pub const SLOW: &str = "slow";

/// The folder of the package under test. It is looked up now, as the workspace may be a copy.
pub fn package_dir() -> PathBuf {
    env::var_os("CARGO_MANIFEST_DIR").map_or(".".into(), PathBuf::from)
}

/// Only a task with a checker or an interactor needs the whole judge built.
fn ask_cargo_cp(task: &Task, case: &Case) -> Result<()> {
    let time_limit = format!("--time-limit={}", Limits::GENEROUS.time.as_millis());
    let output = cargo(&task.dir)
        .args(["--quiet", "cp", "test", &task.name, "--debug", &time_limit, "--cases"])
        .arg(&case.input_path)
        .output()?;
    let said = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    if output.status.success() { Ok(()) } else { Err(anyhow!(said)) }
}

/// The `main` of a test that checks the cases of the `chosen` tasks.
pub fn main(chosen: impl Fn(&Member) -> bool) -> ExitCode {
    let workspace = Workspace::around(&package_dir()).unwrap_or_else(|error| panic!("{error:#}"));
    let mut harness = Harness { filter: Filter::from_args(), passed: 0, failed: 0 };
    for member in workspace.task_members().filter(|member| chosen(member)) {
        match workspace.task(&member.name) {
            Ok(task) => harness.check_task(&workspace, &task),
            Err(error) => harness.test(&format!("samples::{}", member.name), false, || Err(error)),
        }
    }
    let Harness { passed, failed, .. } = harness;
    if passed + failed > 0 {
        let result = if failed == 0 { "ok" } else { "FAILED" };
        println!("test result: {result}. {passed} passed; {failed} failed");
    }
    if failed == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

struct Harness {
    filter: Filter,
    passed: usize,
    failed: usize,
}

impl Harness {
    fn check_task(&mut self, workspace: &Workspace, task: &Task) {
        let name = &task.name;
        let found = [&task.samples_dir, &workspace.stored_cases_dir(name)]
            .map(|dir| Cases::find(dir, &[]).checked());
        let (samples, stored) = match (task.check_table(), found) {
            (Ok(()), [Ok(samples), Ok(stored)]) => (samples, stored),
            (Err(fault), _) | (_, [Err(fault), _] | [_, Err(fault)]) => {
                return self.test(&format!("samples::{name}"), false, || Err(fault));
            }
        };
        if task.interactive && task.table.interactor.is_none() {
            return eprintln!(
                "note: {name} is interactive and has no interactor, so it is not judged"
            );
        }
        if samples.is_empty() && stored.is_empty() {
            let missing = anyhow!("add 1.in and 1.out to {}", task.samples_dir.display());
            return self.test(&format!("samples::{name}"), false, || Err(missing));
        }
        let mut build: Option<Build> = None;
        for (kind, cases) in [("samples", samples), ("cases", stored)] {
            for case in &cases {
                let is_slow = kind == "cases"
                    && Path::new(&case.name).parent().is_some_and(|dir| dir.starts_with(SLOW));
                self.test(&format!("{kind}::{name}::{}", case.name), is_slow, || {
                    if task.interactive || task.table.checker.is_some() {
                        return ask_cargo_cp(task, case);
                    }
                    let built = build
                        .take()
                        .map_or_else(|| workspace.build(&[name], Profile::Debug), Ok)?;
                    let program = build.insert(built).path(name, None)?;
                    let outcome = check(task, program, &case.input()?, &case.expected()?);
                    outcome.map_err(|error| {
                        let shown = || format!("  case: {}\n{error:#}", case.input_path.display());
                        anyhow!(case.encoding_fault().unwrap_or_else(shown))
                    })
                });
            }
        }
    }

    fn test(&mut self, name: &str, is_slow: bool, check: impl FnOnce() -> Result<()>) {
        if !self.filter.allows(name, is_slow) {
            return;
        }
        if self.filter.only_lists {
            return println!("{name}: test");
        }
        match check() {
            Ok(()) => {
                println!("test {name} ... ok");
                self.passed += 1;
            }
            Err(error) => {
                println!("test {name} ... FAILED\n{}", format!("{error:#}").trim_end());
                self.failed += 1;
            }
        }
    }
}

/// The arguments of libtest that choose tests.
#[derive(Default)]
struct Filter {
    wanted: Vec<String>,
    skipped: Vec<String>,
    is_exact: bool,
    only_ignored: bool,
    includes_ignored: bool,
    only_lists: bool,
}

impl Filter {
    fn from_args() -> Self {
        let (mut filter, mut args) = (Self::default(), env::args().skip(1));
        while let Some(arg) = args.next() {
            match arg.as_str() {
                "--exact" => filter.is_exact = true,
                "--ignored" => filter.only_ignored = true,
                "--include-ignored" => filter.includes_ignored = true,
                "--list" => filter.only_lists = true,
                "--skip" => filter.skipped.extend(args.next()),
                "--format" | "--color" | "--test-threads" | "--logfile" | "-Z" => drop(args.next()),
                _ if arg.starts_with('-') => {
                    filter.skipped.extend(arg.strip_prefix("--skip=").map(String::from));
                }
                _ => filter.wanted.push(arg),
            }
        }
        filter
    }

    fn allows(&self, name: &str, is_slow: bool) -> bool {
        let fits = |part: &String| if self.is_exact { name == part } else { name.contains(part) };
        let is_wanted = self.wanted.is_empty() || self.wanted.iter().any(fits);
        let has_time = self.includes_ignored || is_slow == self.only_ignored;
        is_wanted && has_time && !self.skipped.iter().any(fits)
    }
}
