//! A program to run: a path with arguments, or a command line.

use crate::executables::{locate, runs_by_itself};
use cp_workspace::{Convention, FileNames, Task};
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};
use std::{fmt, iter};

#[derive(Clone, Debug, PartialEq)]
pub struct Program {
    pub(crate) path: OsString,
    pub(crate) args: Vec<OsString>,
    pub(crate) variables: Vec<(String, String)>,
    pub(crate) folder: Folder,
    /// What the user called it.
    pub(crate) typed: Option<String>,
    /// It is one file, given with no arguments, so nothing ties it to the user's folder.
    pub(crate) is_lone_file: bool,
    /// For a checker or an interactor.
    pub(crate) convention: Convention,
    /// For a checker, once it has been shown junk: whether it can be believed. Copies share this.
    pub(crate) is_credible: Arc<OnceLock<bool>>,
    needs_shell: bool,
}

/// Where a program runs.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Folder {
    Current,
    At(PathBuf),
    /// A new one for each run, in which it may use these files for its input and output.
    Fresh(FileNames),
}

impl Folder {
    pub fn of(dir: Option<&Path>) -> Self {
        dir.map_or(Self::Current, |dir| Self::At(dir.into()))
    }

    pub fn path(&self) -> Option<&Path> {
        if let Self::At(dir) = self { Some(dir) } else { None }
    }
}

impl Program {
    pub fn new(path: impl AsRef<OsStr>) -> Self {
        Self {
            path: path.as_ref().into(),
            args: Vec::new(),
            variables: Vec::new(),
            folder: Folder::Current,
            typed: None,
            is_lone_file: Path::new(&path).is_absolute(),
            convention: Convention::default(),
            is_credible: Arc::default(),
            needs_shell: false,
        }
    }

    /// Makes a lone file run as a solution of `task` does on a judge: in a fresh folder each time.
    pub fn in_fresh_folder(self, task: &Task) -> Self {
        if !self.is_lone_file {
            return self;
        }
        Self { folder: Folder::Fresh(FileNames::of(&task.table)), ..self }
    }

    /// A command line for the system's shell.
    pub fn shell(line: &str) -> Self {
        Self::shell_in(line, None)
    }

    /// A line of plain words is run directly, which saves starting a shell each time.
    pub(crate) fn shell_in(line: &str, dir: Option<&Path>) -> Self {
        let direct = plain_words(line).and_then(|words| {
            let path = find_executable(words.first()?, dir)?;
            Some(words[1..].iter().fold(Self::new(path), Self::arg))
        });
        let program = direct.unwrap_or_else(|| {
            let (shell, flag) = if cfg!(windows) { ("cmd", "/C") } else { ("sh", "-c") };
            Self { needs_shell: true, ..Self::new(shell).arg(flag).arg(line) }
        });
        Self {
            typed: Some(line.to_owned()),
            folder: Folder::of(dir),
            is_lone_file: false,
            ..program
        }
    }

    pub fn path(&self) -> &OsStr {
        &self.path
    }

    pub fn arg(mut self, arg: impl AsRef<OsStr>) -> Self {
        self.args.push(arg.as_ref().into());
        self.is_lone_file = false;
        self
    }

    pub fn env(mut self, name: &str, value: &str) -> Self {
        self.variables.push((name.to_owned(), value.to_owned()));
        self
    }

    /// Adds a last argument to a program or a command line.
    pub fn with_number(&self, number: u64) -> Self {
        self.with_args([number.to_string()])
    }

    /// Adds arguments to a program or a command line. The shell never reads them as code.
    pub(crate) fn with_args(&self, args: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Self {
        let mut program = self.clone();
        if let Some(line) = self.typed.as_ref().filter(|_| self.needs_shell && cfg!(unix)) {
            program.args =
                vec!["-c".into(), format!("{} \"$@\"", line.trim_end()).into(), "sh".into()];
        }
        args.into_iter().fold(program, Self::arg)
    }

    /// Such a line may well write a file, so two copies of it should not run at once.
    pub fn needs_shell(&self) -> bool {
        self.needs_shell
    }

    pub(crate) fn words(&self) -> impl Iterator<Item = &OsString> {
        iter::once(&self.path).chain(&self.args)
    }
}

impl fmt::Display for Program {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let words: Vec<_> = self.words().map(|word| word.to_string_lossy()).collect();
        write!(f, "`{}`", self.typed.clone().unwrap_or(words.join(" ")))
    }
}

/// The words of a command line in which nothing means anything to a shell.
pub(crate) fn plain_words(line: &str) -> Option<Vec<&str>> {
    let is_plain =
        |c: char| c.is_alphanumeric() || " _-./:,+=@".contains(c) || cfg!(windows) && c == '\\';
    line.chars().all(is_plain).then(|| line.split_whitespace().collect())
}

/// `None` for what only a shell can run, such as its own commands, or a script with no `#!`.
fn find_executable(name: &str, dir: Option<&Path>) -> Option<PathBuf> {
    locate(name, dir).filter(|path| runs_by_itself(path))
}
