//! Asks Cargo for the workspace's packages, and builds their programs.

use crate::spawn_lock;
use anyhow::{Context, Result, anyhow, bail, ensure};
use serde_json::Value;
use std::collections::BTreeMap;
use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

/// The test that checks a task's samples, from the workspace's root.
pub const SAMPLE_TEST: &str = "tests/task_samples.rs";

/// Windows fixes a program's stack when it is linked. This gives rustc's 256 MiB, as
/// `.cargo/config.toml` does for the tasks.
pub const RUST_STACK_ON_WINDOWS: &str = if cfg!(target_env = "msvc") {
    "-Clink-arg=/STACK:268435456"
} else {
    "-Clink-arg=-Wl,--stack,268435456"
};

/// A package of the workspace.
#[derive(Clone)]
pub struct Member {
    pub name: String,
    pub id: String,
    pub dir: PathBuf,
    /// `[package.metadata.task]`, or null if it is not a task.
    pub table: Value,
    pub targets: Vec<Target>,
    /// The folders of those that it depends on by a path.
    pub local_dependencies: Vec<PathBuf>,
    default_run: Option<String>,
    pub has_sample_test: bool,
}

/// A binary, a library, a test, or another thing that Cargo builds.
#[derive(Clone)]
pub struct Target {
    pub name: String,
    pub is_binary: bool,
    pub source: PathBuf,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Profile {
    Debug,
    Release,
    /// The profile of `cargo cp` itself, which is quick to build.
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

/// What Cargo says of the workspace that `dir` is in.
///
/// It is read as plain JSON, as `cargo_metadata` takes longer to build than all the solutions.
pub(crate) fn metadata(dir: &Path) -> Result<Value> {
    let output =
        spawn_lock::output(cargo(dir).args(["metadata", "--no-deps", "--format-version=1"]));
    let output = output.context("cannot run cargo")?;
    ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr).trim_end());
    Ok(serde_json::from_slice(&output.stdout)?)
}

impl From<&Value> for Member {
    /// From an entry of `cargo metadata`.
    fn from(package: &Value) -> Self {
        let target = |target: &Value| Target {
            name: text(&target["name"]),
            is_binary: target["kind"][0] == "bin",
            source: text(&target["src_path"]).into(),
        };
        let targets: Vec<_> = items(&package["targets"]).map(target).collect();
        Self {
            name: text(&package["name"]),
            id: text(&package["id"]),
            dir: Path::new(&text(&package["manifest_path"])).with_file_name(""),
            table: package["metadata"]["task"].clone(),
            local_dependencies: items(&package["dependencies"])
                .filter(|dependency| dependency["kind"].is_null())
                .filter_map(|dependency| dependency["path"].as_str().map(PathBuf::from))
                .collect(),
            default_run: package["default_run"].as_str().map(String::from),
            has_sample_test: targets.iter().any(|target| target.source.ends_with(SAMPLE_TEST)),
            targets,
        }
    }
}

impl Member {
    pub fn is_task(&self) -> bool {
        !self.table.is_null()
    }

    pub fn binaries(&self) -> impl Iterator<Item = &Target> {
        self.targets.iter().filter(|target| target.is_binary)
    }

    pub fn binary_named(&self, name: &str) -> Result<&Target> {
        let found = self.binaries().find(|target| target.name == name);
        found.with_context(|| format!("{} has no binary called {name}", self.name))
    }

    /// The binary that `cargo run -p` runs. Where that would ask, the one named after the package.
    pub fn binary(&self) -> Result<&str> {
        let names: Vec<_> = self.binaries().map(|target| target.name.as_str()).collect();
        match (self.default_run.as_deref(), &names[..]) {
            (Some(name), _) | (None, &[name]) => Ok(name),
            (None, all) if all.contains(&&*self.name) => Ok(&self.name),
            (None, []) => bail!("{} has no binary", self.name),
            (None, all) => bail!("{} needs a default-run, one of: {}", self.name, all.join(", ")),
        }
    }
}

impl Build {
    /// Builds the binaries of all `members`, or `only` the one of that name.
    pub(crate) fn command(
        root: &Path,
        members: &[Member],
        only: Option<&str>,
        profile: Profile,
    ) -> Command {
        let mut command = cargo(root);
        command.args(["build", "--quiet", "--keep-going", "--message-format=json"]);
        command.arg(match profile {
            // As `cargo test` has built it already.
            Profile::Debug => "--profile=test",
            Profile::Release => "--profile=release",
            Profile::Tool => "--profile=tool",
        });
        command.args(members.iter().map(|member| format!("--package={}", member.id)));
        command.args(only.map(|binary| format!("--bin={binary}")));
        command
    }

    /// Runs [`Build::command`]. A member that does not compile does not stop the others.
    pub(crate) fn run(
        root: &Path,
        members: Vec<Member>,
        only: Option<&str>,
        profile: Profile,
    ) -> Result<Self> {
        let mut build = Self { members, ..Self::default() };
        if build.members.is_empty() {
            return Ok(build);
        }
        let output = spawn_lock::output(&mut Self::command(root, &build.members, only, profile))
            .context("cannot run cargo")?;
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
        member.binary_named(&binary)?;
        // Cargo puts both at one path, and either may win.
        let is_rival =
            |other: &&Member| other.id != member.id && other.binary_named(&binary).is_ok();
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

pub(crate) fn text(value: &Value) -> String {
    value.as_str().unwrap_or_default().to_owned()
}

pub(crate) fn items(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}
