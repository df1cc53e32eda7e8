//! Builds one source file. It reports a compile error only if the compiler is known to work.

use super::compile_error::CompileError;
use super::crates::{self, Crates};
use super::folder::{Folder, scratch_dir};
use super::languages::{Language, without_txt};
use super::runnable::Program;
use super::{command, java, warnings};
use crate::process::executables::locate;
use crate::process::execution::{Ending, Execution};
use crate::process::launch::Role;
use crate::process::parallel::locked;
use anyhow::{Context, Result, anyhow, bail, ensure};
use cp_workspace::Limits;
use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::Duration;
use std::{env, fs};

const LIMITS: Limits = Limits { time: Duration::from_secs(30), ..Limits::GENEROUS };

/// Which of a language's build commands has been found to work here, or why none does.
#[derive(Default)]
pub struct Compilers(Mutex<BTreeMap<Vec<String>, Result<String, String>>>);

/// One file to build.
#[derive(Clone, Copy)]
pub struct Job<'a> {
    pub compilers: &'a Compilers,
    pub crates: &'a Crates,
    pub language: &'a Language,
    pub source: &'a Path,
    /// The file that the user knows, of which `source` may be a copy.
    pub original: &'a Path,
    /// Files with no `main`, which are built with it if it does not build without them.
    pub parts: &'a [PathBuf],
    /// An empty folder that lasts as long as the program.
    pub dir: &'a Path,
    /// Where a command's path, such as `./my-compiler`, starts from.
    pub root: &'a Path,
    pub debug: bool,
}

impl Job<'_> {
    pub fn build(&self) -> Result<Program> {
        let unfit = || {
            format!(
                "cannot build {}, as even a tiny right program fails here",
                self.original.display()
            )
        };
        let command = self.command().with_context(unfit)?;
        let rejection = match self.build_with(&command, &[]) {
            Err(error) if error.is::<CompileError>() => error,
            built => return built,
        };
        if !self.parts.is_empty()
            && let Ok(program) = self.build_with(&command, self.parts)
        {
            return Ok(program);
        }
        // The compiler worked earlier, but the disk may have filled up since.
        self.prove(&command).with_context(unfit)?;
        Err(rejection)
    }

    /// The language's best command that works on this machine. It is empty if nothing is built.
    fn command(&self) -> Result<String> {
        let Language { builds, checks, run, .. } = self.language;
        let checks = if self.debug && !checks.is_empty() { checks } else { &[""][..] };
        let with = |checks| builds.iter().map(move |build| format!("{build} {checks}"));
        let mut commands: Vec<_> = checks.iter().flat_map(with).collect();
        commands.resize(commands.len().max(1), String::new());
        let choose = || {
            let Err(first_fault) = self.prove(&commands[0]) else { return Ok(commands[0].clone()) };
            let other = commands[1..].iter().find(|command| self.prove(command).is_ok());
            other.cloned().ok_or(format!("{first_fault:#}"))
        };
        let key = commands.iter().chain([run]).cloned().collect();
        locked(&self.compilers.0)
            .entry(key)
            .or_insert_with(choose)
            .clone()
            .map_err(|fault| anyhow!(fault))
    }

    /// Fails unless a tiny right program builds and runs: a `java` may be older than its `javac`.
    fn prove(&self, command: &str) -> Result<()> {
        let Some(tiny) = self.language.tiny else { return Ok(()) };
        let (home, dir) = (scratch_dir()?, scratch_dir()?);
        let source = &home.path().join(format!("tiny.{}", self.language.extensions[0]));
        fs::write(source, tiny).context("cannot write in the temporary folder")?;
        let job = Job { source, original: source, dir: dir.path(), ..*self };
        // A `CompileError` here would be taken for the user's, so it becomes a plain error.
        let program = job.build_with(command, &[]).map_err(|error| anyhow!("{error:#}"))?;
        let printed = program.run_to_success(b"", LIMITS)?.stdout;
        ensure!(printed.trim_ascii() == b"ok", "{program} does not print what it should");
        Ok(())
    }

    fn build_with(&self, command: &str, parts: &[PathBuf]) -> Result<Program> {
        let (mut source, mut printed, mut warnings) = (self.place()?, String::new(), Vec::new());
        if !command.is_empty() {
            let mut run = self.compile(command, &source, parts, &[])?;
            if let Some(name) = java::wanted_name(&run.stderr).filter(|_| source.is_relative()) {
                fs::rename(self.dir.join(&source), self.dir.join(name))?;
                source = name.into();
                run = self.compile(command, &source, parts, &[])?;
            }
            if let Some(flags) = self.flags_for_another_try(&run)? {
                run = self.compile(command, &source, parts, &flags)?;
            }
            printed = String::from_utf8_lossy(&run.stdout).into_owned();
            match run.ending {
                Ending::Exited(0) => {
                    warnings =
                        warnings::likely_causes(&run.stderr, |file| self.users_name(file, &source));
                }
                // On Windows, an interrupted program has a negative code.
                Ending::Signalled(_) | Ending::Exited(..0) => bail!("the compiler {}", run.ending),
                Ending::Exited(_) => return Err(self.rejected(&source, &(run.stderr + &printed))),
                other => {
                    return Err(self.rejected(&source, &format!("error: the compiler {other}")));
                }
            }
        }
        let mut class = String::new();
        if self.language.run.contains("{class}") {
            let unclear =
                "error: cannot tell which class has the main method; make that one public";
            let found = java::main_class(self.dir, [&source, without_txt(self.original)])?;
            class = found.ok_or_else(|| self.rejected(&source, unclear))?;
        }
        let values = [("{printed}", printed.trim().as_ref()), ("{class}", class.as_ref())];
        let program =
            self.filled(&self.language.run, self.dir, &[self.dir.join(source)], &values)?;
        Ok(Program { warnings, ..program })
    }

    /// The user's name for a `file` that the compiler names, unless it is one of the system's.
    fn users_name(&self, file: &str, compiled: &Path) -> Option<String> {
        let file = Path::new(file);
        if file == compiled {
            return Some(self.name());
        }
        let is_users = file.is_relative() || file.starts_with(self.source.parent()?);
        is_users.then(|| file.file_name().unwrap_or_default().to_string_lossy().into_owned())
    }

    /// What to add to the command, if the compiler has rejected the file and that could help.
    fn flags_for_another_try(&self, run: &Execution) -> Result<Option<Vec<String>>> {
        if run.ending == Ending::Exited(0) || self.language.is_users {
            Ok(None)
        } else if self.language.has_extension("rs") && crates::are_missed_in(&run.stderr) {
            Ok(Some(self.crates.flags()?.into()))
        } else if self.language.is_c_or_cpp() && run.stderr.contains(": warning: ") {
            // Without the warnings, the error is the first thing that the user reads.
            Ok(Some(vec!["-w".into()]))
        } else {
            Ok(None)
        }
    }

    /// The file to compile, from the scratch folder. A copy is UTF-8, and has a plain name: an old
    /// MinGW cannot open a Cyrillic path, and gcc takes `SOL.C` for C++.
    fn place(&self) -> Result<PathBuf> {
        let (language, saved) = (self.language, fs::read(self.source)?);
        let mut text = language.text_of(saved.clone());
        let has_its_extension = self.source.ends_with(without_txt(self.source));
        if language.prefers_original && has_its_extension && saved.ends_with(&text) {
            return Ok(self.source.into());
        }
        let home = self.source.with_file_name("");
        if !home.as_os_str().is_ascii() {
            let files = home.read_dir()?.flatten().map(|entry| entry.path());
            for header in
                files.filter(|file| file.extension().is_some_and(|it| it == "h" || it == "hpp"))
            {
                fs::copy(&header, self.dir.join(header.strip_prefix(&home)?))?;
            }
        }
        if self.debug && language.is_c_or_cpp() {
            // So that a failed check names the user's file.
            let name = self.name().replace(|c: char| c.is_control() || "\\\"".contains(c), "_");
            text.splice(..0, format!("#line 1 \"{name}\"\n").bytes());
        }
        let stem = if language.has_extension("java") { "Main" } else { "program" };
        let name = format!("{stem}.{}", language.extensions[0]);
        fs::write(self.dir.join(&name), text).context("cannot write in the temporary folder")?;
        Ok(name.into())
    }

    fn compile(
        &self,
        command: &str,
        source: &Path,
        parts: &[PathBuf],
        flags: &[String],
    ) -> Result<Execution> {
        let sources = [&[source.into()], parts].concat();
        let compiler = self.filled(command, ".".as_ref(), &sources, &[])?.with_args(flags);
        // The compiler's temporary files are then removed with the scratch folder, even if it is stopped.
        let compiler = compiler.env("TMPDIR", ".").env("TMP", ".");
        let compiler = Program { folder: Folder::At(self.dir.into()), ..compiler };
        compiler.run_as(Role::Trusted, self.language.script.as_bytes(), LIMITS)
    }

    /// `dir` is the scratch folder, as the command will see it.
    fn filled(
        &self,
        line: &str,
        dir: &Path,
        sources: &[PathBuf],
        more: &[(&str, &OsStr)],
    ) -> Result<Program> {
        let made = dir.join("program").with_extension(env::consts::EXE_EXTENSION);
        let beside = self.source.parent().unwrap_or(dir);
        let paths = [
            ("{source}", &*sources[0]),
            ("{beside}", beside),
            ("{dir}", dir),
            ("{program}", &made),
        ];
        let values = [&paths.map(|(name, path)| (name, path.as_os_str())), more].concat();
        let mut words = Vec::<OsString>::new();
        for word in command::words(line) {
            words.push(command::filled(&word, &values));
            words.extend(sources[1..].iter().filter(|_| word == "{source}").map(OsString::from));
        }
        let name = words[0].to_string_lossy();
        let path = if Path::new(&*name).is_absolute() {
            Some(words[0].clone().into())
        } else {
            locate(&name, Some(self.root))
        };
        let path = path.with_context(|| format!("cannot run {name}, as it is not installed"))?;
        Ok(Program::new(path).with_args(&words[1..]))
    }

    fn name(&self) -> String {
        self.original.file_name().unwrap_or_default().to_string_lossy().into_owned()
    }

    /// The user does not know of the `copy`, so the errors get the real file's name.
    fn rejected(&self, copy: &Path, said: &str) -> anyhow::Error {
        let said = said.replace(&*copy.to_string_lossy(), &self.name());
        let said = said.replace(&*self.source.with_file_name("").to_string_lossy(), "");
        let start: Vec<_> = said.lines().take(60).collect();
        CompileError(format!("{} does not compile:\n{}", self.original.display(), start.join("\n")))
            .into()
    }
}
