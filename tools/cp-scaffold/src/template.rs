//! The user's own starting point for a task: the folder that `[workspace.metadata.cp]` names.

use anyhow::{Context, Result, ensure};
use cp_workspace::write::Contents;
use std::fs;
use std::io::ErrorKind::NotFound;
use std::path::{Path, PathBuf};
use toml::{Table, Value};
use walkdir::{DirEntry, WalkDir};

/// What a template may hold as a crate of its own, and a task must not inherit.
const NOT_COPIED: [&str; 4] = ["Cargo.toml", "Cargo.lock", "target", ".git"];

#[derive(Default)]
pub struct Template {
    /// By their paths in the task's folder.
    pub files: Vec<(PathBuf, Contents)>,
    /// With paths that lead from a task's folder.
    pub dependencies: Table,
    /// Its `[package.metadata.task]`.
    pub task_keys: Table,
    /// The parts of its manifest that no task gets.
    pub unused: Vec<String>,
}

impl Template {
    /// `None` if the workspace names no template.
    pub fn of(root: &Path) -> Result<Option<Self>> {
        let manifest = read_manifest(root)?;
        let Some(named) = table_at(&manifest, "workspace.metadata.cp").remove("template") else {
            return Ok(None);
        };
        let dir =
            named.as_str().context("`template` in [workspace.metadata.cp] is not a string")?;
        Self::read(root, &root.join(dir))
            .with_context(|| format!("cannot use the template {named}"))
            .map(Some)
    }

    fn read(root: &Path, dir: &Path) -> Result<Self> {
        ensure!(dir.is_dir(), "there is no folder {}", dir.display());
        ensure!(dir.join("src/main.rs").is_file(), "it has no src/main.rs");
        let mut template = Self::default();
        let is_copied = |entry: &DirEntry| {
            entry.depth() > 1 || !NOT_COPIED.iter().any(|name| entry.file_name() == *name)
        };
        for entry in
            WalkDir::new(dir).min_depth(1).follow_links(true).into_iter().filter_entry(is_copied)
        {
            let entry = match entry {
                // An editor marks an open file with a link that leads nowhere.
                Err(error) if error.io_error().is_some_and(|it| it.kind() == NotFound) => continue,
                entry => entry?,
            };
            if entry.file_type().is_file() {
                // A script must stay executable, but a read-only file is to be edited now.
                let contents = if entry.metadata()?.permissions().readonly() {
                    Contents::File(fs::read(entry.path())?)
                } else {
                    Contents::Copy(entry.path().into())
                };
                template.files.push((entry.path().strip_prefix(dir)?.into(), contents));
            }
        }
        let manifest = read_manifest(dir)?;
        template.task_keys = table_at(&manifest, "package.metadata.task");
        for (place, used) in [
            ("", &["package", "dependencies"][..]),
            ("package.", &["name", "metadata"]),
            ("package.metadata.", &["task"]),
        ] {
            let is_inherited = |value: &Value| value.get("workspace").is_some();
            let unused = table_at(&manifest, place)
                .into_iter()
                .filter(|(key, value)| !used.contains(&&**key) && !is_inherited(value));
            template.unused.extend(unused.map(|(key, _)| format!("{place}{key}")));
        }
        template
            .unused
            .extend(template.task_keys.remove("url").map(|_| "package.metadata.task.url".into()));
        template.dependencies = table_at(&manifest, "dependencies");
        for (_, dependency) in template.dependencies.iter_mut() {
            if let Some(Value::String(path)) = dependency.get_mut("path") {
                *path = from_a_task(root, dir, path)?;
            }
        }
        Ok(template)
    }
}

/// The parts of the template's manifest that no task gets.
pub fn unused_in_template(root: &Path) -> Vec<String> {
    Template::of(root).ok().flatten().unwrap_or_default().unused
}

/// A dependency's `path`, which leads from the template's folder, as it must read in a task's.
fn from_a_task(root: &Path, template: &Path, path: &str) -> Result<String> {
    let target = template
        .join(path)
        .canonicalize()
        .ok()
        .filter(|target| target.join("Cargo.toml").is_file());
    let target = target
        .with_context(|| format!("there is no crate at {path:?}, from the template's folder"))?;
    let crates = root.canonicalize()?.join("crates");
    for (levels, ancestor) in
        (1..).zip(crates.ancestors()).filter(|_| Path::new(path).is_relative())
    {
        if let Ok(below) = target.strip_prefix(ancestor) {
            return Ok("../".repeat(levels) + below.to_str().context("a path is not Unicode")?);
        }
    }
    Ok(path.to_owned())
}

/// Empty if `dir` has none.
fn read_manifest(dir: &Path) -> Result<Table> {
    let path = dir.join("Cargo.toml");
    if !path.exists() {
        return Ok(Table::new());
    }
    let read = || -> Result<Table> {
        Ok(toml::from_slice(&cp_workspace::text::decoded(fs::read(&path)?))?)
    };
    read().with_context(|| format!("cannot read {}", path.display()))
}

fn table_at(manifest: &Table, dotted_name: &str) -> Table {
    let table = dotted_name
        .split_terminator('.')
        .try_fold(manifest, |table, key| table.get(key)?.as_table());
    table.cloned().unwrap_or_default()
}
