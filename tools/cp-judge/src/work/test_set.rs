//! A set of cases to judge others by: what `export` writes, and what `mark` uses.

use crate::suite::helpers::Helpers;
use crate::suite::session::Session;
use crate::verdict::case::TestCase;
use anyhow::{Context, Result, bail, ensure};
use cp_workspace::write::{self, Contents};
use cp_workspace::{Case, Cases, Limits, Task, describe, text};
use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

const STATEMENT: &str = "statement.md";
const MOST_CASES: usize = 60;
const RANDOM_CASES: usize = 20;
/// A generator that has given too few distinct inputs after this many seeds has no more.
const SEEDS: u64 = 300;

/// The same for the same `seed`. `None` if the task lacks a generator or a reference.
pub fn generate(session: &Session, task: &Task, seed: u64) -> Result<Option<Vec<TestCase>>> {
    let helpers = Helpers::of(session, task)?.filter(|helpers| helpers.reference.is_some());
    let Some(helpers) = helpers else { return Ok(None) };
    let known = answers_to_samples(session, task, &helpers)?;
    let case = |(number, input): (usize, Vec<u8>)| {
        let name = format!("{number:04}");
        if let Some(answer) = known.get(&input) {
            return Ok(TestCase::new(&name, input, Some(answer.clone())));
        }
        let refusal = |role| format!("the {role} refuses this input:\n{}", describe::input(&input));
        if let Some(objection) = helpers.objection(&input, Limits::GENEROUS)? {
            bail!("{}: {objection}", refusal("validator"));
        }
        let answer =
            helpers.answer(&input, Limits::GENEROUS).with_context(|| refusal("reference"))?;
        Ok(TestCase::new(&name, input, answer))
    };
    (1..).zip(inputs(session, task, &helpers, seed)?).map(case).collect::<Result<_>>().map(Some)
}

/// By their inputs. The reference's answers are about to be used, so it may get none wrong.
fn answers_to_samples(
    session: &Session,
    task: &Task,
    helpers: &Helpers,
) -> Result<HashMap<Vec<u8>, Vec<u8>>> {
    if task.interactive {
        return Ok(HashMap::new());
    }
    let (rules, mut answers) = (session.rules(task, &[])?, HashMap::new());
    for sample in session.answered_samples(task)? {
        let answer = match helpers.on_sample(&rules, &sample)? {
            Some((answer, true)) => answer,
            Some((answer, false)) => return Err(helpers.wrong_on(&sample, &answer)),
            None => sample.answer.unwrap_or_default(),
        };
        answers.insert(as_generated(&sample.input), answer);
    }
    Ok(answers)
}

/// With no trailing spaces.
pub(crate) fn as_generated(input: &[u8]) -> Vec<u8> {
    text::lines(input).flat_map(|line| [line, b"\n"].concat()).collect()
}

/// Where a set of cases comes from.
pub enum Provenance {
    Folder { dir: PathBuf, is_exported: bool },
    Generated,
    Samples,
}

impl Provenance {
    pub(crate) fn is_ours(&self) -> bool {
        matches!(self, Self::Generated | Self::Folder { is_exported: true, .. })
    }
}

/// The cases that are `given` with their folder, or else the generated set, or else the samples.
pub(crate) fn for_marking(
    session: &Session,
    task: &Task,
    given: Option<(&Path, Cases)>,
) -> Result<(Vec<TestCase>, Provenance)> {
    let (dir, found, provenance) = if let Some((dir, found)) = given {
        // An exported set has its statement beside it.
        let is_exported =
            found.cases.first().is_some_and(|it| it.input_path.with_file_name(STATEMENT).exists());
        (dir, found, Provenance::Folder { dir: dir.into(), is_exported })
    } else if let Some(generated) = generate(session, task, 0)? {
        return Ok((generated, Provenance::Generated));
    } else {
        (&*task.samples_dir, Cases::find(&task.samples_dir, &[]), Provenance::Samples)
    };
    let cases = found.checked()?;
    ensure!(!cases.is_empty(), "found no case for {} in {}", task.name, dir.display());
    Ok((cases.iter().map(|case| session.read(task, case)).collect::<Result<_>>()?, provenance))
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
    let mut files = vec![(STATEMENT.into(), Contents::File(statement.into()))];
    for TestCase { name, input, answer, .. } in cases {
        files.push((format!("{name}.in").into(), Contents::File(input)));
        files.extend(answer.map(|answer| (format!("{name}.out").into(), Contents::File(answer))));
    }
    write::create(&dir.with_file_name(""), &[(dir.into(), Contents::Folder(files))])
}

/// The samples, the corners, random inputs and the largest, with none twice.
fn inputs(session: &Session, task: &Task, helpers: &Helpers, seed: u64) -> Result<Vec<Vec<u8>>> {
    let largest = &helpers.largest[..helpers.largest.len().min(MOST_CASES / 4)];
    let mut inputs = Vec::new();
    let add = |inputs: &mut Vec<Vec<u8>>, input: Vec<u8>| {
        if !inputs.contains(&input) && !largest.iter().any(|large| large.as_bytes() == input) {
            inputs.push(input);
        }
    };
    for sample in Case::all_in(&task.samples_dir)? {
        add(&mut inputs, as_generated(&sample.input()?));
    }
    helpers.corners.iter().for_each(|corner| add(&mut inputs, corner.clone().into()));

    let (name, room) = (&task.name, MOST_CASES - largest.len());
    let fixed_room = room - RANDOM_CASES / 4;
    if inputs.len() > fixed_room {
        session.notes.give(&format!(
            "{name}: only {fixed_room} of its {} samples and corners fit",
            inputs.len()
        ));
        inputs.truncate(fixed_room);
    }
    // Sets 1 and 2 must not share the generator's seeds, which should also fit 32 bits.
    let first_seed = seed % 1_000_000_007 * SEEDS % 1_000_000_007;
    let wanted = room.min(inputs.len() + RANDOM_CASES);
    let (mut first, mut varies) = (None, false);
    for seed in first_seed..first_seed + SEEDS {
        if inputs.len() < wanted {
            let input = helpers.generate(seed, Limits::GENEROUS)?;
            varies |= *first.get_or_insert_with(|| input.clone()) != input;
            add(&mut inputs, input);
        }
    }
    ensure!(
        varies,
        "the generator gave the same input every time; make it use its seed, the last argument"
    );
    for input in largest.iter().map(|large| large.as_bytes().to_vec()) {
        if !inputs.contains(&input) {
            inputs.push(input);
        }
    }
    if inputs.len() < 10 {
        let distinct = describe::count(inputs.len(), "distinct input");
        session.notes.give(&format!("{name}: its generator gives only {distinct}"));
    }
    Ok(inputs)
}
