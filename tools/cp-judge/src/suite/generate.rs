//! The numbered cases of a task that has a generator and a reference.

use super::helpers::Helpers;
use super::session::Session;
use crate::process::parallel::{cores, in_parallel};
use crate::verdict::case::TestCase;
use anyhow::{Context, Result, bail, ensure};
use cp_workspace::{Limits, Task, describe, text};

const MOST_CASES: usize = 60;
const RANDOM_CASES: usize = 20;
/// A generator that has given too few distinct inputs after this many seeds has no more.
const SEEDS: u64 = 300;

/// The samples, the corners, random inputs and the largest, with none twice. They are the same for
/// the same `seed`. `None` if the task lacks a generator or a reference.
pub fn numbered_set(session: &Session, task: &Task, seed: u64) -> Result<Option<Vec<TestCase>>> {
    let helpers = Helpers::of(session, task)?.filter(|helpers| helpers.reference.is_some());
    let Some(helpers) = helpers else { return Ok(None) };
    let samples = session.answered_samples(task)?;
    if !task.interactive {
        check_reference(session, task, &helpers, &samples)?;
    }
    let largest = helpers.largest.iter().take(MOST_CASES / 4);
    let largest: Vec<_> = largest.map(|input| text::clean_input(input.clone().into())).collect();
    let mut inputs = smaller_inputs(session, task, &helpers, &largest, seed)?;
    for input in &largest {
        add_if_new(&mut inputs, input.clone(), &[]);
    }

    let jobs = if helpers.needs_shell() { 1 } else { cores() };
    let answered = in_parallel(&inputs, jobs, |input| -> Result<Option<TestCase>> {
        if let Some(sample) = samples.iter().find(|sample| sample.input == *input) {
            return Ok(Some(sample.clone()));
        }
        let answer = if largest.contains(input) {
            helpers.answer_to_largest(input, &session.notes)?
        } else {
            checked_answer(&helpers, input)?
        };
        Ok(answer.map(|answer| TestCase::new("", input.clone(), Some(answer))))
    });
    let mut cases = Vec::new();
    for case in answered {
        if let Some(case) = case? {
            cases.push(TestCase { name: format!("{:04}", cases.len() + 1), ..case });
        }
    }
    if cases.len() < 10 {
        let distinct = describe::count(cases.len(), "distinct input");
        session.notes.give(&format!("{}: its generator gives only {distinct}", task.name));
    }
    Ok(Some(cases))
}

/// The reference's answers are about to be used, so it may get no sample wrong.
fn check_reference(
    session: &Session,
    task: &Task,
    helpers: &Helpers,
    samples: &[TestCase],
) -> Result<()> {
    let rules = session.rules(task, &[])?;
    for sample in samples {
        if let Some((answer, false)) = helpers.on_sample(&rules, sample)? {
            return Err(helpers.wrong_on(sample, &answer));
        }
    }
    Ok(())
}

fn checked_answer(helpers: &Helpers, input: &[u8]) -> Result<Option<Vec<u8>>> {
    let refusal = |role| format!("the {role} refuses this input:\n{}", describe::input(input));
    if let Some(objection) = helpers.objection(input, Limits::GENEROUS)? {
        bail!("{}: {objection}", refusal("validator"));
    }
    helpers.answer(input, Limits::GENEROUS).with_context(|| refusal("reference"))
}

/// The inputs that come before the `largest`: the samples, the corner cases and random inputs.
fn smaller_inputs(
    session: &Session,
    task: &Task,
    helpers: &Helpers,
    largest: &[Vec<u8>],
    seed: u64,
) -> Result<Vec<Vec<u8>>> {
    let mut inputs = Vec::new();
    for sample in session.sample_files(task)? {
        add_if_new(&mut inputs, sample.input()?, largest);
    }
    for corner in &helpers.corners {
        add_if_new(&mut inputs, corner.clone().into(), largest);
    }
    let room = MOST_CASES - largest.len();
    let fixed_room = room - RANDOM_CASES / 4;
    if inputs.len() > fixed_room {
        let (name, all) = (&task.name, inputs.len());
        session.notes.give(&format!(
            "{name}: only {fixed_room} of its {all} samples and corner cases fit in the set"
        ));
        inputs.truncate(fixed_room);
    }

    // Sets 1 and 2 must not share the generator's seeds, which should also fit 32 bits.
    let first_seed = seed % 1_000_000_007 * SEEDS % 1_000_000_007;
    let wanted = room.min(inputs.len() + RANDOM_CASES);
    let (mut previous, mut varies) = (None, false);
    for seed in first_seed..first_seed + SEEDS {
        if inputs.len() == wanted {
            break;
        }
        let input = helpers.generate(seed, Limits::GENEROUS)?;
        varies |= previous.is_some_and(|previous| previous != input);
        previous = Some(input.clone());
        add_if_new(&mut inputs, input, largest);
    }
    ensure!(
        varies,
        "the generator gave the same input every time; it must use the seed that it gets as its \
         last argument"
    );
    Ok(inputs)
}

/// The input is cleaned as a stored input is, so that an exported set is the same when it is
/// read back.
fn add_if_new(inputs: &mut Vec<Vec<u8>>, input: Vec<u8>, kept_for_later: &[Vec<u8>]) {
    let input = text::clean_input(input);
    let is_same = |other: &Vec<u8>| text::lines(other).eq(text::lines(&input));
    if !inputs.iter().chain(kept_for_later).any(is_same) {
        inputs.push(input);
    }
}
