//! Asks Cargo which crates a task is built from.

use super::{files, notice};
use crate::judges::OnlineJudge;
use crate::model::graph::{Crate, CrateId, Graph, Naming};
use crate::syntax::tokens::{self, attribute, is_word, list};
use anyhow::{Context, Result, ensure};
use cargo_metadata::{DependencyKind, Metadata, MetadataCommand, Package, Target};
use cp_judge::{Task, Workspace};
use proc_macro2::TokenTree;
use std::collections::{BTreeMap, BTreeSet};

pub fn metadata(workspace: &Workspace, host: &str) -> Result<Metadata> {
    let mut command = MetadataCommand::new();
    command.current_dir(&workspace.root).other_options(["--filter-platform".into(), host.into()]);
    command.exec().context("cannot resolve the workspace's dependencies")
}

struct Builder<'a> {
    metadata: &'a Metadata,
    judge: &'a OnlineJudge,
    /// The features of each package that the task uses, by "name vVERSION".
    features: BTreeMap<String, BTreeSet<String>>,
    crates: Vec<Crate>,
}

pub fn graph(
    workspace: &Workspace,
    metadata: &Metadata,
    task: &Task,
    judge: &OnlineJudge,
) -> Result<Graph> {
    let package = &metadata[&workspace.package(&task.name)?.id];
    let features = features_for(workspace, package)?;
    let mut builder = Builder { metadata, judge, features, crates: Vec::new() };
    let own_library = builder.add_library(package)?;
    let id = builder.add(package, workspace.binary(&task.name)?)?;
    if let Some(library) = own_library {
        let name = builder.crates[library].lib_name.clone();
        builder.crates[id].dependencies.insert(name, library);
    }
    ensure!(!builder.crates[id].has_build_script, "{}'s build script cannot be inlined", task.name);
    Ok(Graph { crates: builder.crates, prefix: String::new(), naming: Naming::Short })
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
        // What a proc macro uses runs only inside the compiler.
        for edge in node.deps.iter().filter(|_| !target.is_proc_macro()) {
            let is_normal = edge.dep_kinds.iter().any(|info| info.kind == DependencyKind::Normal);
            if is_normal && self.features.contains_key(&label(&metadata[&edge.pkg])) {
                let id = self.add_library(&metadata[&edge.pkg])?;
                dependencies.extend(id.map(|id| (edge.name.clone(), id)));
            }
        }
        self.crates.push(Crate {
            package: package.name.to_string(),
            version: package.version.clone(),
            lib_name: target.name.replace('-', "_"),
            root_file: target.src_path.clone().into(),
            manifest_dir: package.manifest_path.parent().context("no folder")?.into(),
            edition: target.edition,
            features: self.features.get(&label(package)).cloned().unwrap_or_default(),
            dependencies,
            is_proc_macro: target.is_proc_macro(),
            proc_macros: if target.is_proc_macro() { proc_macros(target) } else { Vec::new() },
            is_local: package.source.is_none(),
            has_build_script: package.targets.iter().any(Target::is_custom_build),
            provided: package.source.is_some() && self.judge.has(&package.name, &package.version),
            notice: notice::of(package, target),
        });
        Ok(self.crates.len() - 1)
    }
}

fn proc_macros(target: &Target) -> Vec<String> {
    let (source, mut names) =
        (files::read_source(target.src_path.as_ref()).unwrap_or_default(), Vec::new());
    tokens::walk(source.parse().unwrap_or_default(), &mut |_, rest| {
        let name = match &attribute(rest).map(|(_, contents)| list(contents)).unwrap_or_default()[..]
        {
            [kind, ..] if !kind.to_string().starts_with("proc_macro") => None,
            [_, TokenTree::Group(derived)] => derived.stream().into_iter().next(),
            [_] => rest.iter().skip_while(|token| !is_word(Some(token), "fn")).nth(1).cloned(),
            _ => None,
        };
        names.extend(name.map(|name| name.to_string()));
    });
    names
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
