//! Runs the real binary of every task against its reference, and checks the stored answers too.

use anyhow::{Context, Result, bail, ensure};
use cp_references::references::uz_w_bubble_shooter as bubble;
use cp_references::{Input, Reference};
use cp_workspace::cargo::{Build, Profile};
use cp_workspace::{Case, Cases, Task, Workspace, describe, samples};
use libtest_mimic::{Arguments, Trial};
use std::fs;
use std::process::{Command, ExitCode};
use std::sync::LazyLock;

const GENERATED_INPUTS: u64 = 100;
const BIG_SORT: &str = "uz-v-big-sort";
const BUBBLE: &str = "uz-w-bubble-shooter";

static WORKSPACE: LazyLock<Workspace> =
    LazyLock::new(|| Workspace::around(&samples::package_dir()).unwrap());

/// Debug builds, in which an overflow panics.
static BUILD: LazyLock<Build> =
    LazyLock::new(|| WORKSPACE.build(&tasks_with_references(), Profile::Debug).unwrap());

fn tasks_with_references() -> Vec<&'static str> {
    WORKSPACE.task_names().into_iter().filter(|name| Reference::of(name).is_some()).collect()
}

fn main() -> ExitCode {
    let mut trials = vec![
        trial("flags::bubble_explain".into(), bubble_lines_replay),
        trial("leading_zeros::are_kept_by_the_solution".into(), big_sort_keeps_leading_zeros),
        trial("leading_zeros::are_in_no_case".into(), big_sort_has_no_case_with_leading_zeros),
    ];
    for name in tasks_with_references() {
        match WORKSPACE.task(name) {
            Err(error) => trials.push(trial(format!("reference::{name}::table"), || Err(error))),
            Ok(task) if task.interactive || task.table.checker.is_some() => {
                eprintln!(
                    "note: {name} has a checker or an interactor; run `cargo cp stress {name}`"
                );
            }
            Ok(task) => trials.extend(trials_for(Box::leak(Box::new(task)))),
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
            let mut largest = reference.largest();
            // A user's workload may be for timing alone, and then the reference refuses it.
            largest.retain(|input| reference.validate(input).is_ok());
            ensure!(task.name != BUBBLE || largest.len() >= 3, "its workloads have no answers");
            largest.into_iter().try_for_each(agrees)
        }),
    ];
    let dir = WORKSPACE.stored_cases_dir(&task.name);
    let stored = Cases::find(&dir, &[samples::SLOW]).cases;
    if !stored.is_empty() {
        trials.push(trial(name("stored"), move || {
            stored.iter().try_for_each(|case| has_the_references_answer(task, reference, case))
        }));
    }
    trials
}

fn has_the_references_answer(task: &Task, reference: &Reference, case: &Case) -> Result<()> {
    let place = case.input_path.display();
    let answer = reference.answer(&String::from_utf8(case.input()?)?);
    let answer = answer.with_context(|| format!("the reference refuses {place}"))?;
    match task.table.compare.first_difference(
        &case.expected()?,
        answer.as_bytes(),
        task.table.tolerance,
    ) {
        Some(found) => {
            bail!("the reference disagrees on {place}\n{}", describe::difference(&found))
        }
        None => Ok(()),
    }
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

/// This is not a stored case, because other people's programs are judged on those.
fn big_sort_keeps_leading_zeros() -> Result<()> {
    let (input, answer) = ("7\n10\n007\n7\n07\n00\n0\n8\n", "00\n0\n007\n7\n07\n8\n10\n");
    check(&WORKSPACE.task(BIG_SORT)?, input.as_bytes(), answer.as_bytes())
}

/// Generated and shrunk inputs must pass the validator, so only the stored cases need a check here.
fn big_sort_has_no_case_with_leading_zeros() -> Result<()> {
    let reference = Reference::of(BIG_SORT).context("no reference")?;
    ensure!(reference.validate("1\n07\n").is_err(), "the validator accepts a leading zero");
    for case in Cases::find(&WORKSPACE.stored_cases_dir(BIG_SORT), &[]).checked()? {
        reference.validate(&String::from_utf8(case.input()?)?).context(case.name)?;
    }
    Ok(())
}

/// Plays each explained line by the reference's rules, and compares the board after every ball.
fn bubble_lines_replay() -> Result<()> {
    let reference = Reference::of(BUBBLE).context("no reference")?;
    let board = |name| fs::read_to_string(WORKSPACE.stored_cases_dir(BUBBLE).join(name));
    let fixed = [
        board("rule-virtual-row.in")?,
        board("rule-voluntary-waste.in")?,
        board("slow/ordinary/rand4-n100-15.in")?,
        board("slow/ordinary/hstripe-n50-0.in")?,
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
