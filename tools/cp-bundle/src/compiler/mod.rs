//! Runs the compiler on one file, in an empty folder, as a judge would.

pub mod blame;
mod calls;
mod provided;

use crate::model::graph::Graph;
use crate::syntax::conditions::{SET_BY_JUDGES, asks_about};
use crate::syntax::tokens::lex;
use anyhow::{Context, Result, ensure};
use cargo_metadata::Edition;
use cargo_metadata::diagnostic::{Diagnostic, DiagnosticLevel};
use cp_workspace::spawn_lock;
use std::collections::BTreeSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};
use tempfile::TempDir;

pub use calls::Calls;

pub const FILE_NAME: &str = "bundle.rs";

#[derive(Clone)]
pub struct Rustc {
    pub path: PathBuf,
    /// What `rustc -vV` prints.
    pub version: String,
}

/// A compiler with the flags for one task.
pub struct Compiler {
    rustc: Rustc,
    pub edition: Edition,
    /// Flags that offer the crates that the judge has.
    externs: Vec<String>,
}

#[derive(Default)]
pub struct Report {
    pub errors: Vec<Diagnostic>,
    /// Those of each build in turn. What is unused in one may be needed in another.
    pub warnings: Vec<Vec<Diagnostic>>,
}

impl Rustc {
    pub fn of_workspace() -> Result<Self> {
        Self::at(Path::new(&env::var_os("RUSTC").unwrap_or("rustc".into())))
    }

    pub fn at(path: &Path) -> Result<Self> {
        // It will run in other folders.
        let path =
            if path.components().count() > 1 { std::path::absolute(path)? } else { path.into() };
        let mut rustc = Self { path, version: String::new() };
        rustc.version = rustc.print(&["-vV"])?;
        ensure!(!rustc.host().is_empty(), "{} is not a Rust compiler", rustc.path.display());
        Ok(rustc)
    }

    pub fn host(&self) -> &str {
        self.fact("host: ")
    }

    /// Such as `1.89.0`.
    pub fn release(&self) -> &str {
        self.fact("release: ")
    }

    fn fact(&self, label: &str) -> &str {
        self.version.lines().find_map(|line| line.strip_prefix(label)).unwrap_or_default()
    }

    pub fn cfg(&self) -> Result<String> {
        self.print(&["--print", "cfg"])
    }

    fn print(&self, args: &[&str]) -> Result<String> {
        let output = spawn_lock::output(self.command().args(args));
        let output = output.with_context(|| format!("cannot run {}", self.path.display()))?;
        Ok(String::from_utf8_lossy(&output.stdout).into_owned())
    }

    pub fn command(&self) -> Command {
        let mut command = Command::new(&self.path);
        // `cargo cp` inherits Cargo's variables, which `env!` would not find at a judge.
        for (name, _) in
            env::vars_os().filter(|(name, _)| name.to_string_lossy().starts_with("CARGO"))
        {
            command.env_remove(name);
        }
        command
    }

    /// Builds the crates that the judge would provide, or finds them in `cache_dir`.
    pub fn prepare(&self, graph: &Graph, edition: Edition, cache_dir: &Path) -> Result<Compiler> {
        let mut hasher = DefaultHasher::new();
        self.version.hash(&mut hasher);
        let externs =
            provided::flags(&self.path, graph, &cache_dir.join(format!("{:x}", hasher.finish())))?;
        Ok(Compiler { rustc: self.clone(), edition, externs })
    }
}

/// As in a release build. The task's own unused code counts as used, as it all stays.
const ANALYSIS: [&str; 3] = ["-Cdebug-assertions=off", "--cap-lints=warn", "-Adead_code"];

impl Compiler {
    /// Type-checks `source`.
    pub fn check(&self, source: &str) -> Result<Report> {
        self.lint(self.edition, source, &[])
    }

    /// Type-checks `source`, with `lints` on whatever its attributes say.
    pub fn lint(&self, edition: Edition, source: &str, lints: &[&str]) -> Result<Report> {
        let lints: Vec<_> = lints.iter().map(|lint| format!("--force-warn={lint}")).collect();
        let flags: Vec<_> = lints.iter().map(String::as_str).chain(["--emit=metadata"]).collect();
        self.analyse(edition, source, &flags, &mut |_| Ok(()))
    }

    /// Also finds its calls and, `with_lines`, the lines on which a function is instantiated.
    pub fn instantiate(
        &self,
        source: &str,
        with_lines: bool,
    ) -> Result<(Report, Calls, BTreeSet<usize>)> {
        let flags = [
            "--emit=llvm-ir",
            if with_lines { "-Cdebuginfo=line-tables-only" } else { "-Cdebuginfo=0" },
            "-Cno-prepopulate-passes",
            "-Csymbol-mangling-version=v0",
        ];
        let (mut calls, mut lines) = (Calls::default(), BTreeSet::new());
        let report = self.analyse(self.edition, source, &flags, &mut |dir| {
            let ir = fs::read_to_string(dir.join(FILE_NAME).with_extension("ll"))?;
            calls.add(&ir);
            lines.extend(calls::instantiated_lines(&ir));
            Ok(())
        })?;
        Ok((report, calls, lines))
    }

    /// Code that asks whether it is at a judge is compiled for both answers. `read` gets the folder
    /// of each build that succeeds.
    fn analyse(
        &self,
        edition: Edition,
        source: &str,
        flags: &[&str],
        read: &mut dyn FnMut(&Path) -> Result<()>,
    ) -> Result<Report> {
        let mut merged = Report::default();
        let mut variants = vec![None];
        // Lexing is slow, and few files have the word at all.
        for (name, flag) in SET_BY_JUDGES.into_iter().filter(|(name, _)| source.contains(name)) {
            variants.extend(asks_about(lex(source)?, name).then_some(Some(flag)));
        }
        for variant in variants {
            let flags = [flags, &ANALYSIS, variant.as_slice()].concat();
            let (dir, report) = self.compile(edition, source, &flags)?;
            if report.errors.is_empty() {
                read(dir.path())?;
            }
            merged.errors.extend(report.errors);
            merged.warnings.extend(report.warnings);
        }
        Ok(merged)
    }

    /// Builds with a judge's `flags`. Returns the folder that holds the program, and its path.
    pub fn build(&self, source: &str, flags: &[&str]) -> Result<(TempDir, PathBuf)> {
        let stack = cfg!(windows).then_some(cp_workspace::cargo::RUST_STACK_ON_WINDOWS);
        let (dir, report) =
            self.compile(self.edition, source, &[flags, stack.as_slice()].concat())?;
        ensure!(
            report.errors.is_empty(),
            "the bundle does not compile as edition {}:\n{}",
            self.edition,
            summarise(&report.errors)
        );
        let program = dir.path().join(FILE_NAME).with_extension(env::consts::EXE_EXTENSION);
        Ok((dir, program))
    }

    fn compile(&self, edition: Edition, source: &str, flags: &[&str]) -> Result<(TempDir, Report)> {
        let dir = TempDir::new()?;
        fs::write(dir.path().join(FILE_NAME), source)?;
        let mut command = self.rustc.command();
        command.current_dir(&dir).args([FILE_NAME, "--edition", edition.as_str()]).args(flags);
        command.args(&self.externs).args(["--error-format=json", "--json=diagnostic-short"]);
        let output = spawn_lock::output(&mut command)?;
        let stderr = String::from_utf8_lossy(&output.stderr);
        let (errors, warnings) = (stderr.lines())
            .filter_map(|line| serde_json::from_str::<Diagnostic>(line).ok())
            .partition(|diagnostic| diagnostic.level == DiagnosticLevel::Error);
        let report = Report { errors, warnings: vec![warnings] };
        ensure!(output.status.success() || !report.errors.is_empty(), "rustc failed: {stderr}");
        Ok((dir, report))
    }
}

/// The first few errors, a line each.
pub fn summarise(errors: &[Diagnostic]) -> String {
    let lines = errors
        .iter()
        .filter(|error| !error.message.starts_with("aborting"))
        .take(8)
        .filter_map(|error| error.rendered.as_deref());
    lines.collect::<String>().trim_end().to_owned()
}
