//! Finds the tasks: the packages that have a `[package.metadata.task]` table.

use crate::Limits;
use anyhow::{Context, Result, anyhow, bail, ensure};
use cargo_metadata::{MetadataCommand, Package};
use serde::Deserialize;
use std::path::{Path, PathBuf};
use std::time::Duration;

pub struct Workspace {
    pub root: PathBuf,
    pub target_dir: PathBuf,
    /// Tasks and tools alike, by name.
    pub packages: Vec<Package>,
}

#[derive(Clone, Debug)]
pub struct Task {
    pub name: String,
    pub title: String,
    pub limits: Limits,
    /// The absolute or relative error allowed in each number of the answer.
    pub tolerance: Option<f64>,
    /// It talks with the judge as it runs, so it cannot be judged here.
    pub interactive: bool,
    pub samples_dir: PathBuf,
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
struct TaskTable {
    title: Option<String>,
    time_limit_ms: u32,
    memory_limit_mb: u32,
    tolerance: Option<f64>,
    #[serde(default)]
    interactive: bool,
}

impl Workspace {
    /// The workspace that `dir` is in.
    pub fn around(dir: &Path) -> Result<Self> {
        let metadata = MetadataCommand::new().current_dir(dir).no_deps().exec();
        let mut metadata = metadata.context("cannot read the Cargo workspace")?;
        metadata.packages.sort_by(|a, b| a.name.cmp(&b.name));
        Ok(Self {
            root: metadata.workspace_root.into(),
            target_dir: metadata.target_directory.into(),
            packages: metadata.packages,
        })
    }

    pub fn task_names(&self) -> Vec<&str> {
        let tasks = self.packages.iter().filter(|package| package.metadata.get("task").is_some());
        tasks.map(|package| package.name.as_str()).collect()
    }

    /// The full name of the task called `query`, or of the only one that starts with it.
    pub fn resolve(&self, query: &str) -> Result<&str> {
        let names = self.task_names();
        if let Some(name) = names.iter().find(|name| **name == query) {
            return Ok(name);
        }
        let matches: Vec<_> = names.iter().copied().filter(|n| n.starts_with(query)).collect();
        match matches[..] {
            [name] => Ok(name),
            [] => bail!("there is no task {query:?}; {}", suggest(query, &names)),
            _ => bail!("{query:?} could be any of: {}", matches.join(", ")),
        }
    }

    /// Reads one task's metadata, so that a mistake in it troubles no other task.
    pub fn task(&self, query: &str) -> Result<Task> {
        let name = self.resolve(query)?;
        let package = self.package(name)?;
        let place = || format!("in [package.metadata.task] of {}", package.manifest_path);
        let table = TaskTable::deserialize(&package.metadata["task"]).with_context(place)?;
        ensure!(table.time_limit_ms > 0 && table.memory_limit_mb > 0, "{}: a limit is 0", place());
        ensure!(table.tolerance.is_none_or(|t| t >= 0.0), "{}: tolerance is negative", place());
        Ok(Task {
            name: name.to_owned(),
            title: table.title.unwrap_or_else(|| name.to_owned()),
            limits: Limits {
                time: Duration::from_millis(table.time_limit_ms.into()),
                memory_kib: u64::from(table.memory_limit_mb) * 1024,
            },
            tolerance: table.tolerance,
            interactive: table.interactive,
            samples_dir: self.root.join("samples").join(name),
        })
    }

    pub fn package(&self, name: &str) -> Result<&Package> {
        let package = self.packages.iter().find(|package| package.name.as_str() == name);
        package.ok_or_else(|| anyhow!("the workspace has no package {name:?}"))
    }
}

fn suggest(query: &str, names: &[&str]) -> String {
    let query = query.to_lowercase();
    let likeness = |name: &str| {
        let has_word = name.split('-').any(|word| word == query);
        strsim::jaro_winkler(&query, name) + f64::from(has_word) + f64::from(name.contains(&query))
    };
    let mut ranked: Vec<_> = names.iter().map(|&name| (likeness(name), name)).collect();
    ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
    let close: Vec<_> = ranked.iter().take(3).filter(|c| c.0 > 0.7).map(|c| c.1).collect();
    if close.is_empty() {
        "`cargo cp list` shows them all".to_owned()
    } else {
        format!("did you mean {}?", close.join(" or "))
    }
}
