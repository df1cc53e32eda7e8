//! A program to run: a path with arguments, or a command line.

use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::{env, fmt, iter};

/// Their own start-up can take more than a task's limits allow.
const RUNTIMES: [&str; 7] = ["python", "pypy", "java", "node", "ruby", "php", "dotnet"];

#[derive(Clone, Debug, PartialEq)]
pub struct Program {
    pub(crate) path: OsString,
    pub(crate) args: Vec<OsString>,
    pub(crate) variables: Vec<(String, String)>,
    /// Where it runs, if not in the current folder.
    pub(crate) dir: Option<PathBuf>,
    /// What the user called it.
    pub(crate) typed: Option<String>,
    needs_shell: bool,
}

impl Program {
    pub fn new(path: impl AsRef<OsStr>) -> Self {
        let (path, args, variables) = (path.as_ref().into(), Vec::new(), Vec::new());
        Self { path, args, variables, dir: None, typed: None, needs_shell: false }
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
        Self { typed: Some(line.to_owned()), dir: dir.map(PathBuf::from), ..program }
    }

    pub fn path(&self) -> &OsStr {
        &self.path
    }

    pub fn arg(mut self, arg: impl AsRef<OsStr>) -> Self {
        self.args.push(arg.as_ref().into());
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

    /// Whether it is run by an interpreter or a virtual machine that we know by name.
    pub fn has_runtime(&self) -> bool {
        let words = self.words().flat_map(|word| word.to_str()).flat_map(|word| word.split(' '));
        let mut names = words.filter_map(|word| Path::new(word).file_name()?.to_str());
        let is_version = |c: char| c.is_ascii_digit() || c == '.';
        names.any(|name| {
            name.ends_with(".py") || RUNTIMES.contains(&name.trim_end_matches(is_version))
        })
    }

    fn words(&self) -> impl Iterator<Item = &OsString> {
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
pub(crate) fn find_executable(name: &str, dir: Option<&Path>) -> Option<PathBuf> {
    let path = if name.contains('/') || dir.is_some_and(|dir| dir.join(name).is_file()) {
        dir.unwrap_or("".as_ref()).join(name)
    } else {
        env::split_paths(&env::var_os("PATH")?)
            .map(|dir| dir.join(name))
            .find(|path| path.is_file())?
    };
    let (mut file, mut start) = (File::open(&path).ok()?, [0; 4]);
    file.read_exact(&mut start).ok()?;
    #[cfg(unix)]
    rustix::fs::access(&path, rustix::fs::Access::EXEC_OK).ok()?;
    (cfg!(unix) && matches!(&start, [b'#', b'!', ..] | b"\x7FELF")).then_some(path)
}
