//! Builds the crates that a judge has installed, so that a file which imports them can be checked.

use crate::model::graph::Graph;
use anyhow::{Context, Result};
use cargo_metadata::camino::Utf8PathBuf;
use cargo_metadata::{Artifact, Message};
use cp_workspace::cargo::cargo;
use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::Path;

/// The flags that offer those crates to `rustc`. Cargo builds them, with the task, in `target_dir`.
pub fn flags(rustc: &Path, graph: &Graph, target_dir: &Path) -> Result<Vec<OsString>> {
    let needed = graph.needed(|krate| !krate.provided).into_iter().map(|id| &graph.crates[id]);
    let provided: Vec<_> = needed.filter(|krate| krate.provided).collect();
    if provided.is_empty() {
        return Ok(Vec::new());
    }
    let output = cargo(&graph.task().manifest_dir)
        .args(["build", "--release", "--quiet", "--keep-going", "--message-format=json"])
        // The workspace's own profile could make them unfit to link with a plain build.
        .args(["--config=profile.release.lto=false", "--config=profile.release.panic='unwind'"])
        .args(["--package", &graph.task().package, "--target-dir"])
        .arg(target_dir)
        .env("RUSTC", rustc)
        .output()
        .context("cannot run cargo")?;
    let artifact = |message| match message {
        Message::CompilerArtifact(built) => Some(built),
        _ => None,
    };
    let built: Vec<_> =
        Message::parse_stream(&output.stdout[..]).flatten().filter_map(artifact).collect();

    let mut flags = Vec::new();
    for krate in provided {
        // A crate that a proc macro also uses is built twice, and that copy is not optimised.
        let copies = built.iter().filter(|built| built.target.src_path == krate.root_file);
        let copy =
            copies.max_by_key(|built| built.profile.opt_level != "0").with_context(|| {
                format!(
                    "cannot build {}:\n{}",
                    krate.package,
                    String::from_utf8_lossy(&output.stderr)
                )
            })?;
        // An `.rlib` may leave its metadata to an `.rmeta`, and then rustc must be given both.
        flags.extend(
            libraries(copy).map(|file| format!("--extern={}={file}", krate.lib_name).into()),
        );
    }
    // rustc looks for those crates' own dependencies too, and Cargo may give each a folder.
    let dirs: BTreeSet<_> =
        built.iter().flat_map(libraries).filter_map(|file| file.parent()).collect();
    flags.extend(dirs.into_iter().map(|dir| format!("-Ldependency={dir}").into()));
    Ok(flags)
}

fn libraries(built: &Artifact) -> impl Iterator<Item = &Utf8PathBuf> {
    let endings = ["rlib", "rmeta", std::env::consts::DLL_EXTENSION];
    built
        .filenames
        .iter()
        .filter(move |file| file.extension().is_some_and(|ending| endings.contains(&ending)))
}
