//! Libraries that Cargo builds, so that plain `rustc` can link one file with them.

use crate::cargo::{cargo, items, text};
use crate::spawn_lock;
use anyhow::{Context, Result};
use serde_json::Value;
use std::collections::BTreeSet;
use std::env::consts::DLL_EXTENSION;
use std::path::{Path, PathBuf};

/// The package whose dependencies a single Rust file may use.
pub const CRATES_PACKAGE: &str = "cp-crates";

/// A package's dependencies, built as for a release.
pub struct Libraries {
    built: Vec<Library>,
    /// What Cargo and the compiler said about the others.
    errors: String,
}

pub struct Library {
    /// As in `use NAME`.
    pub name: String,
    /// Its `lib.rs`.
    pub root_file: PathBuf,
    files: Vec<PathBuf>,
    is_optimised: bool,
}

impl Libraries {
    /// Builds the package in `package_dir` with `rustc`, and keeps the results in `target_dir`.
    pub fn build(package_dir: &Path, rustc: &Path, target_dir: &Path) -> Result<Self> {
        let mut command = cargo(package_dir);
        command
            .args(["build", "--release", "--quiet", "--keep-going"])
            .arg("--message-format=json-render-diagnostics")
            // The workspace's own profile could make them unfit to link with a plain build.
            .args(["--config=profile.release.lto=false", "--config=profile.release.panic='unwind'"])
            .arg("--target-dir")
            .arg(target_dir)
            .env("RUSTC", rustc);
        let output = spawn_lock::output(&mut command).context("cannot run cargo")?;
        let mut built = Vec::new();
        for line in output.stdout.split(|&byte| byte == b'\n') {
            let message: Value = serde_json::from_slice(line).unwrap_or_default();
            if message["reason"] == "compiler-artifact" {
                built.push(Library::from(&message));
            }
        }
        Ok(Self { built, errors: String::from_utf8_lossy(&output.stderr).trim_end().into() })
    }

    /// The flags that let a file say `use NAME`, for the library that `is_wanted`.
    pub fn flags_for(
        &self,
        name: &str,
        is_wanted: impl Fn(&Library) -> bool,
    ) -> Result<Vec<String>> {
        // A crate that a proc macro also uses is built twice, and that copy is not optimised.
        let copies = self.built.iter().filter(|library| is_wanted(library));
        let library = copies.max_by_key(|library| library.is_optimised);
        let library = library.with_context(|| format!("cannot build {name}:\n{}", self.errors))?;
        // An `.rlib` may leave its metadata to an `.rmeta`, and then rustc must be given both.
        Ok(library.files.iter().map(|file| format!("--extern={name}={}", file.display())).collect())
    }

    /// The flags with which rustc finds the libraries' own dependencies. Cargo may give each a folder.
    pub fn search_flags(&self) -> Vec<String> {
        let files = self.built.iter().flat_map(|library| &library.files);
        let dirs: BTreeSet<_> = files.filter_map(|file| file.parent()).collect();
        dirs.iter().map(|dir| format!("-Ldependency={}", dir.display())).collect()
    }
}

impl From<&Value> for Library {
    /// From one of Cargo's messages.
    fn from(artifact: &Value) -> Self {
        let mut files: Vec<PathBuf> =
            items(&artifact["filenames"]).map(|it| text(it).into()).collect();
        files.retain(|file| {
            file.extension().is_some_and(|it| it == "rlib" || it == "rmeta" || it == DLL_EXTENSION)
        });
        Self {
            name: text(&artifact["target"]["name"]).replace('-', "_"),
            root_file: text(&artifact["target"]["src_path"]).into(),
            files,
            is_optimised: artifact["profile"]["opt_level"] != "0",
        }
    }
}
