//! Builds the crates that a judge has installed, so that a file which imports them can be checked.

use crate::graph::{Crate, CrateId, Graph};
use crate::rustc::Rustc;
use anyhow::{Context, Result, ensure};
use cargo_metadata::Message;
use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use tempfile::TempDir;

struct Builder<'a> {
    rustc: &'a Rustc,
    graph: &'a Graph,
    cache_dir: &'a Path,
    built: BTreeMap<CrateId, PathBuf>,
}

/// The flags that offer those crates to `rustc`. Builds are kept in `cache_dir`.
pub fn flags(rustc: &Rustc, graph: &Graph, cache_dir: &Path) -> Result<Vec<OsString>> {
    let mut builder = Builder { rustc, graph, cache_dir, built: BTreeMap::new() };
    let mut flags = Vec::new();
    let needed = graph.needed(|krate| !krate.provided);
    for id in needed.into_iter().filter(|&id| graph.crates[id].provided) {
        flags.push(builder.extern_flag(&graph.crates[id].lib_name, id)?);
    }
    flags.extend(builder.search_flags());
    Ok(flags)
}

impl Builder<'_> {
    fn extern_flag(&mut self, name: &str, id: CrateId) -> Result<OsString> {
        let krate = &self.graph.crates[id];
        let file = if krate.is_proc_macro { self.proc_macro(krate) } else { self.library(krate) }?;
        let flag = flag(&format!("--extern={name}="), &file);
        self.built.insert(id, file);
        Ok(flag)
    }

    fn search_flags(&self) -> impl Iterator<Item = OsString> {
        self.built.values().filter_map(|file| Some(flag("-Ldependency=", file.parent()?)))
    }

    /// Calls the compiler itself, which may be too old for the workspace's Cargo.
    fn library(&mut self, krate: &Crate) -> Result<PathBuf> {
        let mut command = self.rustc.command();
        command.arg(&krate.root_file).args(["-O", "--cap-lints=allow", "--crate-type=rlib"]);
        command.args(["--crate-name", &krate.lib_name, "--edition", krate.edition.as_str()]);
        command.args(krate.features.iter().map(|feature| format!("--cfg=feature={feature:?}")));
        for (name, &id) in &krate.dependencies {
            command.arg(self.extern_flag(name, id)?);
        }

        let hash = digest((&self.rustc.version, command.get_args().collect::<Vec<_>>()));
        let dir = self.cache_dir.join(format!("{}-{hash}", krate.lib_name));
        if !dir.exists() {
            fs::create_dir_all(self.cache_dir)?;
            let scratch = TempDir::new_in(self.cache_dir)?;
            command.arg(format!("-Cmetadata={hash}")).args(self.search_flags());
            let output = command.arg("--out-dir").arg(scratch.path()).output()?;
            let errors = String::from_utf8_lossy(&output.stderr);
            ensure!(output.status.success(), "cannot build {}:\n{errors}", krate.package);
            // If another bundle got there first, its copy is as good.
            let _ = fs::rename(scratch.path(), &dir);
        }
        Ok(fs::read_dir(&dir)?.next().context("an empty build")??.path())
    }

    /// Its dependencies need their build scripts, so Cargo builds it, while checking the task.
    fn proc_macro(&self, krate: &Crate) -> Result<PathBuf> {
        let output = cp_judge::cargo(&self.graph.task().manifest_dir)
            .args(["check", "--quiet", "--message-format=json", "--target-dir"])
            .arg(self.cache_dir.join(format!("macros-{}", digest(&self.rustc.version))))
            .env("RUSTC", &self.rustc.path)
            .output()
            .context("cannot run cargo")?;
        let file = Message::parse_stream(&output.stdout[..]).find_map(|message| match message {
            Ok(Message::CompilerArtifact(built)) if built.target.src_path == krate.root_file => {
                built.filenames.into_iter().next()
            }
            _ => None,
        });
        let errors = String::from_utf8_lossy(&output.stderr);
        Ok(file.with_context(|| format!("cannot build {}:\n{errors}", krate.package))?.into())
    }
}

fn flag(start: &str, path: &Path) -> OsString {
    [OsStr::new(start), path.as_os_str()].join(OsStr::new(""))
}

fn digest(value: impl Hash) -> String {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    format!("{:x}", hasher.finish())
}
