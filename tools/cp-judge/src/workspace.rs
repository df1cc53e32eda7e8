//! Finds the tasks: the packages that have a `[package.metadata.task]` table.

use crate::{Profile, Program, Task};
use anyhow::{Context, Result, anyhow, bail};
use cargo_metadata::{MetadataCommand, Package, Target};
use cp_workspace::cargo::{Build, Member};
use std::path::{Path, PathBuf};

pub struct Workspace {
    pub root: PathBuf,
    pub target_dir: PathBuf,
    /// Tasks and tools alike, by name.
    pub packages: Vec<Package>,
}

/// The outcome of one build, in which some packages may have failed.
#[derive(Default)]
pub struct Binaries(Build);

impl Binaries {
    /// What `cargo run -p` runs.
    pub fn program(&self, package: &str) -> Result<Program> {
        self.0.path(package, None).map(Program::new)
    }

    pub fn named(&self, package: &str, binary: &str) -> Result<Program> {
        self.0.path(package, Some(binary)).map(Program::new)
    }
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
            [] if Path::new(query).is_file() || Path::new(query).extension().is_some() => {
                bail!(
                    "{query:?} is not a task; to judge a file, name its task and add --command {query}"
                )
            }
            [] => bail!("there is no task {query:?}; {}", suggest(query, &names)),
            _ => bail!("{query:?} could be any of: {}", matches.join(", ")),
        }
    }

    /// Reads one task's metadata, so that a mistake in it troubles no other task.
    pub fn task(&self, query: &str) -> Result<Task> {
        Task::of(&self.root, &self.member(self.resolve(query)?)?)
    }

    /// The binary that `cargo run -p` runs.
    pub fn binary(&self, package: &str) -> Result<&Target> {
        let member = self.member(package)?;
        let name = member.binary()?;
        let found = self.package(package)?.targets.iter().find(|t| t.is_bin() && t.name == name);
        found.with_context(|| format!("{package} has no binary called {name}"))
    }

    /// Builds the binaries of all `packages` that compile.
    pub fn build(&self, packages: &[&str], profile: Profile) -> Result<Binaries> {
        let members = packages.iter().map(|name| self.member(name)).collect::<Result<_>>()?;
        Build::run(&self.root, members, profile).map(Binaries)
    }

    fn member(&self, name: &str) -> Result<Member> {
        Ok(Member::from(&serde_json::to_value(self.package(name)?)?))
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
