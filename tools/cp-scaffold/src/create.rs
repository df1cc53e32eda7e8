//! Writes a task's files: all of them, or none.

use crate::name;
use crate::template::Template;
use anyhow::{Context, Result, bail};
use cp_workspace::TaskTable;
use cp_workspace::cargo::{SAMPLE_TEST, cargo};
use cp_workspace::write::{self, Contents};
use std::fs::{self, File};
use std::path::{Path, PathBuf};

/// What every task may use. A template adds to these, or replaces one by naming it.
const DEPENDENCIES: [(&str, &str); 4] = [
    ("cp-io", "cp-io.workspace = true"),
    ("itertools", "itertools.workspace = true"),
    ("num-bigint", "num-bigint.workspace = true"),
    ("proconio", r#"proconio = { workspace = true, features = ["derive"] }"#),
];

/// The limits of a task for which neither its page nor the template gives any.
const COMMON_LIMITS: [(&str, u32); 2] = [("time-limit-ms", 1000), ("memory-limit-mb", 256)];

pub struct NewTask {
    pub title: String,
    /// The rest of its settings. The template gives the keys that are not here.
    pub keys: toml::Table,
    /// The files of `samples/NAME`.
    pub samples: Vec<(PathBuf, Contents)>,
}

/// Makes `crates/NAME` and `samples/NAME` under `root`.
pub fn create(root: &Path, name: &str) -> Result<()> {
    let _turn = wait_for_turn(root);
    NewTask { title: name.into(), keys: toml::Table::new(), samples: Vec::new() }.create(root, name)
}

impl NewTask {
    /// The caller must [`wait_for_turn`].
    pub fn create(self, root: &Path, name: &str) -> Result<()> {
        name::check(root, name)?;
        self.write(root, name).with_context(|| format!("cannot create {name}"))
    }

    fn table(&self, template: &Template) -> toml::Table {
        let mut table = toml::Table::from_iter([("title".into(), self.title.clone().into())]);
        let common = COMMON_LIMITS.map(|(key, limit)| (key.to_owned(), limit.into()));
        for (key, value) in
            self.keys.clone().into_iter().chain(template.task_keys.clone()).chain(common)
        {
            table.entry(key).or_insert(value);
        }
        table
    }

    fn write(self, root: &Path, name: &str) -> Result<()> {
        let file = |path: &str, text: &str| (path.into(), Contents::File(text.into()));
        let built_in =
            || Template { files: vec![file("src/main.rs", &self.source())], ..Template::default() };
        let mut template = Template::of(root)?.unwrap_or_else(built_in);
        template
            .files
            .push(file("Cargo.toml", &manifest(root, name, &self.table(&template), &template)?));
        let folders = [
            (root.join("samples").join(name), Contents::Folder(self.samples)),
            (root.join("crates").join(name), Contents::Folder(template.files)),
        ];
        // A draft inside `crates/` would be taken for a broken crate.
        write::create(root, &folders)?;
        if template.dependencies.is_empty() {
            return Ok(());
        }
        // One dependency that Cargo cannot resolve would break every command in the workspace.
        let _until_it_is_known = write::pause();
        let resolved =
            cargo(root).args(["update", "--workspace", "--dry-run", "--quiet"]).output()?;
        if !resolved.status.success() {
            folders.iter().try_for_each(|(dir, _)| fs::remove_dir_all(dir))?;
            let said = String::from_utf8_lossy(&resolved.stderr);
            bail!("Cargo refuses the template's dependencies:\n{}", said.trim_end());
        }
        Ok(())
    }

    fn source(&self) -> String {
        // A line break would end the comment, and rustc refuses marks that change text direction.
        let breaks_comment = |c: char| {
            c.is_control()
                || c.is_whitespace()
                || matches!(c, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
        };
        let words: Vec<_> =
            self.title.split(breaks_comment).filter(|word| !word.is_empty()).collect();
        format!(
            "{}\n{}",
            format!("//! # {}", words.join(" ")).trim_end(),
            include_str!("../template.rs.txt")
        )
    }
}

fn manifest(root: &Path, name: &str, keys: &toml::Table, template: &Template) -> Result<String> {
    // A workspace may have done away with the tests, and a missing one would break it.
    let has_tests = root.join(SAMPLE_TEST).exists();
    let mut text = String::new();
    if has_tests {
        text += &format!(
            "test = [{{ name = \"samples\", path = \"../../{SAMPLE_TEST}\", harness = false }}]\n\n"
        );
    }
    // With `default-run`, `cargo run` still knows what to run once the task has a second binary.
    text += &format!("[package]\nname = \"{name}\"\ndefault-run = \"{name}\"\n");
    text += "edition.workspace = true\nrust-version.workspace = true\n";
    TaskTable::read(&serde_json::to_value(keys)?)
        .context("in the template's [package.metadata.task]")?;
    text += &format!("\n[package.metadata.task]\n{}", lines_of(keys));
    if has_tests {
        text += "\n[dev-dependencies]\ncp-workspace.workspace = true\n";
    }
    text += "\n[dependencies]\n";
    for (_, line) in
        DEPENDENCIES.iter().filter(|(name, _)| !template.dependencies.contains_key(*name))
    {
        text += &format!("{line}\n");
    }
    Ok(text + &lines_of(&template.dependencies))
}

/// A `key = value` line for each entry, even for one whose value is a table.
fn lines_of(table: &toml::Table) -> String {
    let line = |(key, value): (&String, &toml::Value)| {
        let is_bare = key.chars().all(|c| c.is_ascii_alphanumeric() || "-_".contains(c));
        let key = if is_bare { key.clone() } else { format!("{key:?}") };
        format!("{key} = {value}\n")
    };
    table.iter().map(line).collect()
}

/// Keeps other processes from making a task until it is dropped, where a folder can be locked.
pub fn wait_for_turn(root: &Path) -> Option<File> {
    File::open(root.join("crates")).ok().filter(|folder| folder.lock().is_ok())
}
