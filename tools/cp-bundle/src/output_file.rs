//! The file that a bundle goes to, which must not be any of the user's work.

use crate::emit::END_OF_SOLUTION;
use anyhow::{Result, bail};
use cp_workspace::{Workspace, write};
use std::fs;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::{self, Component, Path, PathBuf};

/// Cargo takes what it finds under these names, in a package, for code.
const CODE_IN_A_PACKAGE: [&str; 5] = ["src", "tests", "examples", "benches", "build.rs"];

pub struct OutputFile<'a> {
    workspace: &'a Workspace,
    path: PathBuf,
}

impl<'a> OutputFile<'a> {
    pub fn new(workspace: &'a Workspace, path: &Path) -> Result<Self> {
        // A device or a pipe has nothing to lose.
        if path.exists() && !path.is_file() {
            return Ok(Self { workspace, path: path.into() });
        }
        let real = resolved(&path::absolute(path)?, 0);
        if let Some(objection) = objection(workspace, &real) {
            bail!("cannot write {}: {objection}", path.display());
        }
        Ok(Self { workspace, path: real })
    }

    pub fn write(&self, source: &str) -> Result<()> {
        if !has_tail(source) {
            write::replace(&receipt(self.workspace, &self.path, source), b"")?;
        }
        write::replace(&self.path, source.as_bytes())
    }
}

fn has_tail(source: &str) -> bool {
    source.lines().any(|line| line.starts_with(END_OF_SOLUTION))
}

/// The bundle of a task with no library is just its source, and looks like the user's own work.
/// This file records that we wrote it, so that the next bundle may replace it.
fn receipt(workspace: &Workspace, path: &Path, source: &str) -> PathBuf {
    let hash = BuildHasherDefault::<DefaultHasher>::default().hash_one((path, source));
    workspace.target_dir.join(format!("cp-bundle/written/{hash:x}"))
}

fn objection(workspace: &Workspace, path: &Path) -> Option<&'static str> {
    let folder = |name: &str| resolved(&workspace.root.join(name), 0);
    let first_below =
        |dir: &Path| path.strip_prefix(dir).ok()?.iter().next().map(|name| dir.join(name));
    let old = fs::read(path).ok().map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
    let is_bundle = |old: &String| has_tail(old) || receipt(workspace, path, old).exists();
    let is_work = path.exists() && !old.as_ref().is_some_and(is_bundle);
    let is_package = |dir: &&Path| {
        fs::read_to_string(dir.join("Cargo.toml")).is_ok_and(|text| text.contains("[package]"))
    };
    let package = path
        .ancestors()
        .find(is_package)
        .filter(|_| !path.starts_with(resolved(&workspace.target_dir, 0)));
    let is_code = |dir| {
        first_below(dir)
            .is_some_and(|first| CODE_IN_A_PACKAGE.iter().any(|name| first.ends_with(name)))
    };
    let mut targets = workspace.members.iter().flat_map(|package| &package.targets);
    let ending = path.extension().unwrap_or_default().to_ascii_lowercase();
    let has_code = old.is_some_and(|old| {
        ["fn ", "const ", "struct ", "macro_rules"].iter().any(|word| old.contains(word))
    });

    if path.metadata().is_ok_and(|about| about.permissions().readonly()) {
        Some("it is read-only")
    } else if ["toml", "lock", "in", "out", "ans"].iter().any(|kind| ending == *kind) {
        Some("that is the name of a manifest or a case")
    } else if ["samples", "tests"].iter().any(|name| path.starts_with(folder(name))) {
        Some("it is among the samples or the tests")
    } else if package.is_some_and(|dir| is_work || is_code(dir))
        || targets.any(|target| resolved(&target.source, 0) == path)
    {
        Some("it is the source of a crate, or would be taken for that")
    } else if package.is_none()
        && ["crates", "tools"]
            .iter()
            .any(|name| first_below(&folder(name)).is_some_and(|first| first != path))
    {
        Some("a folder there that is not a crate would break the workspace")
    } else if is_work && path.starts_with(folder("")) && (has_code || ending != "rs") {
        Some("it is a file of the workspace, and not an earlier bundle")
    } else {
        None
    }
}

/// Follows every link and `..`, even through parts that do not exist yet.
fn resolved(path: &Path, links_followed: u32) -> PathBuf {
    let mut real = PathBuf::new();
    for part in path.components() {
        if part == Component::ParentDir {
            real.pop();
        } else {
            real.push(part);
        }
        real = match (real.canonicalize(), fs::read_link(&real)) {
            (Ok(existing), _) => existing,
            (_, Ok(target)) if links_followed < 40 => {
                resolved(&real.with_file_name("").join(target), links_followed + 1)
            }
            _ => real,
        };
    }
    real
}
