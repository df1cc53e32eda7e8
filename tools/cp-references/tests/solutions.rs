//! Runs the real binary of every task against its reference, and Bubble shooter on its stored boards.

use anyhow::{Context, Result, ensure};
use cp_references::references::uz_w_bubble_shooter as bubble;
use cp_references::{Input, Reference};
use cp_workspace::cargo::{Build, Member, Profile, members};
use cp_workspace::{Case, Task, describe, samples};
use libtest_mimic::{Arguments, Trial};
use std::fs;
use std::path::PathBuf;
use std::process::{Command, ExitCode};
use std::sync::LazyLock;

const GENERATED_INPUTS: u64 = 100;
const BUBBLE: &str = "uz-w-bubble-shooter";

/// The root, and the tasks that have a reference.
static WORKSPACE: LazyLock<(PathBuf, Vec<Member>)> = LazyLock::new(|| {
    let (root, mut members) = members(&samples::package_dir()).unwrap();
    members.retain(|member| !member.table.is_null() && Reference::of(&member.name).is_some());
    (root, members)
});

/// Debug builds, in which an overflow panics.
static BUILD: LazyLock<Build> =
    LazyLock::new(|| Build::run(&WORKSPACE.0, WORKSPACE.1.clone(), Profile::Debug).unwrap());

fn main() -> ExitCode {
    let mut trials = vec![trial("flags::bubble_explain".into(), bubble_lines_replay)];
    for task in WORKSPACE.1.iter().flat_map(|member| Task::of(&WORKSPACE.0, member)) {
        // Comparing cannot judge these. `cargo cp stress` can.
        if !task.interactive && task.table.checker.is_none() {
            trials.extend(trials_for(Box::leak(Box::new(task))));
        }
    }
    libtest_mimic::run(&Arguments::from_args(), trials).exit_code()
}

fn trials_for(task: &'static Task) -> Vec<Trial> {
    let reference = Reference::of(&task.name).unwrap();
    let agrees = move |input: String| {
        reference.validate(&input).with_context(|| describe::input(input.as_bytes()))?;
        check(task, input.as_bytes(), reference.answer(&input)?.as_bytes())
    };
    let name = |part| format!("reference::{}::{part}", task.name);
    let mut trials = vec![
        trial(name("generated"), move || {
            (0..GENERATED_INPUTS).try_for_each(|seed| agrees(reference.generate(seed)))
        }),
        trial(name("corners"), move || (reference.corners)().into_iter().try_for_each(agrees)),
        trial(name("largest"), move || {
            let largest = reference.largest();
            ensure!(task.name != BUBBLE || largest.len() >= 3, "its workloads have no answers");
            largest.into_iter().try_for_each(agrees)
        }),
    ];
    if task.name == BUBBLE {
        let boards = Case::all_in(&WORKSPACE.0.join("tests/boards")).unwrap();
        assert!(boards.iter().any(|board| board.name.starts_with("hard")));
        trials.extend(boards.into_iter().map(|board| {
            trial(format!("boards::{}", board.name), move || {
                check(task, &board.input()?, &board.expected()?)
            })
        }));
    }
    trials
}

fn trial(name: String, test: impl FnOnce() -> Result<()> + Send + 'static) -> Trial {
    Trial::test(name, || test().map_err(|error| format!("{error:#}").into()))
}

fn program(task: &str) -> Result<Command> {
    BUILD.path(task, None).map(Command::new)
}

fn check(task: &Task, input: &[u8], expected: &[u8]) -> Result<()> {
    samples::check(task, BUILD.path(&task.name, None)?, input, expected)
}

/// Plays each explained line by the reference's rules, and compares the board after every ball.
fn bubble_lines_replay() -> Result<()> {
    let reference = Reference::of(BUBBLE).context("no reference")?;
    let board = |name| fs::read_to_string(WORKSPACE.0.join("tests/boards").join(name));
    let fixed = [
        board("rules/rule-virtual-row.in")?,
        board("rules/rule-voluntary-waste.in")?,
        board("ordinary/rand4-n100-15.in")?,
        board("ordinary/hstripe-n50-0.in")?,
    ];
    let mut wins = 0;
    for input in (0..100).map(|seed| reference.generate(seed)).chain(fixed) {
        let run = samples::run(program(BUBBLE)?.arg("--explain"), input.as_bytes())?;
        let (stdout, stderr) = (String::from_utf8(run.stdout)?, String::from_utf8(run.stderr)?);
        let Ok(shots) = stdout.trim().parse::<usize>() else { continue };
        let (mut grid, balls) = bubble::read(&mut Input::new(&input))?;
        let steps: Vec<_> = stderr.trim_end().split("\n\n").skip(1).collect();
        ensure!(steps.len() == shots, "{stderr}");
        for (index, (step, &ball)) in steps.iter().zip(&balls).enumerate() {
            let (heading, picture) = step.split_once('\n').context("no picture")?;
            ensure!(heading.starts_with(&format!("ball {}: {}", index + 1, char::from(ball))));
            if let Some((_, column)) = heading.split_once("up column ") {
                grid = grid.shoot(ball, column.trim_end_matches(", wasted").parse::<usize>()? - 1);
            }
            let mut rows = grid.rows();
            rows.truncate(if rows[9] == "..........." { 9 } else { 10 });
            ensure!(picture == rows.join("\n"), "{heading} of\n{input}");
        }
        ensure!(grid.is_clear(), "{input}");
        wins += 1;
    }
    ensure!(wins >= 30, "only {wins} wins were replayed");
    Ok(())
}
