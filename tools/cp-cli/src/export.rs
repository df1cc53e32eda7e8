//! `cargo cp export`

use crate::references::{self, Reference, References};
use crate::show::{self, say};
use crate::{Status, select};
use anyhow::{Context, Result, bail, ensure};
use cp_judge::{Case, Task, Workspace};
use std::fs;
use std::path::{Path, PathBuf};

const MOST_CASES: usize = 60;
const RANDOM_CASES: usize = 20;
/// A generator that has given too few distinct inputs after this many seeds has no more.
const SEEDS: u64 = 300;

/// Write a test set for a teacher or another judge
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cargo cp export uz-f --out-dir cases
  cargo cp test uz-f --cases cases --command f.py")]
pub struct Args {
    /// All tasks that have a reference, if none is named
    #[arg(value_name = "TASK")]
    tasks: Vec<String>,
    /// Write DIR/<task>/0001.in, 0001.out and so on, overwriting nothing
    #[arg(long, value_name = "DIR")]
    out_dir: PathBuf,
}

pub fn run(workspace: &Workspace, args: Args) -> Result<Status> {
    let (tasks, mut status) = select::tasks(workspace, &args.tasks)?;
    let references = References::build(workspace)?;
    for task in &tasks {
        let export = || {
            let _progress = show::Progress::start(&task.name);
            let dir = args.out_dir.join(&task.name);
            match references.of(task)? {
                Some(reference) => write(task, &reference, &dir).map(|count| Some((count, dir))),
                None if args.tasks.is_empty() => Ok(None),
                None => bail!("no reference: add {}", references::path_for(&task.name)),
            }
        };
        match export() {
            Ok(Some((count, dir))) => {
                say!("{}: {} in {}", task.name, show::count(count, "case"), dir.display())
            }
            Ok(None) => show::note(format!("{} has no reference", task.name)),
            Err(error) => status = Status::SetUpError.report(error.context(task.name.clone())),
        }
    }
    Ok(status)
}

/// Writes all of the set, or none.
fn write(task: &Task, reference: &Reference, dir: &Path) -> Result<usize> {
    let is_free =
        fs::read_dir(dir).map_or(dir.symlink_metadata().is_err(), |mut all| all.next().is_none());
    ensure!(is_free, "{} already exists, and nothing is overwritten", dir.display());
    let inputs = inputs(task, reference)?;
    let failure = || format!("cannot write {}", dir.display());
    let parent = dir.parent().with_context(failure)?;
    let scratch = fs::create_dir_all(parent)
        .and_then(|()| tempfile::tempdir_in(parent))
        .with_context(failure)?;
    let draft = scratch.path().join("cases");
    fs::create_dir(&draft)?;
    for (number, input) in (1..).zip(&inputs) {
        let ask = |action| reference.program(action).output(input.as_bytes());
        let refusal = || {
            format!(
                "the reference refuses this input:\n{}",
                cp_workspace::describe::input(input.as_bytes())
            )
        };
        let answer = ask("validate").and_then(|_| ask("answer")).with_context(refusal)?;
        fs::write(draft.join(format!("{number:04}.in")), input).with_context(failure)?;
        fs::write(draft.join(format!("{number:04}.out")), answer).with_context(failure)?;
    }
    fs::rename(draft, dir).with_context(failure)?;
    Ok(inputs.len())
}

/// The samples, the corners, random inputs and the largest, with none twice.
fn inputs(task: &Task, reference: &Reference) -> Result<Vec<String>> {
    let mut largest = reference.inputs("largest")?;
    largest.truncate(MOST_CASES / 4);
    let mut inputs = Vec::new();
    let add = |inputs: &mut Vec<String>, input: String| {
        if !inputs.contains(&input) && !largest.contains(&input) {
            inputs.push(input);
        }
    };
    for sample in Case::all_in(&task.samples_dir)? {
        // As a generator would write it, however it was saved.
        let text = String::from_utf8(cp_workspace::without_paste_marks(&sample.input()?))?;
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        add(
            &mut inputs,
            text.trim_end().lines().map(|line| format!("{}\n", line.trim_end())).collect(),
        );
    }
    reference.inputs("corners")?.into_iter().for_each(|corner| add(&mut inputs, corner));

    let room = MOST_CASES - largest.len();
    let fixed_room = room - RANDOM_CASES / 4;
    if inputs.len() > fixed_room {
        show::note(format!(
            "{}: only {fixed_room} of its {} samples and corners fit",
            task.name,
            inputs.len()
        ));
        inputs.truncate(fixed_room);
    }
    let wanted = room.min(inputs.len() + RANDOM_CASES);
    for seed in 0..SEEDS {
        if inputs.len() < wanted {
            add(
                &mut inputs,
                String::from_utf8(reference.program("generate").with_number(seed).output(b"")?)?,
            );
        }
    }
    for input in largest {
        if !inputs.contains(&input) {
            inputs.push(input);
        }
    }
    if inputs.len() < 10 {
        show::note(format!(
            "{}: its generator gives only {}",
            task.name,
            show::count(inputs.len(), "distinct input")
        ));
    }
    Ok(inputs)
}
