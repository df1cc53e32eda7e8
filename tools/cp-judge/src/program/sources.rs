//! Turns what the user typed into a program, building it first if it is a source file.

use super::compile::{Compilers, Job};
use super::compile_error::CompileError;
use super::crates::Crates;
use super::folder::{Folder, scratch_dir};
use super::languages::{Language, Languages};
use super::runnable::{Origin, Program};
use super::runtime::with_java_set_up;
use super::shell::plain_words;
use super::submission::{SharedCopy, Words};
use crate::process::executables::{is_binary, is_executable, locate, runs_by_itself};
use crate::process::parallel::locked;
use anyhow::{Context, Result, bail, ensure};
use cp_workspace::cargo::Profile;
use cp_workspace::{Task, Workspace};
use std::collections::HashMap;
use std::path::{self, Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::{fs, ptr};

/// We check that a script with one of these extensions exists. An interpreter that cannot find its
/// script exits with the same code as a checker that rejects an output.
const SCRIPTS: [&str; 6] = [".py", ".sh", ".js", ".rb", ".pl", ".jar"];

/// Builds each file once.
pub(crate) struct Sources {
    workspace: Arc<Workspace>,
    pub languages: Languages,
    debug: bool,
    pub compilers: Arc<Compilers>,
    crates: Crates,
    built: Mutex<HashMap<PathBuf, Program>>,
}

impl Sources {
    /// With `debug`, programs check their arithmetic and their assertions.
    pub fn new(workspace: Arc<Workspace>, debug: bool) -> Result<Self> {
        let languages = Languages::with(&workspace.settings["languages"])?;
        let (compilers, crates) = (Arc::default(), Crates::new(workspace.clone()));
        Ok(Self { workspace, languages, debug, compilers, crates, built: Mutex::default() })
    }

    /// Each task's own solution, built by one call of Cargo.
    pub fn solutions(&self, tasks: &[Task]) -> Result<Vec<Result<Program>>> {
        self.by_cargo(&Vec::from_iter(tasks.iter().map(|task| (&*task.name, None))))
    }

    /// Builds each package's named binary, or else its usual one.
    fn by_cargo(&self, binaries: &[(&str, Option<&str>)]) -> Result<Vec<Result<Program>>> {
        let packages: Vec<_> = binaries.iter().map(|(package, _)| *package).collect();
        let profile = if self.debug { Profile::Debug } else { Profile::Release };
        // Two tasks' `brute` are built to one path, so nothing else may build before it is copied.
        let _turn = self.workspace.turn_to_build();
        let build = self.workspace.build(&packages, profile)?;
        let program = |&(package, binary): &(&str, Option<&str>)| {
            frozen(build.path(package, binary).map_err(|error| CompileError(error.to_string()))?)
        };
        Ok(binaries.iter().map(program).collect())
    }

    /// `line` is a command, or a source file and any arguments. Paths start from `dir`, if given.
    fn program(&self, line: &str, dir: Option<&Path>) -> Result<Program> {
        let base = dir.unwrap_or("".as_ref());
        let words = plain_words(line).unwrap_or_default();
        let whole = base.join(line);
        let is_source = |path: &Path| self.languages.of(path).is_some();
        let (file, args) = match words.split_first() {
            _ if whole.is_file() && (is_source(&whole) || is_executable(&whole)) => {
                (whole, &[][..])
            }
            // The shell would read such a name as code.
            _ if whole.is_file() && words != [line] => {
                bail!("cannot run {line}: it is neither executable nor a known source file")
            }
            Some((first, args)) if is_source(first.as_ref()) && base.join(first).is_file() => {
                (base.join(first), args)
            }
            _ => match missing_file(&words, dir, is_source) {
                Some(file) => {
                    bail!("cannot run `{line}`: there is no file {}", base.join(file).display())
                }
                None => return Ok(Program::of_line(line, dir)),
            },
        };
        let (file, typed) = (path::absolute(file)?, line.to_owned());
        let origin = match args.len() {
            0 if self.language_for(&file).is_some() => Origin::Source(typed),
            0 => Origin::Executable(typed),
            own_args => Origin::Words { typed: Some(typed), own_args },
        };
        Ok(Program { origin, folder: Folder::of(dir), ..self.file(&file)?.with_args(args) })
    }

    /// A program that the command line names for `task`.
    pub fn given(&self, task: &Task, line: &str) -> Result<Program> {
        let first_word = line.split(' ').next().unwrap_or_default();
        self.program(line, self.names_own_binary(task, first_word).then_some(&task.dir))
    }

    /// The Rust source file that the command line names for `task`. Fails on any other command.
    pub fn rust_file(&self, task: &Task, line: &str) -> Result<PathBuf> {
        let path =
            if self.names_own_binary(task, line) { task.dir.join(line) } else { line.into() };
        ensure!(path.is_file(), "there is no file {line}; name a Rust source file");
        match self.languages.of(&path) {
            Some(language) if language.has_extension("rs") => Ok(path::absolute(path)?),
            _ if is_binary(&path) => bail!("{line} is not a source file; name a Rust source file"),
            _ => bail!("only Rust needs bundling: you can submit {line} as it is"),
        }
    }

    /// `src/bin/brute.rs` can name a binary of the task from any folder.
    fn names_own_binary(&self, task: &Task, path: &str) -> bool {
        !Path::new(path).exists() && self.workspace.binary_at(&task.dir.join(path)).is_some()
    }

    /// A checker, a generator or another such program. The command that is `given` on the command line
    /// replaces the one that is `stored` in the task's settings.
    pub fn helper(
        &self,
        task: &Task,
        role: &str,
        given: &Option<String>,
        stored: &Option<String>,
    ) -> Result<Option<Program>> {
        let program = match (given, stored) {
            (Some(line), _) => self.given(task, line),
            (None, Some(line)) => self.program(line, Some(&task.dir)),
            (None, None) => return Ok(None),
        };
        Ok(Some(with_java_set_up(program.with_context(|| format!("the {role} failed"))?, true)))
    }

    /// A pupil's source or executable, from the `copy` that has it. Each run gets its own copy.
    pub fn submission(&self, file: &Path, copy: &SharedCopy) -> Result<Program> {
        let (source, typed) = (&copy.files[file], file.to_string_lossy().into_owned());
        let program = match (self.task_binary(file), self.languages.of(file)) {
            (Some(built), _) => built?,
            (None, Some(language)) => {
                let is_part = |file: &&PathBuf| {
                    let is_same_language =
                        self.languages.of(file).is_some_and(|it| ptr::eq(it, language));
                    language.has_parts && is_same_language && !Words::of(file).has_main()
                };
                let others = copy.files.values().filter(|other| *other != source);
                let parts: Vec<_> = others.filter(is_part).cloned().collect();
                let dir = scratch_dir()?;
                let job = Job { source, parts: &parts, ..self.job(language, file, dir.path()) };
                let mut program = Program { origin: Origin::Source(typed), ..job.build()? };
                program.files.push(dir.into());
                program.files.extend(language.is_interpreted().then(|| copy.dir.clone()));
                program
            }
            (None, None) => {
                let (origin, files) = (Origin::Executable(typed), vec![copy.dir.clone()]);
                Program { origin, files, ..Program::new(source) }
            }
        };
        Ok(Program { is_copied_for_each_run: true, ..program })
    }

    /// A source file or an executable.
    fn file(&self, path: &Path) -> Result<Program> {
        let mut built = locked(&self.built);
        if let Some(program) = built.get(path) {
            return Ok(program.clone());
        }
        let program = match (self.task_binary(path), self.language_for(path)) {
            (Some(built), _) => built?,
            (None, Some(language)) => {
                let dir = scratch_dir()?;
                let program = self.job(language, path, dir.path()).build()?;
                Program { files: vec![dir.into()], ..program }
            }
            _ if runs_by_itself(path) => Program::new(path),
            // Only a shell runs a script with no `#!`. As `$0`, its path is never read as code.
            _ => Program::new("sh").with_args(["-c", r#"exec "$0" "$@""#]).with_args([path]),
        };
        built.insert(path.into(), program.clone());
        Ok(program)
    }

    /// A script that has a `#!` line names its own interpreter. Only a user's own row overrides that.
    fn language_for(&self, path: &Path) -> Option<&Language> {
        self.languages.of(path).filter(|language| language.is_users || !runs_by_itself(path))
    }

    fn job<'a>(&'a self, language: &'a Language, source: &'a Path, dir: &'a Path) -> Job<'a> {
        let (compilers, root, debug) = (&*self.compilers, &*self.workspace.root, self.debug);
        Job {
            compilers,
            crates: &self.crates,
            language,
            source,
            original: source,
            parts: &[],
            dir,
            root,
            debug,
        }
    }

    /// If `source` is a task's binary, builds it with Cargo.
    fn task_binary(&self, source: &Path) -> Option<Result<Program>> {
        let (package, binary) = self.workspace.binary_at(source)?;
        Some(self.by_cargo(&[(package, Some(binary))]).and_then(|mut built| built.remove(0)))
    }
}

/// A private copy of an executable, which no rebuild can replace.
pub fn frozen(file: &Path) -> Result<Program> {
    let dir = scratch_dir()?;
    let copy = dir.path().join(file.file_name().unwrap_or_default());
    fs::copy(file, &copy).with_context(|| format!("cannot copy {}", file.display()))?;
    Ok(Program { files: vec![dir.into()], ..Program::new(copy) })
}

/// The source file or the script that a command names, as in `a.cpp` or `sh a.sh`, if it is not
/// there.
fn missing_file<'a>(
    words: &[&'a str],
    dir: Option<&Path>,
    is_source: impl Fn(&Path) -> bool,
) -> Option<&'a str> {
    let is_script = |word: &str| SCRIPTS.iter().any(|extension| word.ends_with(extension));
    match *words {
        [first, ..] if is_source(first.as_ref()) && locate(first, dir).is_none() => Some(first),
        [_, second, ..]
            if is_script(second) && !dir.unwrap_or("".as_ref()).join(second).exists() =>
        {
            Some(second)
        }
        _ => None,
    }
}
