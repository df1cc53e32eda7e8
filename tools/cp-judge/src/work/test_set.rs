//! A set of cases to judge others by: what `export` writes, and what `mark` uses.

use crate::suite::STATEMENT;
use crate::suite::session::Session;
use crate::verdict::case::TestCase;
use anyhow::{Result, ensure};
use cp_workspace::{Cases, Task, text};
use std::path::{Path, PathBuf};

/// The same for the same `seed`. `None` if the task lacks a generator or a reference.
pub fn generate(session: &Session, task: &Task, seed: u64) -> Result<Option<Vec<TestCase>>> {
    crate::suite::generate::numbered_set(session, task, seed)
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
