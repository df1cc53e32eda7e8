//! Writes a task's files: all of them, or none.

use crate::name;
use anyhow::{Context, Result};
use cp_workspace::TaskTable;
use cp_workspace::cargo::SAMPLE_TEST;
use serde::{Deserialize, Serialize, Serializer};
use std::fs::{self, File};
use std::path::Path;

pub struct NewTask {
    pub title: String,
    pub url: Option<String>,
    pub time_limit_ms: u32,
    pub memory_limit_mb: u32,
    pub interactive: bool,
    pub samples: Vec<Sample>,
}

#[derive(Deserialize)]
pub struct Sample {
    pub input: String,
    pub output: String,
}

impl NewTask {
    /// With common limits, and no samples.
    pub fn titled(title: &str) -> Self {
        Self {
            title: title.to_owned(),
            url: None,
            time_limit_ms: 1000,
            memory_limit_mb: 256,
            interactive: false,
            samples: Vec::new(),
        }
    }

    /// Makes `crates/NAME` and `samples/NAME` under `root`.
    pub fn create(&self, root: &Path, name: &str) -> Result<()> {
        let _turn = wait_for_turn(root);
        self.create_in_turn(root, name)
    }

    pub(crate) fn create_in_turn(&self, root: &Path, name: &str) -> Result<()> {
        name::check(root, name)?;
        self.write(root, name).with_context(|| format!("cannot create {name}"))
    }

    fn write(&self, root: &Path, name: &str) -> Result<()> {
        // A half-written crate would break every Cargo command, so it is made aside and moved in.
        let draft = tempfile::Builder::new().prefix(".new-task").tempdir_in(root)?;
        let (code, samples) = (draft.path().join("crate"), draft.path().join("samples"));
        fs::create_dir_all(code.join("src"))?;
        fs::write(code.join("Cargo.toml"), self.manifest(root, name)?)?;
        fs::write(code.join("src/main.rs"), self.source())?;
        fs::create_dir(&samples)?;
        for (number, sample) in (1..).zip(&self.samples) {
            fs::write(samples.join(format!("{number}.in")), &sample.input)?;
            fs::write(samples.join(format!("{number}.out")), &sample.output)?;
        }

        let samples_home = root.join("samples").join(name);
        fs::create_dir_all(root.join("samples"))?;
        fs::rename(&samples, &samples_home)?;
        Ok(fs::rename(code, root.join("crates").join(name)).inspect_err(|_| {
            let _ = fs::rename(&samples_home, &samples);
        })?)
    }

    fn manifest(&self, root: &Path, name: &str) -> Result<String> {
        let task = toml::to_string(self)?;
        // A workspace may have done away with the tests, and a missing one would break it.
        let test = root.join(SAMPLE_TEST).exists().then(|| {
            format!(
                "[[test]]\nname = \"samples\"\npath = \"../../{SAMPLE_TEST}\"\nharness = false\n\n\
                 [dev-dependencies]\ncp-workspace.workspace = true\n\n"
            )
        });
        let test = test.unwrap_or_default();
        Ok(format!(
            "[package]\nname = \"{name}\"\nversion.workspace = true\nedition.workspace = true\n\
             rust-version.workspace = true\n\n[package.metadata.task]\n{task}\n{test}\
             [dependencies]\ncp-io.workspace = true\nitertools.workspace = true\n\
             num-bigint.workspace = true\n\
             proconio = {{ workspace = true, features = [\"derive\"] }}\n"
        ))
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

/// As the `[package.metadata.task]` table.
impl Serialize for NewTask {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let table = TaskTable {
            title: Some(self.title.clone()),
            url: self.url.clone(),
            time_limit_ms: self.time_limit_ms,
            memory_limit_mb: self.memory_limit_mb,
            interactive: self.interactive,
            ..TaskTable::default()
        };
        table.written().serialize(serializer)
    }
}

/// Keeps other processes from making a task until it is dropped, where a folder can be locked.
pub(crate) fn wait_for_turn(root: &Path) -> Option<File> {
    File::open(root.join("crates")).ok().filter(|folder| folder.lock().is_ok())
}
