//! Finds the tasks: the packages that have a `[package.metadata.task]` table.

use crate::cargo::{self, Build, Member, Profile};
use crate::spawn_lock;
use crate::task::{Task, letter_of};
use anyhow::{Context, Result, bail};
use serde_json::Value;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Child, Stdio};

#[derive(Clone)]
pub struct Workspace {
    pub root: PathBuf,
    pub target_dir: PathBuf,
    /// Tasks and tools alike, by name.
    pub members: Vec<Member>,
    /// `[workspace.metadata.cp]`, or null.
    pub settings: Value,
    /// Where a folder that names a task, such as `.`, starts from.
    here: PathBuf,
}

impl Workspace {
    /// The workspace that `dir` is in.
    pub fn around(dir: &Path) -> Result<Self> {
        // Cargo lists `crates/` twice, and fails if a task is imported in between.
        let metadata = cargo::metadata(dir)
            .or_else(|_| cargo::metadata(dir))
            .context("cannot read the Cargo workspace")?;
        let mut members: Vec<_> = cargo::items(&metadata["packages"]).map(Member::from).collect();
        members.sort_by(|a, b| a.name.cmp(&b.name));
        Ok(Self {
            root: cargo::text(&metadata["workspace_root"]).into(),
            target_dir: cargo::text(&metadata["target_directory"]).into(),
            members,
            settings: metadata["metadata"]["cp"].clone(),
            here: dir.canonicalize()?,
        })
    }

    /// Asks Cargo again, because a manifest may have changed.
    pub fn reread(&self) -> Result<Self> {
        Ok(Self { here: self.here.clone(), ..Self::around(&self.root)? })
    }

    pub fn task_members(&self) -> impl Iterator<Item = &Member> {
        self.members.iter().filter(|member| member.is_task())
    }

    pub fn task_names(&self) -> Vec<&str> {
        self.task_members().map(|member| member.name.as_str()).collect()
    }

    /// The full name of the task called `query`, or of the only one that has it as its letter, or
    /// else starts with it. A folder, such as `.`, names the task that it is in.
    pub fn resolve(&self, query: &str) -> Result<&str> {
        let names = self.task_names();
        if let Some(name) = names.iter().find(|name| **name == query) {
            return Ok(name);
        }
        let has_letter =
            |name: &&str| letter_of(name).is_some_and(|it| it.eq_ignore_ascii_case(query));
        let mut matches: Vec<_> = names.iter().copied().filter(has_letter).collect();
        if matches.is_empty() {
            matches.extend(names.iter().filter(|name| name.starts_with(query)));
        }
        match matches[..] {
            [name] => Ok(name),
            [] if self.here.join(query).is_dir() => self.task_around(query),
            [] if Path::new(query).is_file() || Path::new(query).extension().is_some() => {
                bail!(
                    "{query:?} is not a task; name its task, and pass the file as --command {query}"
                )
            }
            [] => bail!("there is no task {query:?}; {}", suggest(query, &names)),
            _ => bail!("{query:?} could be any of: {}", matches.join(", ")),
        }
    }

    fn task_around(&self, folder: &str) -> Result<&str> {
        let place = self.here.join(folder).canonicalize()?;
        let holds_us = |member: &&Member| {
            let samples = self.root.join("samples").join(&member.name);
            let dirs = [member.dir.clone(), samples, self.stored_cases_dir(&member.name)];
            dirs.iter().flat_map(|dir| dir.canonicalize()).any(|dir| place.starts_with(dir))
        };
        let Some(member) = self.task_members().find(holds_us) else {
            bail!("`{folder}` is not a task's folder; `cargo cp list` names the tasks")
        };
        Ok(&member.name)
    }

    /// Reads only this task's settings, so that a mistake in another task's cannot stop the command.
    pub fn task(&self, query: &str) -> Result<Task> {
        Task::of(&self.root, self.member(self.resolve(query)?)?)
    }

    pub fn member(&self, name: &str) -> Result<&Member> {
        let member = self.members.iter().find(|member| member.name == name);
        member.with_context(|| format!("the workspace has no package {name:?}"))
    }

    /// The task and the name of the binary whose source file this is.
    pub fn binary_at(&self, source: &Path) -> Option<(&str, &str)> {
        let source = source.canonicalize().ok()?;
        self.task_members().find_map(|task| {
            let mut binaries = task.binaries();
            let binary = binaries
                .find(|binary| binary.source.canonicalize().is_ok_and(|its| its == source))?;
            Some((&*task.name, &*binary.name))
        })
    }

    /// The source file of the task's own solution.
    pub fn solution_of(&self, task: &Task) -> Result<&Path> {
        let member = self.member(&task.name)?;
        Ok(&member.binary_named(member.binary()?)?.source)
    }

    /// For a message: `path` from the top of the workspace, if it is inside.
    pub fn short_path<'a>(&self, path: &'a Path) -> &'a Path {
        path.strip_prefix(&self.root).unwrap_or(path)
    }

    /// Builds the binaries of all `packages` that compile.
    pub fn build(&self, packages: &[&str], profile: Profile) -> Result<Build> {
        let members = packages.iter().map(|name| self.member(name).cloned());
        Build::run(&self.root, members.collect::<Result<_>>()?, None, profile)
    }

    /// Builds just one of a package's binaries, and returns its path.
    pub fn build_binary(&self, package: &str, binary: &str, profile: Profile) -> Result<PathBuf> {
        let build =
            Build::run(&self.root, self.selection(package, profile)?, Some(binary), profile)?;
        Ok(build.path(package, Some(binary))?.into())
    }

    /// Starts that build, and does not wait for it. Cargo makes a later build wait instead.
    pub fn start_building(&self, package: &str, binary: &str, profile: Profile) -> Result<Child> {
        let mut cargo =
            Build::command(&self.root, &self.selection(package, profile)?, Some(binary), profile);
        Ok(spawn_lock::spawn(
            cargo.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null()),
        )?)
    }

    /// The packages to name to Cargo. If the tool is among them, Cargo gives the libraries that
    /// `package` shares with it the same features, and so does not build those libraries again.
    fn selection(&self, package: &str, profile: Profile) -> Result<Vec<Member>> {
        let mut members = vec![self.member(package)?.clone()];
        if profile == Profile::Tool {
            members.push(self.member("cp-cli")?.clone());
        }
        Ok(members)
    }

    /// Whether Cargo would take a file at this canonical `path` for a part of a crate.
    pub fn would_be_source(&self, path: &Path) -> Result<bool> {
        const CODE_IN_A_PACKAGE: [&str; 6] =
            ["src", "tests", "examples", "benches", "build.rs", "references"];
        for member in &self.members {
            if let Ok(inside) = path.strip_prefix(member.dir.canonicalize()?) {
                let mut targets = member.targets.iter().flat_map(|it| it.source.canonicalize());
                return Ok(CODE_IN_A_PACKAGE.iter().any(|name| inside.starts_with(name))
                    || targets.any(|source| source == path));
            }
        }
        // Every folder in these must be a crate.
        let root = self.root.canonicalize()?;
        let depth_in =
            |name| path.strip_prefix(root.join(name)).map_or(0, |rest| rest.iter().count());
        Ok(depth_in("crates") > 1 || depth_in("tools") > 1)
    }

    /// A lock. Other threads and processes that ask for it wait until it is dropped.
    pub fn turn_to_build(&self) -> Option<File> {
        fs::create_dir_all(&self.target_dir).ok()?;
        let lock = File::create(self.target_dir.join("cp-build.lock")).ok()?;
        lock.lock().ok().map(|()| lock)
    }

    /// Where a task keeps the cases that `cargo test` runs besides its samples.
    pub fn stored_cases_dir(&self, task: &str) -> PathBuf {
        self.root.join("tests/cases").join(task)
    }
}

fn suggest(query: &str, names: &[&str]) -> String {
    let query = query.to_lowercase();
    let likeness = |name: &str| {
        let has_word = name.split('-').any(|word| word == query);
        strsim::jaro_winkler(&query, name) + f64::from(has_word) + f64::from(name.contains(&query))
    };
    let mut ranked: Vec<_> = names.iter().map(|&name| (likeness(name), name)).collect();
    ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
    let close: Vec<_> = ranked.iter().take(3).filter(|c| c.0 > 0.7).map(|c| c.1).collect();
    if close.is_empty() {
        "`cargo cp list` shows them all".to_owned()
    } else {
        format!("did you mean {}?", close.join(" or "))
    }
}
