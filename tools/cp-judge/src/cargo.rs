//! Builds packages with Cargo, and finds their programs.

use crate::{Program, Workspace};
use anyhow::{Context, Result, bail};
use cargo_metadata::diagnostic::DiagnosticLevel;
use cargo_metadata::{Message, Package, PackageId};
use std::collections::BTreeMap;
use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

#[derive(Clone, Copy, PartialEq)]
pub enum Profile {
    Debug,
    Release,
    /// The workspace's profile for `cargo cp` itself.
    Tool,
}

/// The outcome of one build, in which some packages may have failed.
#[derive(Default)]
pub struct Binaries {
    /// By package, and then by the binary's name.
    built: BTreeMap<String, BTreeMap<String, PathBuf>>,
    errors: BTreeMap<String, String>,
    /// What Cargo said, and the errors in packages that were only built as dependencies.
    other_errors: String,
}

/// The Cargo that started this program, or else the one on the path, ready to run in `dir`.
pub fn cargo(dir: &Path) -> Command {
    let mut command = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    command.current_dir(dir);
    command
}

impl Workspace {
    /// Builds the binaries of all `packages` that compile.
    pub fn build(&self, packages: &[&str], profile: Profile) -> Result<Binaries> {
        let packages = packages.iter().map(|name| self.package(name));
        let packages = packages.collect::<Result<Vec<&Package>>>()?;
        let mut binaries = Binaries::default();
        if packages.is_empty() {
            return Ok(binaries);
        }
        let mut command = cargo(&self.root);
        command.args(["build", "--quiet", "--keep-going", "--message-format=json"]);
        command.arg(match profile {
            Profile::Debug => "--profile=dev",
            Profile::Release => "--profile=release",
            Profile::Tool => "--profile=tool",
        });
        command.args(packages.iter().map(|package| format!("--package={}", package.id)));
        let output = command.output().context("cannot run cargo")?;

        let name_of =
            |id: &PackageId| packages.iter().find(|p| p.id == *id).map(|p| p.name.to_string());
        for message in Message::parse_stream(&output.stdout[..]) {
            match message? {
                Message::CompilerArtifact(artifact) => {
                    if let (Some(name), Some(path)) =
                        (name_of(&artifact.package_id), artifact.executable)
                    {
                        let built = binaries.built.entry(name).or_default();
                        built.insert(artifact.target.name, path.into());
                    }
                }
                Message::CompilerMessage(said) if said.message.level == DiagnosticLevel::Error => {
                    let errors = match name_of(&said.package_id) {
                        Some(name) => binaries.errors.entry(name).or_default(),
                        None => &mut binaries.other_errors,
                    };
                    errors.extend(said.message.rendered);
                }
                _ => {}
            }
        }
        binaries.other_errors += &String::from_utf8_lossy(&output.stderr);
        Ok(binaries)
    }
}

impl Binaries {
    /// A package's only binary, or the one that has its name.
    pub fn program(&self, package: &str) -> Result<Program> {
        match self.built.get(package).map(|built| built.values().collect::<Vec<_>>()).as_deref() {
            Some([only]) => Ok(Program::new(only)),
            _ => self.named(package, package),
        }
    }

    pub fn named(&self, package: &str, binary: &str) -> Result<Program> {
        if let Some(path) = self.built.get(package).and_then(|built| built.get(binary)) {
            return Ok(Program::new(path));
        }
        match self.errors.get(package).unwrap_or(&self.other_errors).trim_end() {
            "" => bail!("{package} has no binary called {binary}"),
            errors => bail!("{package} does not compile:\n{errors}"),
        }
    }
}
