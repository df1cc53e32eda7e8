//! A program to run: a path with arguments, or a command line.

use crate::executables::{locate, runs_by_itself};
use crate::opinion::Juror;
use cp_workspace::{FileNames, Task};
use serde::{Deserialize, Serialize};
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{fmt, iter};

/// A decimal point and UTF-8, whatever the user's settings. A leak is no fault in a contest, and
/// the address sanitizer should not hoard freed memory.
const AS_ON_A_JUDGE: [(&str, &str); 5] = [
    ("LC_ALL", "C.UTF-8"),
    ("LANGUAGE", ""),
    ("PYTHONUTF8", "1"),
    ("PYTHONIOENCODING", "utf-8"),
    ("ASAN_OPTIONS", "detect_leaks=0:quarantine_size_mb=1:handle_abort=1:print_legend=0"),
];

#[derive(Clone, Debug, PartialEq)]
pub struct Program {
    pub(crate) call: Call,
    pub(crate) origin: Origin,
    pub(crate) folder: Folder,
    /// Used only if it is a checker or an interactor.
    pub(crate) juror: Juror,
}

/// What the system is asked to start.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Call {
    pub path: OsString,
    pub args: Vec<OsString>,
    pub variables: Vec<(String, String)>,
}

/// Where a program came from, with what the user typed for it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Origin {
    /// An executable that Cargo or the bundler made.
    Built,
    /// A source file, which we compiled or hand to its interpreter.
    Source(String),
    /// A file that runs by itself.
    Executable(String),
    /// A program with arguments, of which the last `own_args` follow its file, as `-v` does in
    /// `python3 check.py -v`.
    Words {
        typed: Option<String>,
        own_args: usize,
    },
    Shell(String),
}

/// Where a program runs.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Folder {
    Current,
    At(PathBuf),
    /// A new one for each run, in which it may use these files for its input and output.
    Fresh(FileNames),
}

impl Call {
    pub fn command(&self) -> Command {
        let mut command = Command::new(&self.path);
        command.envs(AS_ON_A_JUDGE).args(&self.args).envs(self.variables.clone());
        command
    }
}

impl Origin {
    fn typed(&self) -> Option<&String> {
        match self {
            Self::Built => None,
            Self::Source(typed) | Self::Executable(typed) | Self::Shell(typed) => Some(typed),
            Self::Words { typed, .. } => typed.as_ref(),
        }
    }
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
        let is_file = Path::new(&path).is_absolute();
        Self {
            call: Call { path: path.as_ref().into(), ..Call::default() },
            origin: if is_file {
                Origin::Built
            } else {
                Origin::Words { typed: None, own_args: 0 }
            },
            folder: Folder::Current,
            juror: Juror::default(),
        }
    }

    /// Makes a lone file run as a solution of `task` does on a judge: in a fresh folder each time.
    /// Arguments may name files in the user's folder, so a program that has any stays there.
    pub fn in_fresh_folder(self, task: &Task) -> Self {
        match self.origin {
            Origin::Words { .. } | Origin::Shell(_) => self,
            _ => Self { folder: Folder::Fresh(FileNames::of(&task.table)), ..self },
        }
    }

    /// A command line for the system's shell.
    pub fn shell(line: &str) -> Self {
        Self::shell_in(line, None)
    }

    /// A line of plain words is run directly, which saves starting a shell each time.
    pub(crate) fn shell_in(line: &str, dir: Option<&Path>) -> Self {
        let (words, folder) = (plain_words(line).unwrap_or_default(), Folder::of(dir));
        let path = words.first().and_then(|name| locate(name, dir));
        // Only a shell runs its own commands, or a script with no `#!`.
        let Some(path) = path.filter(|path| runs_by_itself(path)) else {
            return Self { origin: Origin::Shell(line.into()), folder, ..Self::by_shell(line) };
        };
        let file = words.iter().position(|word| dir.unwrap_or("".as_ref()).join(word).is_file());
        let own_args = file.map_or(0, |index| words.len() - index - 1);
        let origin = Origin::Words { typed: Some(line.into()), own_args };
        Self { origin, folder, ..Self::new(path).with_args(&words[1..]) }
    }

    fn by_shell(line: &str) -> Self {
        if cfg!(windows) {
            Self::new("cmd").arg("/S").arg("/C").arg(format!("\"{line}\""))
        } else {
            Self::new("sh").arg("-c").arg(line)
        }
    }

    pub fn path(&self) -> &OsStr {
        &self.call.path
    }

    pub fn arg(mut self, arg: impl AsRef<OsStr>) -> Self {
        self.call.args.push(arg.as_ref().into());
        if !self.needs_shell() {
            self.origin = Origin::Words { typed: self.origin.typed().cloned(), own_args: 0 };
        }
        self
    }

    pub fn env(mut self, name: &str, value: &str) -> Self {
        self.call.variables.push((name.to_owned(), value.to_owned()));
        self
    }

    /// Adds a last argument to a program or a command line.
    pub fn with_number(&self, number: u64) -> Self {
        self.with_args([number.to_string()])
    }

    /// Adds arguments to a program or a command line. The shell never reads them as code.
    #[doc(hidden)]
    pub fn with_args(&self, args: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Self {
        let mut program = self.clone();
        let Origin::Shell(line) = &self.origin else {
            return args.into_iter().fold(program, Self::arg);
        };
        let line = line.trim_end();
        if cfg!(unix) {
            program.call.args = Self::by_shell(&format!("{line} \"$@\"")).arg("sh").call.args;
            return args.into_iter().fold(program, Self::arg);
        }
        // cmd takes no arguments beside its line, but it does not read a variable's value as code.
        let mut line = line.to_owned();
        for (index, arg) in args.into_iter().enumerate() {
            line += &format!(" \"%CP_ARGUMENT_{index}%\"");
            program = program.env(&format!("CP_ARGUMENT_{index}"), &arg.as_ref().to_string_lossy());
        }
        program.call.args = Self::by_shell(&line).call.args;
        program
    }

    /// Like `with_args`, but before the arguments that the user gave after the program's file.
    pub(crate) fn with_first_args(&self, args: &[PathBuf]) -> Self {
        let mut program = self.with_args(args);
        if let Origin::Words { own_args, .. } = self.origin {
            program.call.args[self.call.args.len() - own_args..].rotate_left(own_args);
        }
        program
    }

    /// Such a line may well write a file, so two copies of it should not run at once.
    pub fn needs_shell(&self) -> bool {
        matches!(self.origin, Origin::Shell(_))
    }

    pub(crate) fn words(&self) -> impl Iterator<Item = &OsString> {
        iter::once(&self.call.path).chain(&self.call.args)
    }
}

impl fmt::Display for Program {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let words: Vec<_> = self.words().map(|word| word.to_string_lossy()).collect();
        write!(f, "`{}`", self.origin.typed().unwrap_or(&words.join(" ")))
    }
}

/// The words of a command line in which nothing means anything to a shell.
pub(crate) fn plain_words(line: &str) -> Option<Vec<&str>> {
    let is_plain =
        |c: char| c.is_alphanumeric() || " _-./:,+=@".contains(c) || cfg!(windows) && c == '\\';
    line.chars().all(is_plain).then(|| line.split_whitespace().collect())
}
