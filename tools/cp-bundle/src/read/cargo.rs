//! The crates that a task is built from.

use crate::notice;
use anyhow::{Context, Result, bail, ensure};
use cargo_metadata::{DependencyKind, Edition, Metadata, MetadataCommand, Package, Target};
use cp_judge::{Task, Workspace};
use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

/// An index into `Graph::crates`.
pub type CrateId = usize;

pub struct Crate {
    pub package: String,
    pub version: String,
    pub lib_name: String,
    pub root_file: PathBuf,
    pub manifest_dir: PathBuf,
    pub edition: Edition,
    pub features: BTreeSet<String>,
    /// By the name that this crate's code uses.
    pub dependencies: BTreeMap<String, CrateId>,
    pub is_proc_macro: bool,
    pub has_build_script: bool,
    /// The judge has it, so it is not inlined.
    pub provided: bool,
    pub notice: String,
}

pub struct Graph {
    /// Each after its dependencies, so the task comes last.
    pub crates: Vec<Crate>,
    /// Starts the names that the bundle adds to the task's root module.
    pub prefix: String,
}

pub fn metadata(workspace: &Workspace, host: &str) -> Result<Metadata> {
    let mut command = MetadataCommand::new();
    command.current_dir(&workspace.root).other_options(["--filter-platform".into(), host.into()]);
    command.exec().context("cannot resolve the workspace's dependencies")
}

struct Builder<'a> {
    metadata: &'a Metadata,
    provided: &'a [&'a str],
    /// The features of each package that the task uses, by "name vVERSION".
    features: BTreeMap<String, BTreeSet<String>>,
    crates: Vec<Crate>,
}

impl Graph {
    pub fn of(
        workspace: &Workspace,
        metadata: &Metadata,
        task: &Task,
        provided: &[&str],
    ) -> Result<Self> {
        let package = &metadata[&workspace.package(&task.name)?.id];
        let features = features_for(workspace, package)?;
        let mut builder = Builder { metadata, provided, features, crates: Vec::new() };
        let own_library = builder.add_library(package)?;
        let id = builder.add(package, workspace.binary(&task.name)?)?;
        if let Some(library) = own_library {
            let name = builder.crates[library].lib_name.clone();
            builder.crates[id].dependencies.insert(name, library);
        }
        ensure!(
            !builder.crates[id].has_build_script,
            "{}'s build script cannot be inlined",
            task.name
        );
        Ok(Self { crates: builder.crates, prefix: "L".to_owned() })
    }

    pub fn task(&self) -> &Crate {
        &self.crates[self.crates.len() - 1]
    }

    /// The module that holds an inlined crate.
    pub fn module(&self, id: CrateId) -> String {
        format!("{}{id}", self.prefix)
    }

    /// The libraries to inline, each after its dependencies.
    pub fn inlined(&self) -> Result<Vec<CrateId>> {
        let needed = self.needed(|krate| !krate.provided);
        let inlined: Vec<_> = needed.into_iter().filter(|&id| !self.crates[id].provided).collect();
        match inlined.iter().map(|&id| &self.crates[id]).find(|krate| krate.is_proc_macro) {
            Some(krate) => bail!("{} is a proc macro, which cannot be inlined", krate.package),
            None => Ok(inlined),
        }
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

impl Builder<'_> {
    fn add_library(&mut self, package: &Package) -> Result<Option<CrateId>> {
        let is_library = |t: &&Target| t.is_lib() || t.is_rlib() || t.is_proc_macro();
        let Some(target) = package.targets.iter().find(is_library) else { return Ok(None) };
        match self.crates.iter().position(|krate| krate.root_file == target.src_path) {
            Some(id) => Ok(Some(id)),
            None => self.add(package, target).map(Some),
        }
    }

    fn add(&mut self, package: &Package, target: &Target) -> Result<CrateId> {
        let label = |package: &Package| format!("{} v{}", package.name, package.version);
        let metadata = self.metadata;
        let node = &metadata.resolve.as_ref().context("no dependency graph")?[&package.id];
        let mut dependencies = BTreeMap::new();
        for edge in &node.deps {
            let is_normal = edge.dep_kinds.iter().any(|info| info.kind == DependencyKind::Normal);
            if is_normal && self.features.contains_key(&label(&metadata[&edge.pkg])) {
                let id = self.add_library(&metadata[&edge.pkg])?;
                dependencies.extend(id.map(|id| (edge.name.clone(), id)));
            }
        }
        self.crates.push(Crate {
            package: package.name.to_string(),
            version: package.version.to_string(),
            lib_name: target.name.replace('-', "_"),
            root_file: target.src_path.clone().into(),
            manifest_dir: package.manifest_path.parent().context("no folder")?.into(),
            edition: target.edition,
            features: self.features.get(&label(package)).cloned().unwrap_or_default(),
            dependencies,
            is_proc_macro: target.is_proc_macro(),
            has_build_script: package.targets.iter().any(Target::is_custom_build),
            provided: package.source.is_some() && self.provided.contains(&package.name.as_str()),
            notice: notice::of(package, target),
        });
        Ok(self.crates.len() - 1)
    }
}

/// `cargo metadata` merges the features of the whole workspace; `cargo tree` gives one package's.
fn features_for(
    workspace: &Workspace,
    package: &Package,
) -> Result<BTreeMap<String, BTreeSet<String>>> {
    let output = cp_judge::cargo(&workspace.root)
        .args(["tree", "--quiet", "--color=never", "--edges=normal", "--prefix=none"])
        .args(["--format={p}|{f}", &format!("--package={}", package.id)])
        .output()
        .context("cannot run cargo tree")?;
    ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let mut features = BTreeMap::<String, BTreeSet<String>>::new();
    for line in String::from_utf8_lossy(&output.stdout).lines() {
        let (package, list) = line.trim_end_matches(" (*)").rsplit_once('|').unwrap_or_default();
        let label = package.split(' ').take(2).collect::<Vec<_>>().join(" ");
        features.entry(label).or_default().extend(list.split_terminator(',').map(String::from));
    }
    Ok(features)
}
