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
    /// Why it is not provided, though the judge has a crate of its name and version.
    pub feature_that_judge_lacks: Option<String>,
    pub notice: String,
}

#[derive(Clone)]
pub struct Graph {
    /// Each after its dependencies, so the task comes last.
    pub crates: Vec<Crate>,
    /// These start the names that the bundle adds to the task's root module.
    numbered_prefix: String,
    short_prefix: String,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Naming {
    /// `lib1_cp_io`, which cannot clash. All stages before `rename` use it.
    Numbered,
    /// `L1`, for a minified file.
    Short,
    /// `cp_io`, for a readable file in which nothing else has that name.
    Plain,
}

impl Graph {
    pub fn new(crates: Vec<Crate>) -> Self {
        Self { crates, numbered_prefix: "lib".into(), short_prefix: "L".into() }
    }

    /// Keeps the bundle's names apart from the task's. If that has an `L1`, ours become `LL1`.
    pub fn avoid_names(&mut self, taken: &[&String]) {
        for prefix in [&mut self.numbered_prefix, &mut self.short_prefix] {
            let is_like_ours = |name: &str, prefix: &str| {
                name.strip_prefix(prefix)
                    .is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
            };
            while taken.iter().any(|name| is_like_ours(name, prefix)) {
                prefix.push('L');
            }
        }
    }

    pub fn task(&self) -> &Crate {
        &self.crates[self.crates.len() - 1]
    }

    /// The module that holds an inlined crate.
    pub fn module(&self, id: CrateId) -> String {
        self.module_in(Naming::Numbered, id)
    }

    pub fn module_in(&self, naming: Naming, id: CrateId) -> String {
        match naming {
            Naming::Short => format!("{}{id}", self.short_prefix),
            Naming::Plain => self.crates[id].lib_name.clone(),
            Naming::Numbered => {
                format!("{}{id}_{}", self.numbered_prefix, self.crates[id].lib_name)
            }
        }
    }

    /// An exported macro lands in the bundle's root, where two crates' `input!` would clash.
    pub fn macro_name(&self, naming: Naming, home: CrateId, name: &str) -> String {
        let gap = if naming == Naming::Short { "" } else { "_" };
        format!("{}{gap}{}", self.module_in(naming, home), name.trim_start_matches("r#"))
    }

    /// The crates to inline that the task does not name, and that a library of the user's depends
    /// on.
    pub fn dependencies_of_own_libraries(&self) -> BTreeSet<CrateId> {
        // Whoever uses `cp-io` uses its dependency too.
        let mut found = self.needed(|krate| krate.is_local && krate.package != "cp-io");
        found.retain(|id| {
            let is_direct = self.task().dependencies.values().any(|used| used == id);
            !is_direct && !self.crates[*id].provided && !self.crates[*id].is_proc_macro
        });
        found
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

#[cfg(test)]
impl Crate {
    /// A crate from a registry, with no features and no dependencies.
    pub fn example(name: &str) -> Self {
        Self {
            package: name.into(),
            version: Version::new(1, 0, 0),
            lib_name: name.into(),
            root_file: PathBuf::new(),
            manifest_dir: PathBuf::new(),
            edition: Edition::E2021,
            features: BTreeSet::new(),
            dependencies: BTreeMap::new(),
            is_proc_macro: false,
            proc_macros: Vec::new(),
            is_local: false,
            has_build_script: false,
            provided: false,
            feature_that_judge_lacks: None,
            notice: String::new(),
        }
    }
}
