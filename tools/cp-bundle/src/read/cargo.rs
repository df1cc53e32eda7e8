//! Asks Cargo which crates a task is built from.

use super::features::Features;
use super::{files, notice};
use crate::model::graph::{Crate, CrateId, Graph};
use crate::model::judges::OnlineJudge;
use crate::syntax::tokens::{self, attribute, is_word, lex, list};
use anyhow::{Context, Result, ensure};
use cargo_metadata::{DependencyKind, Metadata, MetadataCommand, Package, PackageId, Target};
use cp_workspace::libraries::CRATES_PACKAGE;
use cp_workspace::{Workspace, spawn_lock};
use proc_macro2::TokenTree;
use std::collections::BTreeMap;
use std::path::Path;

pub fn metadata(workspace: &Workspace, host: &str) -> Result<Metadata> {
    let mut command = MetadataCommand::new();
    command.current_dir(&workspace.root).other_options(["--filter-platform".into(), host.into()]);
    let output = spawn_lock::output(&mut command.cargo_command()).context("cannot run cargo")?;
    ensure!(
        output.status.success(),
        "cannot resolve the workspace's dependencies: {}",
        String::from_utf8_lossy(&output.stderr).trim_end()
    );
    Ok(MetadataCommand::parse(String::from_utf8_lossy(&output.stdout))?)
}

struct Builder<'a> {
    metadata: &'a Metadata,
    judge: &'a OnlineJudge,
    features: Features<'a>,
    crates: Vec<Crate>,
}

/// The crates of the program whose `main` is in `source`: a task's binary, or a single file.
pub fn graph(
    workspace: &Workspace,
    metadata: &Metadata,
    source: &Path,
    judge: &OnlineJudge,
) -> Result<Graph> {
    let binary = workspace.binary_at(source);
    let member = workspace.member(binary.map_or(CRATES_PACKAGE, |(task, _)| task))?;
    let package = &metadata[&PackageId { repr: member.id.clone() }];
    let features = Features::of(workspace, metadata, package)?;
    let mut builder = Builder { metadata, judge, features, crates: Vec::new() };
    let own_library = builder.add_library(package)?;
    let Some((task, binary)) = binary else {
        // A single file takes the place of that package's empty library.
        builder.crates[own_library.context("the library is missing")?].root_file = source.into();
        return Ok(Graph::new(builder.crates));
    };
    let binary = package.targets.iter().find(|target| target.is_bin() && target.name == binary);
    let id = builder.add(package, binary.context("the binary is missing")?)?;
    if let Some(library) = own_library {
        let name = builder.crates[library].lib_name.clone();
        builder.crates[id].dependencies.insert(name, library);
    }
    ensure!(!builder.crates[id].has_build_script, "{task}'s build script cannot be inlined");
    Ok(Graph::new(builder.crates))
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
        let metadata = self.metadata;
        let node = &metadata.resolve.as_ref().context("no dependency graph")?[&package.id];
        let mut dependencies = BTreeMap::new();
        // What a proc macro uses runs only inside the compiler.
        for edge in node.deps.iter().filter(|_| !target.is_proc_macro()) {
            let is_normal = edge.dep_kinds.iter().any(|info| info.kind == DependencyKind::Normal);
            if is_normal && self.features.enabled(&metadata[&edge.pkg]).is_some() {
                let id = self.add_library(&metadata[&edge.pkg])?;
                dependencies.extend(id.map(|id| (edge.name.clone(), id)));
            }
        }
        let is_installed = self.judge.has_package(package);
        let lacking = is_installed.then(|| self.features.lacking_at(self.judge, package)).flatten();
        self.crates.push(Crate {
            package: package.name.to_string(),
            version: package.version.clone(),
            lib_name: target.name.replace('-', "_"),
            root_file: target.src_path.clone().into(),
            manifest_dir: package.manifest_path.parent().context("no folder")?.into(),
            edition: target.edition,
            features: self.features.enabled(package).cloned().unwrap_or_default(),
            dependencies,
            is_proc_macro: target.is_proc_macro(),
            proc_macros: if target.is_proc_macro() { proc_macros(target)? } else { Vec::new() },
            is_local: package.source.is_none(),
            has_build_script: package.targets.iter().any(Target::is_custom_build),
            provided: is_installed && lacking.is_none(),
            feature_that_judge_lacks: lacking,
            notice: notice::of(package, target),
        });
        Ok(self.crates.len() - 1)
    }
}

/// The names of the macros that a proc macro's crate defines.
fn proc_macros(target: &Target) -> Result<Vec<String>> {
    let mut names = Vec::new();
    tokens::walk(lex(&files::read_source(target.src_path.as_ref())?)?, &mut |_, rest| {
        let name = match &attribute(rest).map(|(_, contents)| list(contents)).unwrap_or_default()[..]
        {
            [kind, ..] if !kind.to_string().starts_with("proc_macro") => None,
            [_, TokenTree::Group(derived)] => derived.stream().into_iter().next(),
            [_] => rest.iter().skip_while(|token| !is_word(Some(token), "fn")).nth(1).cloned(),
            _ => None,
        };
        names.extend(name.map(|name| name.to_string()));
    });
    Ok(names)
}
