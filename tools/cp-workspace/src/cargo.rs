//! Asks Cargo for the workspace's packages, and builds their programs.

use anyhow::{Context, Result, anyhow, bail, ensure};
use serde_json::Value;
use std::collections::BTreeMap;
use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

/// The test that checks a task's samples, from the workspace's root.
pub const SAMPLE_TEST: &str = "tests/task_samples.rs";

/// A package of the workspace.
#[derive(Clone)]
pub struct Member {
    pub name: String,
    id: String,
    pub dir: PathBuf,
    /// `[package.metadata.task]`, or null if it is not a task.
    pub table: Value,
    binaries: Vec<String>,
    default_run: Option<String>,
    pub has_sample_test: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Profile {
    Debug,
    Release,
    /// The workspace's profile for `cargo cp` itself.
    Tool,
}

/// The outcome of one build, in which some packages may have failed.
#[derive(Default)]
pub struct Build {
    members: Vec<Member>,
    /// By the package's id and the binary's name.
    built: BTreeMap<(String, String), PathBuf>,
    /// By the package's id.
    errors: BTreeMap<String, String>,
    stderr: String,
}

/// The Cargo that started this program, or else the one on the path, ready to run in `dir`.
pub fn cargo(dir: &Path) -> Command {
    let mut command = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    command.current_dir(dir);
    command
}

/// The root and the packages of the workspace that `dir` is in.
pub fn members(dir: &Path) -> Result<(PathBuf, Vec<Member>)> {
    let output = cargo(dir).args(["metadata", "--no-deps", "--format-version=1"]).output();
    let output = output.context("cannot run cargo")?;
    ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let metadata: Value = serde_json::from_slice(&output.stdout)?;
    let members = items(&metadata["packages"]).map(Member::from).collect();
    Ok((text(&metadata["workspace_root"]).into(), members))
}

impl From<&Value> for Member {
    /// From an entry of `cargo metadata`.
    fn from(package: &Value) -> Self {
        let targets = || items(&package["targets"]);
        let binaries = targets().filter(|target| target["kind"][0] == "bin");
        Self {
            name: text(&package["name"]),
            id: text(&package["id"]),
            dir: Path::new(&text(&package["manifest_path"])).with_file_name(""),
            table: package["metadata"]["task"].clone(),
            binaries: binaries.map(|target| text(&target["name"])).collect(),
            default_run: package["default_run"].as_str().map(String::from),
            has_sample_test: targets()
                .any(|target| Path::new(&text(&target["src_path"])).ends_with(SAMPLE_TEST)),
        }
    }
}

impl Member {
    /// The binary that `cargo run -p` runs. Where that would ask, the one named after the package.
    pub fn binary(&self) -> Result<&str> {
        match (&self.default_run, &self.binaries[..]) {
            (Some(name), _) | (None, [name]) => Ok(name),
            (None, all) if all.contains(&self.name) => Ok(&self.name),
            (None, []) => bail!("{} has no binary", self.name),
            (None, all) => bail!("{} needs a default-run, one of: {}", self.name, all.join(", ")),
        }
    }
}

impl Build {
    /// Builds the binaries of all `members` that compile.
    pub fn run(root: &Path, members: Vec<Member>, profile: Profile) -> Result<Self> {
        let mut build = Self { members, ..Self::default() };
        if build.members.is_empty() {
            return Ok(build);
        }
        let mut command = cargo(root);
        command.args(["build", "--quiet", "--keep-going", "--message-format=json"]);
        command.arg(match profile {
            Profile::Debug => "--profile=dev",
            Profile::Release => "--profile=release",
            Profile::Tool => "--profile=tool",
        });
        command.args(build.members.iter().map(|member| format!("--package={}", member.id)));
        let output = command.output().context("cannot run cargo")?;
        for line in output.stdout.split(|&byte| byte == b'\n') {
            let said: Value = serde_json::from_slice(line).unwrap_or_default();
            let id = text(&said["package_id"]);
            if let Some(path) = said["executable"].as_str() {
                build.built.insert((id, text(&said["target"]["name"])), path.into());
            } else if said["message"]["level"] == "error" {
                *build.errors.entry(id).or_default() += &text(&said["message"]["rendered"]);
            }
        }
        build.stderr = String::from_utf8_lossy(&output.stderr).into_owned();
        Ok(build)
    }

    /// The path of a package's `binary`, or of its [usual one](Member::binary).
    pub fn path(&self, package: &str, binary: Option<&str>) -> Result<&Path> {
        let member = self.members.iter().find(|member| member.name == package);
        let member = member.ok_or_else(|| anyhow!("{package} was not built"))?;
        let binary = binary.map_or_else(|| member.binary(), Ok)?.to_owned();
        ensure!(member.binaries.contains(&binary), "{package} has no binary called {binary}");
        // Cargo puts both at one path, and either may win.
        let is_rival = |other: &&Member| other.id != member.id && other.binaries.contains(&binary);
        if let Some(Member { name, .. }) = self.members.iter().find(is_rival) {
            bail!(
                "{package} and {name} both have a binary {binary}; rename one, or take each alone"
            );
        }
        if let Some(path) = self.built.get(&(member.id.clone(), binary)) {
            return Ok(path);
        }
        let is_dependency = |id: &String| self.members.iter().all(|member| member.id != *id);
        let others = self.errors.iter().filter(|(id, _)| is_dependency(id));
        let others = others.map(|(_, errors)| errors.as_str()).collect::<String>() + &self.stderr;
        bail!(
            "{package} does not compile:\n{}",
            self.errors.get(&member.id).unwrap_or(&others).trim_end()
        )
    }
}

fn text(value: &Value) -> String {
    value.as_str().unwrap_or_default().to_owned()
}

fn items(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}
