//! Runs the real binary of every task: on its samples, against its reference, and on odd input.

mod flags;
mod input_rules;
mod streams;

use anyhow::{Context, Result, ensure};
use cp_judge::{
    Binaries, Case, Execution, Judge, Limits, Profile, Program, Task, Verdict, Workspace,
};
use cp_tests::Reference;
use libtest_mimic::{Arguments, Trial};
use std::path::Path;
use std::process::ExitCode;
use std::sync::LazyLock;

const GENERATED_INPUTS: u64 = 100;

static WORKSPACE: LazyLock<Workspace> =
    LazyLock::new(|| Workspace::around(Path::new(env!("CARGO_MANIFEST_DIR"))).unwrap());

/// Debug builds, in which an overflow panics.
static BINARIES: LazyLock<Binaries> =
    LazyLock::new(|| WORKSPACE.build(&WORKSPACE.task_names(), Profile::Debug).unwrap());

fn main() -> ExitCode {
    cp_judge::init();
    let mut trials = Vec::new();
    for name in WORKSPACE.task_names() {
        match WORKSPACE.task(name) {
            Ok(task) if task.interactive => {}
            Ok(task) => trials.extend(trials_for(task)),
            Err(error) => trials.push(trial(format!("metadata::{name}"), || Err(error))),
        }
    }
    for set in ["rules", "ordinary"] {
        let boards = Case::all_in(&WORKSPACE.root.join("tests/boards").join(set)).unwrap();
        assert!(!boards.is_empty());
        trials.extend(
            boards.into_iter().map(|case| case_trial("boards", "uz-w-bubble-shooter", case)),
        );
    }
    trials
        .extend([input_rules::trials(), streams::trials(), flags::trials()].into_iter().flatten());
    libtest_mimic::run(&Arguments::from_args(), trials).exit_code()
}

fn trials_for(task: Task) -> Vec<Trial> {
    let name: &'static str = task.name.leak();
    let samples = Case::all_in(&task.samples_dir).unwrap();
    let mut trials: Vec<_> = samples.into_iter().map(|s| case_trial("samples", name, s)).collect();
    if trials.is_empty() {
        let missing = anyhow::anyhow!("add 1.in and 1.out to {}", task.samples_dir.display());
        trials.push(trial(format!("samples::{name}"), || Err(missing)));
    }
    if let Some(reference) = Reference::of(name) {
        let agrees = move |input: &str| {
            reference.validate(input)?;
            check(name, input, reference.answer(input)?)
        };
        trials.push(trial(format!("reference::{name}::generated"), move || {
            (0..GENERATED_INPUTS).try_for_each(|seed| agrees(&reference.generate(seed)))
        }));
        // Workloads with no target are the ones too hard for a reference.
        trials.push(trial(format!("reference::{name}::largest"), move || {
            let mut workloads = (reference.workloads)();
            workloads.retain(|w| w.is_under_task_limits() && w.max_ratio.is_some());
            workloads.iter().try_for_each(|workload| agrees(&workload.input))
        }));
    }
    trials
}

fn case_trial(group: &str, task: &'static str, case: Case) -> Trial {
    trial(format!("{group}::{task}::{}", case.name), move || {
        check(task, case.input()?, case.expected()?)
    })
}

fn trial(name: String, test: impl FnOnce() -> Result<()> + Send + 'static) -> Trial {
    Trial::test(name, || test().map_err(|error| format!("{error:#}").into()))
}

fn program(task: &str) -> Result<Program> {
    BINARIES.program(WORKSPACE.resolve(task)?)
}

fn run(task: &str, input: impl AsRef<[u8]>) -> Result<Execution> {
    program(task)?.run(input.as_ref(), Limits::GENEROUS)
}

/// Speed is the benchmark's business, so the limits here only stop a runaway.
fn check(task: &str, input: impl AsRef<[u8]>, expected: impl AsRef<[u8]>) -> Result<()> {
    let tolerance = WORKSPACE.task(task)?.tolerance;
    let judge = Judge { program: program(task)?, limits: Limits::GENEROUS, tolerance };
    let result = judge.judge(input.as_ref(), expected.as_ref()).context("cannot judge")?;
    ensure!(
        result.verdict == Verdict::Accepted,
        "{} on input:\n{:.500}\n{:?}\n{}",
        result.verdict.code(),
        String::from_utf8_lossy(input.as_ref()),
        result.difference,
        result.execution.stderr,
    );
    Ok(())
}
