//! The file that a bundle goes to, which must not be any of the user's work.

use anyhow::{Result, ensure};
use cp_workspace::{Workspace, write};
use std::path::{Path, PathBuf};

/// Cargo takes what it finds under these names, in a package, for code.
const CODE_IN_A_PACKAGE: [&str; 6] =
    ["src", "tests", "examples", "benches", "build.rs", "references"];

pub struct OutputFile(PathBuf);

impl OutputFile {
    pub fn new(workspace: &Workspace, path: &Path) -> Result<Self> {
        let is_bundle =
            |old: &str| old.lines().any(|line| line.starts_with("// The solution ends here."));
        let real = write::check_is_spare(path, is_bundle)?;
        ensure!(
            !is_source(workspace, &real)?,
            "cannot write {}: Cargo would take it for a part of a crate",
            path.display()
        );
        Ok(Self(real))
    }

    pub fn write(&self, source: &str) -> Result<()> {
        write::replace(&self.0, source.as_bytes())
    }
}

fn is_source(workspace: &Workspace, path: &Path) -> Result<bool> {
    for member in &workspace.members {
        if let Ok(inside) = path.strip_prefix(member.dir.canonicalize()?) {
            let mut targets = member.targets.iter().flat_map(|it| it.source.canonicalize());
            return Ok(CODE_IN_A_PACKAGE.iter().any(|name| inside.starts_with(name))
                || targets.any(|source| source == path));
        }
    }
    // Every folder in these must be a crate.
    let root = workspace.root.canonicalize()?;
    let depth_in = |name| path.strip_prefix(root.join(name)).map_or(0, |rest| rest.iter().count());
    Ok(depth_in("crates") > 1 || depth_in("tools") > 1)
}
