//! A task, and the limits that a program runs under.

pub mod file_names;
pub mod table;

use crate::cargo::Member;
use anyhow::{Context, Result, ensure};
use std::path::{Path, PathBuf};
use std::time::Duration;
use table::TaskTable;

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Limits {
    /// CPU time, where the platform tells it, and otherwise time by the clock.
    pub time: Duration,
    /// Resident memory.
    pub memory_kib: u64,
}

#[derive(Clone, Debug)]
pub struct Task {
    pub name: String,
    pub title: String,
    pub limits: Limits,
    /// It talks with the judge as it runs, so judging it takes an interactor.
    pub interactive: bool,
    pub samples_dir: PathBuf,
    /// The package's folder, from which the table's paths start.
    pub dir: PathBuf,
    pub table: TaskTable,
    /// Keys that make no sense. A task that has any gets no verdict.
    pub faults: Vec<String>,
}

impl Limits {
    /// For programs that are not being timed. It only stops one that has run away.
    pub const GENEROUS: Self = Self { time: Duration::from_secs(60), memory_kib: 2 << 20 };
    /// For generators, references, validators and checkers.
    pub const HELPER: Self = Self { time: Duration::from_secs(10), ..Self::GENEROUS };

    /// A debug build is slower and larger.
    pub fn for_debugging(self) -> Self {
        Self { time: 10 * self.time, memory_kib: 4 * self.memory_kib }
    }

    /// How long a program may sleep or wait, in all.
    pub fn wait(self) -> Duration {
        2 * self.time + Duration::from_secs(1)
    }
}

impl Task {
    pub(crate) fn of(root: &Path, member: &Member) -> Result<Self> {
        let place = format!("in [package.metadata.task] of {}", member.name);
        let (table, faults) = TaskTable::read(&member.table).context(place.clone())?;
        Ok(Self {
            name: member.name.clone(),
            title: table.title.clone().unwrap_or_else(|| member.name.clone()),
            limits: Limits {
                time: Duration::from_millis(table.time_limit_ms.into()),
                memory_kib: u64::from(table.memory_limit_mb) * 1024,
            },
            interactive: table.interactive || table.interactor.is_some(),
            samples_dir: root.join("samples").join(&member.name),
            dir: member.dir.clone(),
            table,
            faults: faults.iter().map(|fault| format!("{place}: {fault}")).collect(),
        })
    }

    pub fn check_table(&self) -> Result<()> {
        ensure!(self.faults.is_empty(), self.faults.join("\n"));
        Ok(())
    }
}

/// A task's letter in its contest: `l` for `uz-l-paper`, and `a` for `a-sort`.
pub fn letter_of(name: &str) -> Option<&str> {
    name.split('-').take(2).find(|word| matches!(word.as_bytes(), [b'a'..=b'z']))
}
