//! A set of cases to judge others by: what `export` writes, and what `mark` uses.

use crate::{Case, Cases, Helpers, Program, Rules, Task, notice};
use anyhow::{Context, Result, ensure};
use cp_workspace::write::{self, Contents};
use cp_workspace::{Workspace, describe, text};
use std::fs;
use std::path::Path;

const MOST_CASES: usize = 60;
const RANDOM_CASES: usize = 20;
/// A generator that has given too few distinct inputs after this many seeds has no more.
const SEEDS: u64 = 300;

pub struct TestCase {
    pub name: String,
    pub input: Vec<u8>,
    /// A dialogue may have none.
    pub answer: Option<Vec<u8>>,
}

impl TestCase {
    pub fn read(case: &Case, rules: &Rules) -> Result<Self> {
        Ok(Self { name: case.name.clone(), input: case.input()?, answer: rules.answer_to(case)? })
    }
}

/// The same for the same `seed`. `None` if the task lacks a generator or a reference.
pub fn generate(task: &Task, helpers: &Helpers, seed: u64) -> Result<Option<Vec<TestCase>>> {
    let (Some(generator), Some(reference)) = (&helpers.generator, &helpers.reference) else {
        return Ok(None);
    };
    let case = |(number, input): (usize, Vec<u8>)| {
        let ask = |role: &str, program: &Program| {
            let refusal = || format!("the {role} refuses this input:\n{}", describe::input(&input));
            program.output(&input).map(text::with_plain_endings).with_context(refusal)
        };
        helpers.validator.as_ref().map(|validator| ask("validator", validator)).transpose()?;
        let answer = Some(ask("reference", reference)?);
        Ok(TestCase { name: format!("{number:04}"), input, answer })
    };
    (1..).zip(inputs(task, helpers, generator, seed)?).map(case).collect::<Result<_>>().map(Some)
}

/// The cases in `dir`, or else the generated set, or else the samples; and which of these they are.
pub fn for_marking(
    workspace: &Workspace,
    task: &Task,
    rules: &Rules,
    dir: Option<&Path>,
    helpers: impl FnOnce() -> Result<Helpers>,
) -> Result<(Vec<TestCase>, String)> {
    let (Cases { cases, warnings }, origin) = if let Some(dir) = dir {
        (workspace.cases_in(dir, &task.name), format!("those in {}", dir.display()))
    } else if let Some(generated) = generate(task, &helpers()?, 0)? {
        return Ok((generated, "the set that `export` writes".into()));
    } else {
        (Cases::find(&task.samples_dir, &[]), "the samples, as the task has no reference".into())
    };
    warnings.into_iter().for_each(notice::warn);
    ensure!(!cases.is_empty(), "found no case in {}", dir.unwrap_or(&task.samples_dir).display());
    Ok((cases.iter().map(|case| TestCase::read(case, rules)).collect::<Result<_>>()?, origin))
}

/// Fails if [`write`] would, for a reason that can be seen before the set is made.
pub fn check_is_free(dir: &Path) -> Result<()> {
    let is_free =
        fs::read_dir(dir).map_or(dir.symlink_metadata().is_err(), |mut all| all.next().is_none());
    ensure!(is_free, "{} already exists, and nothing is overwritten", dir.display());
    Ok(())
}

/// Writes all of the set and its statement into `dir`, or nothing.
pub fn write(cases: Vec<TestCase>, statement: String, dir: &Path) -> Result<()> {
    let mut files = vec![("statement.md".into(), Contents::File(statement.into()))];
    for TestCase { name, input, answer } in cases {
        files.push((format!("{name}.in").into(), Contents::File(input)));
        files.extend(answer.map(|answer| (format!("{name}.out").into(), Contents::File(answer))));
    }
    write::create(&dir.with_file_name(""), &[(dir.into(), Contents::Folder(files))])
}

/// The samples, the corners, random inputs and the largest, with none twice.
fn inputs(task: &Task, helpers: &Helpers, generator: &Program, seed: u64) -> Result<Vec<Vec<u8>>> {
    let largest = &helpers.largest[..helpers.largest.len().min(MOST_CASES / 4)];
    let mut inputs = Vec::new();
    let add = |inputs: &mut Vec<Vec<u8>>, input: Vec<u8>| {
        if !inputs.contains(&input) && !largest.iter().any(|large| large.as_bytes() == input) {
            inputs.push(input);
        }
    };
    for sample in Case::all_in(&task.samples_dir)? {
        // As a generator would write it, with no trailing spaces.
        let sample = sample.input()?;
        add(&mut inputs, text::lines(&sample).flat_map(|line| [line, b"\n"].concat()).collect());
    }
    helpers.corners.iter().for_each(|corner| add(&mut inputs, corner.clone().into()));

    let (name, room) = (&task.name, MOST_CASES - largest.len());
    let fixed_room = room - RANDOM_CASES / 4;
    if inputs.len() > fixed_room {
        notice::note(format!(
            "{name}: only {fixed_room} of its {} samples and corners fit",
            inputs.len()
        ));
        inputs.truncate(fixed_room);
    }
    // Sets 1 and 2 must not share the generator's seeds, which should also fit 32 bits.
    let first_seed = seed % 1_000_000_007 * SEEDS % 1_000_000_007;
    let wanted = room.min(inputs.len() + RANDOM_CASES);
    for seed in first_seed..first_seed + SEEDS {
        if inputs.len() < wanted {
            let input = generator.with_number(seed).output(b"").context("the generator failed")?;
            add(&mut inputs, text::with_plain_endings(input));
        }
    }
    for input in largest.iter().map(|large| large.as_bytes().to_vec()) {
        if !inputs.contains(&input) {
            inputs.push(input);
        }
    }
    if inputs.len() < 10 {
        let distinct = describe::count(inputs.len(), "distinct input");
        notice::note(format!("{name}: its generator gives only {distinct}"));
    }
    Ok(inputs)
}
