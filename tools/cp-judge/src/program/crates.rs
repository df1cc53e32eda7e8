//! The crates that a single Rust file may use.

use anyhow::{Result, anyhow};
use cp_workspace::Workspace;
use cp_workspace::libraries::{CRATES_PACKAGE, Libraries};
use std::sync::{Arc, OnceLock};

/// The dependencies of the package [`CRATES_PACKAGE`], as Rust code names them.
pub const NAMES: [&str; 4] = ["cp_io", "itertools", "num_bigint", "proconio"];

/// Cargo builds them when the first file needs them.
pub struct Crates {
    workspace: Arc<Workspace>,
    flags: OnceLock<Result<Vec<String>, String>>,
}

impl Crates {
    pub fn new(workspace: Arc<Workspace>) -> Self {
        Self { workspace, flags: OnceLock::new() }
    }

    /// The flags that offer them to `rustc`.
    pub fn flags(&self) -> Result<&[String]> {
        let flags = self.flags.get_or_init(|| self.build().map_err(|error| format!("{error:#}")));
        flags.as_deref().map_err(|fault| anyhow!("{fault}"))
    }

    fn build(&self) -> Result<Vec<String>> {
        let package = self.workspace.member(CRATES_PACKAGE)?;
        // In a folder of its own, the build does not wait for Cargo's other builds.
        let target_dir = self.workspace.target_dir.join("single-files");
        let libraries = Libraries::build(&package.dir, "rustc".as_ref(), &target_dir)?;
        let mut flags = libraries.search_flags();
        for name in NAMES {
            flags.extend(libraries.flags_for(name, |library| library.name == name)?);
        }
        Ok(flags)
    }
}

/// Whether rustc's `errors` show that the file uses one of the crates. rustc has read the file's
/// modules too, so we need not look for them.
pub fn are_missed_in(errors: &str) -> bool {
    NAMES.iter().any(|name| errors.contains(&format!("`{name}`")))
}
