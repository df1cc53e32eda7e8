//! The Cargo features that a task turns on, and whether a judge's copy of a crate has them.

use crate::model::judges::OnlineJudge;
use anyhow::{Context, Result, ensure};
use cargo_metadata::{DependencyKind, Metadata, Package};
use cp_workspace::Workspace;
use cp_workspace::cargo::cargo;
use cp_workspace::spawn_lock;
use std::collections::{BTreeMap, BTreeSet};

pub struct Features<'a> {
    metadata: &'a Metadata,
    /// For each package that the task uses, by "name vVERSION".
    by_package: BTreeMap<String, BTreeSet<String>>,
}

impl<'a> Features<'a> {
    /// `cargo metadata` merges the features of the whole workspace; `cargo tree` gives one task's.
    pub fn of(workspace: &Workspace, metadata: &'a Metadata, task: &Package) -> Result<Self> {
        let mut command = cargo(&workspace.root);
        command
            .args(["tree", "--quiet", "--color=never", "--edges=normal", "--prefix=none"])
            .args(["--format={p}|{f}", &format!("--package={}", task.id)]);
        let output = spawn_lock::output(&mut command).context("cannot run cargo tree")?;
        ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        let mut by_package = BTreeMap::<String, BTreeSet<String>>::new();
        for line in String::from_utf8_lossy(&output.stdout).lines() {
            let (package, list) =
                line.trim_end_matches(" (*)").rsplit_once('|').unwrap_or_default();
            let label = package.split(' ').take(2).collect::<Vec<_>>().join(" ");
            by_package
                .entry(label)
                .or_default()
                .extend(list.split_terminator(',').map(String::from));
        }
        Ok(Self { metadata, by_package })
    }

    /// `None` if the task does not use the package.
    pub fn enabled(&self, package: &Package) -> Option<&BTreeSet<String>> {
        self.by_package.get(&format!("{} v{}", package.name, package.version))
    }

    /// A feature of `package` that the judge lacks, and that code which goes into the file asks
    /// for. What the judge's own crates ask of each other is on there too.
    pub fn lacking_at(&self, judge: &OnlineJudge, package: &Package) -> Option<String> {
        let mut there = [vec!["default"], judge.extra_features(&package.name)].concat();
        let mut index = 0;
        while let Some(&feature) = there.get(index) {
            let implied = package.features.get(feature).into_iter().flatten();
            // `"rand/std"` turns on the feature `rand` as well.
            let implied = implied.filter_map(|entry| entry.split('/').next());
            there.extend(implied.filter(|name| !there.contains(name)).collect::<Vec<_>>());
            index += 1;
        }
        let enabled = self.enabled(package)?;
        let users = self.metadata.packages.iter().filter(|user| !judge.has_package(user));
        let mut asked = users.flat_map(|user| self.asked_by(user, &package.name));
        asked
            .find(|feature| enabled.contains(*feature) && !there.contains(feature))
            .map(String::from)
    }

    /// The features of `package` that `user` lists for that dependency, or in its own features.
    fn asked_by(&self, user: &'a Package, package: &str) -> Vec<&'a str> {
        let Some(enabled) = self.enabled(user) else { return Vec::new() };
        let mut asked = Vec::new();
        for dependency in &user.dependencies {
            if dependency.name == package && dependency.kind == DependencyKind::Normal {
                asked.extend(dependency.features.iter().map(String::as_str));
                let name = dependency.rename.as_deref().unwrap_or(package);
                let entries = enabled.iter().filter_map(|own| user.features.get(own)).flatten();
                let passed_on = entries.filter_map(|entry| entry.split_once('/'));
                asked.extend(
                    passed_on
                        .filter(|(to, _)| to.trim_end_matches('?') == name)
                        .map(|(_, feature)| feature),
                );
            }
        }
        asked
    }
}
