//! The crates that a task is built from.

use cargo_metadata::Edition;
use cargo_metadata::semver::Version;
use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

/// An index into `Graph::crates`.
pub type CrateId = usize;

#[derive(Clone)]
pub struct Crate {
    pub package: String,
    pub version: Version,
    pub lib_name: String,
    pub root_file: PathBuf,
    pub manifest_dir: PathBuf,
    pub edition: Edition,
    pub features: BTreeSet<String>,
    /// By the name that this crate's code uses.
    pub dependencies: BTreeMap<String, CrateId>,
    pub is_proc_macro: bool,
    /// The names of the macros that it defines, if it is a proc macro.
    pub proc_macros: Vec<String>,
    /// It comes from a folder and not a registry, so it is the user's own.
    pub is_local: bool,
    pub has_build_script: bool,
    /// The judge has it, so it is not inlined.
    pub provided: bool,
    pub notice: String,
}

#[derive(Clone)]
pub struct Graph {
    /// Each after its dependencies, so the task comes last.
    pub crates: Vec<Crate>,
    /// Starts the names that the bundle adds to the task's root module.
    pub prefix: String,
    pub naming: Naming,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Naming {
    Short,
    Readable,
}

impl Graph {
    pub fn task(&self) -> &Crate {
        &self.crates[self.crates.len() - 1]
    }

    /// The module that holds an inlined crate.
    pub fn module(&self, id: CrateId) -> String {
        match self.naming {
            Naming::Short => format!("{}{id}", self.prefix),
            Naming::Readable => format!("{}{id}_{}", self.prefix, self.crates[id].lib_name),
        }
    }

    /// An exported macro lands in the bundle's root, where it needs a name of its own.
    pub fn macro_name(&self, home: CrateId, name: &str) -> String {
        let gap = if self.naming == Naming::Readable { "_" } else { "" };
        format!("{}{gap}{}", self.module(home), name.trim_start_matches("r#"))
    }

    /// The libraries to inline, each after its dependencies.
    pub fn inlined(&self) -> Vec<CrateId> {
        let needed = self.needed(|krate| !krate.provided);
        needed.into_iter().filter(|&id| !self.crates[id].provided).collect()
    }

    /// The task's dependencies, direct or reached through crates that pass `look_inside`.
    pub fn needed(&self, look_inside: impl Fn(&Crate) -> bool) -> BTreeSet<CrateId> {
        let mut needed: BTreeSet<_> = self.task().dependencies.values().copied().collect();
        for (id, krate) in self.crates.iter().enumerate().rev() {
            if needed.contains(&id) && look_inside(krate) {
                needed.extend(krate.dependencies.values());
            }
        }
        needed
    }
}
