//! [`cp_workspace::Workspace`] in the shape that programs written against `cp_judge` expect.
//!
//! A plain re-export would not do: these methods return `cargo_metadata`'s types and [`Program`],
//! which `cp-workspace` cannot build without slowing `cargo test`. No tool uses this.

#![allow(deprecated)]

use crate::parallel::locked;
use crate::{Profile, Program, Task};
use anyhow::{Context, Result};
use cargo_metadata::{MetadataCommand, Package, Target};
use cp_workspace::cargo::{Build, Member};
use std::ops::Deref;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

/// What each [`Workspace`] dereferences to, the latest last. A literal of that struct must compile,
/// so it has no field to keep this in.
static KNOWN: Mutex<Vec<(Vec<Package>, &cp_workspace::Workspace)>> = Mutex::new(Vec::new());

#[deprecated(note = "use `cp_workspace::Workspace`")]
pub struct Workspace {
    pub root: PathBuf,
    pub target_dir: PathBuf,
    pub packages: Vec<Package>,
}

#[deprecated(note = "use `cp_workspace::cargo::Build`")]
#[derive(Default)]
pub struct Binaries(Build);

impl Binaries {
    pub fn program(&self, package: &str) -> Result<Program> {
        self.0.path(package, None).map(Program::new)
    }

    pub fn named(&self, package: &str, binary: &str) -> Result<Program> {
        self.0.path(package, Some(binary)).map(Program::new)
    }
}

impl Workspace {
    pub fn around(dir: &Path) -> Result<Self> {
        let current = cp_workspace::Workspace::around(dir)?;
        let mut packages = MetadataCommand::new().current_dir(dir).no_deps().exec()?.packages;
        packages.sort_by(|a, b| a.name.cmp(&b.name));
        let (root, target_dir) = (current.root.clone(), current.target_dir.clone());
        let entry = (packages.clone(), &*Box::leak(current.into()));
        locked(&KNOWN).push(entry);
        Ok(Self { root, target_dir, packages })
    }

    pub fn task_names(&self) -> Vec<&str> {
        self.deref().task_names()
    }

    pub fn resolve(&self, query: &str) -> Result<&str> {
        self.deref().resolve(query)
    }

    pub fn task(&self, query: &str) -> Result<Task> {
        self.deref().task(query)
    }

    pub fn binary(&self, package: &str) -> Result<&Target> {
        let name = self.member(package)?.binary()?;
        let found = self.package(package)?.targets.iter().find(|t| t.is_bin() && t.name == name);
        found.with_context(|| format!("{package} has no binary called {name}"))
    }

    pub fn build(&self, packages: &[&str], profile: Profile) -> Result<Binaries> {
        self.deref().build(packages, profile).map(Binaries)
    }

    pub fn package(&self, name: &str) -> Result<&Package> {
        let package = self.packages.iter().find(|package| package.name.as_str() == name);
        package.with_context(|| format!("the workspace has no package {name:?}"))
    }
}

impl Deref for Workspace {
    type Target = cp_workspace::Workspace;

    fn deref(&self) -> &Self::Target {
        let mut known = locked(&KNOWN);
        let found = known.iter().rfind(|(all, it)| *all == self.packages && it.root == self.root);
        found.map(|entry| entry.1).unwrap_or_else(|| {
            let members = self.packages.iter().map(|it| Member::from(&serde_json::json!(it)));
            let made = Self::Target::of(&self.root, &self.target_dir, members.collect());
            let made = &*Box::leak(made.into());
            known.push((self.packages.clone(), made));
            made
        })
    }
}
