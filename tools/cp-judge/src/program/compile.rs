//! Builds one source file, and blames it only once the compiler is known to work.

use super::compile_error::CompileError;
use super::folder::{Folder, scratch_dir};
use super::java;
use super::languages::Language;
use super::runnable::Program;
use crate::process::executables::locate;
use crate::process::execution::{Ending, Execution};
use crate::process::launch::Role;
use crate::process::parallel::locked;
use anyhow::{Context, Result, anyhow, bail};
use cp_workspace::Limits;
use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::Duration;
use std::{env, fs};

const LIMITS: Limits = Limits { time: Duration::from_secs(30), ..Limits::GENEROUS };

const NO_CRATES: &str = "error: a lone file has no crates, not even cp_io; put it in the task's \
    src/bin/, as in --command src/bin/mine.rs, or bundle it";

/// The command that works here, by the one that would be best.
#[derive(Default)]
pub struct Compilers(Mutex<BTreeMap<String, Option<String>>>);

/// One file to build.
pub struct Job<'a> {
    pub compilers: &'a Compilers,
    pub language: &'static Language,
    pub source: &'a Path,
    /// An empty folder that lasts as long as the program.
    pub dir: &'a Path,
    pub debug: bool,
    /// The files beside it can neither help nor harm it.
    pub alone: bool,
}

impl Job<'_> {
    pub fn build(&self) -> Result<Program> {
        let command = self.command()?;
        let built = self.build_with(&command);
        if built.as_ref().is_err_and(|error| error.is::<CompileError>()) {
            self.prove(&command)?;
        }
        built
    }

    /// The language's best command that works on this machine.
    fn command(&self) -> Result<String> {
        let Language { compilers, flags, checks, stack_on_windows, .. } = self.language;
        let stack = if cfg!(windows) { stack_on_windows } else { "" };
        let mut commands = Vec::new();
        for checks in if self.debug { *checks } else { &[""] } {
            commands
                .extend(compilers.iter().map(|start| format!("{start} {checks} {stack} {flags}")));
        }
        let mut chosen = locked(&self.compilers.0);
        let best = chosen.entry(commands[0].clone()).or_insert_with(|| {
            let works = |command: &&String| commands.len() == 1 || self.prove(command).is_ok();
            commands.iter().find(works).cloned()
        });
        match best {
            Some(command) => Ok(command.clone()),
            // None worked, so the first choice's failure is the error.
            None => self.prove(&commands[0]).map(|()| commands.remove(0)),
        }
    }

    /// Fails unless `command` builds a tiny right program.
    fn prove(&self, command: &str) -> Result<()> {
        let dir = scratch_dir()?;
        let source = &dir.path().join(format!("tiny.{}", self.language.extensions[0]));
        fs::write(source, self.language.tiny).context("cannot write in the temporary folder")?;
        let built = Job { source, dir: dir.path(), alone: true, ..*self }.build_with(command);
        let file = self.source.display();
        built.map(drop).map_err(|error| {
            anyhow!("cannot build {file}, as even a tiny right program fails here: {error:#}")
        })
    }

    fn build_with(&self, command: &str) -> Result<Program> {
        let is_java = self.language.extensions == ["java"];
        let mut source = self.place(is_java)?;
        let mut run = self.compile(command, &source)?;
        if let Some(name) = java::wanted_name(&run.stderr).filter(|_| is_java) {
            fs::rename(self.dir.join(&source), self.dir.join(name))?;
            source = name.into();
            run = self.compile(command, &source)?;
        }
        let printed = String::from_utf8_lossy(&run.stdout);
        match run.ending {
            Ending::Exited(0) => {}
            // On Windows, an interrupted program has a negative code.
            Ending::Signalled(_) | Ending::Exited(..0) => bail!("the compiler {}", run.ending),
            Ending::Exited(_) => {
                return Err(self.rejected(&source, &format!("{}{printed}", run.stderr)));
            }
            _ => return Err(self.rejected(&source, &format!("error: the compiler {}", run.ending))),
        }
        let program = self.filled(self.language.run, &self.dir.join(&source), printed.trim());
        if !is_java {
            return Ok(program);
        }
        let unclear = "error: cannot tell which class has the main method; make that one public";
        let class = java::main_class(self.dir, [&source, self.source])?;
        Ok(program.with_args([class.ok_or_else(|| self.rejected(&source, unclear))?]))
    }

    /// The file to compile, from the scratch folder. A copy is UTF-8, and has a plain name: an old
    /// MinGW cannot open a Cyrillic path, and gcc takes `SOL.C` for C++.
    fn place(&self, is_java: bool) -> Result<PathBuf> {
        let saved = fs::read(self.source)?;
        let text = cp_workspace::text::decoded(saved.clone());
        if self.language.prefers_original && !self.alone && saved.ends_with(&text) {
            return Ok(self.source.into());
        }
        let home = self.source.with_file_name("");
        if !self.alone && !home.as_os_str().is_ascii() {
            let files = home.read_dir()?.flatten().map(|entry| entry.path());
            for header in
                files.filter(|file| file.extension().is_some_and(|it| it == "h" || it == "hpp"))
            {
                fs::copy(&header, self.dir.join(header.strip_prefix(&home)?))?;
            }
        }
        let (name, text) = match is_java {
            // One comment in a Windows code page would stop javac.
            true => ("Main.java".into(), String::from_utf8_lossy(&text).as_bytes().into()),
            false => (format!("program.{}", self.language.extensions[0]), text),
        };
        fs::write(self.dir.join(&name), text).context("cannot write in the temporary folder")?;
        Ok(name.into())
    }

    fn compile(&self, command: &str, source: &Path) -> Result<Execution> {
        let name = command.split(' ').next().unwrap_or_default();
        locate(name, None).with_context(|| format!("cannot run {name}, as it is not installed"))?;
        // Its own temporary files then go when ours do, even if it is stopped.
        let compiler = self.filled(command, source, "").env("TMPDIR", ".").env("TMP", ".");
        let compiler = Program { folder: Folder::At(self.dir.into()), ..compiler };
        compiler.run_as(Role::Trusted, self.language.script.as_bytes(), LIMITS)
    }

    fn filled(&self, command: &str, source: &Path, printed: &str) -> Program {
        let beside = self.source.parent().filter(|_| !self.alone).unwrap_or(".".as_ref());
        let made = self.dir.join("program").with_extension(env::consts::EXE_EXTENSION);
        let values = [
            ("SOURCE", source),
            ("BESIDE", beside),
            ("DIR", self.dir),
            ("PROGRAM", &made),
            ("PRINTED", printed.as_ref()),
        ];
        let fill = |word: &str| -> OsString {
            let filled = values.iter().find_map(|(name, value)| {
                Some([word.strip_suffix(name)?.as_ref(), value.as_os_str()].join(OsStr::new("")))
            });
            filled.unwrap_or(word.into())
        };
        let words: Vec<_> = command.split_whitespace().map(fill).collect();
        let path = words[0].to_str().and_then(|name| locate(name, None));
        Program::new(path.map_or(words[0].clone(), OsString::from)).with_args(&words[1..])
    }

    /// The user does not know of the `copy`, so the errors get the real file's name.
    fn rejected(&self, copy: &Path, said: &str) -> anyhow::Error {
        let name = self.source.file_name().unwrap_or_default().to_string_lossy();
        // rustc would advise `cargo add`, or blame a macro.
        let lacks_crate =
            said.lines().any(|line| line.starts_with("error[E043") && line.contains("`cp_io`"));
        let said = if lacks_crate && self.language.extensions == ["rs"] { NO_CRATES } else { said };
        let said = said.replace(&*copy.to_string_lossy(), &name);
        let start: Vec<_> = said.lines().take(60).collect();
        CompileError(format!("{} does not compile:\n{}", self.source.display(), start.join("\n")))
            .into()
    }
}
