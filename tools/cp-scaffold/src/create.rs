//! Writes a task's files: all of them, or none.

use crate::name;
use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use std::fs;
use std::path::Path;

/// It serialises as the `[package.metadata.task]` table.
#[derive(Serialize)]
#[serde(rename_all = "kebab-case")]
pub struct NewTask {
    pub title: String,
    pub url: Option<String>,
    pub time_limit_ms: u32,
    pub memory_limit_mb: u32,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub interactive: bool,
    #[serde(skip)]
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
        name::check(root, name)?;
        self.write(root, name).with_context(|| format!("cannot create {name}"))
    }

    fn write(&self, root: &Path, name: &str) -> Result<()> {
        // A half-written crate would break every Cargo command, so it is made aside and moved in.
        let draft = tempfile::Builder::new().prefix(".new-task").tempdir_in(root)?;
        let (code, samples) = (draft.path().join("crate"), draft.path().join("samples"));
        fs::create_dir_all(code.join("src"))?;
        fs::write(code.join("Cargo.toml"), self.manifest(name)?)?;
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

    fn manifest(&self, name: &str) -> Result<String> {
        let task = toml::to_string(self)?;
        Ok(format!(
            "[package]\nname = \"{name}\"\nversion.workspace = true\nedition.workspace = true\n\
             rust-version.workspace = true\n\n[package.metadata.task]\n{task}\n\
             [dependencies]\ncp-io.workspace = true\nitertools.workspace = true\n\
             num-bigint.workspace = true\nproconio.workspace = true\n"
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
