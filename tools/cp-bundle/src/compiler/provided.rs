//! Builds the crates that a judge has installed, so that a file which imports them can be checked.

use crate::model::graph::Graph;
use anyhow::{Context, Result};
use cargo_metadata::Message;
use std::ffi::{OsStr, OsString};
use std::path::Path;

/// The flags that offer those crates to `rustc`. Cargo builds them, with the task, in `target_dir`.
pub fn flags(rustc: &Path, graph: &Graph, target_dir: &Path) -> Result<Vec<OsString>> {
    let needed = graph.needed(|krate| !krate.provided).into_iter().map(|id| &graph.crates[id]);
    let provided: Vec<_> = needed.filter(|krate| krate.provided).collect();
    if provided.is_empty() {
        return Ok(Vec::new());
    }
    let output = cp_judge::cargo(&graph.task().manifest_dir)
        .args(["build", "--release", "--quiet", "--keep-going", "--message-format=json"])
        // The workspace's own profile could make them unfit to link with a plain build.
        .args(["--config=profile.release.lto=false", "--config=profile.release.panic='unwind'"])
        .args(["--package", &graph.task().package, "--target-dir"])
        .arg(target_dir)
        .env("RUSTC", rustc)
        .output()
        .context("cannot run cargo")?;
    let messages = Message::parse_stream(&output.stdout[..]).flatten();
    let built: Vec<_> =
        messages
            .filter_map(|message| {
                if let Message::CompilerArtifact(built) = message { Some(built) } else { None }
            })
            .collect();

    let flag =
        |start: &str, path: &Path| [OsStr::new(start), path.as_os_str()].join(OsStr::new(""));
    let mut flags = Vec::new();
    for krate in provided {
        // A crate that a proc macro also uses is built twice, and that copy is not optimised.
        let copies = built.iter().filter(|built| built.target.src_path == krate.root_file);
        let file = copies
            .max_by_key(|built| built.profile.opt_level != "0")
            .and_then(|built| built.filenames.first());
        let file = file.with_context(|| {
            format!("cannot build {}:\n{}", krate.package, String::from_utf8_lossy(&output.stderr))
        })?;
        flags.push(flag(&format!("--extern={}=", krate.lib_name), file.as_ref()));
        flags.extend(file.parent().map(|dir| flag("-Ldependency=", dir.as_ref())));
    }
    Ok(flags)
}
