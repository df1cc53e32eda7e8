//! Runs the compiler on one file, in an empty folder, as a judge would.

use crate::graph::Graph;
use crate::provided;
use anyhow::{Context, Result, ensure};
use cargo_metadata::Edition;
use cargo_metadata::diagnostic::{Diagnostic, DiagnosticLevel};
use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};
use tempfile::TempDir;

const FILE_NAME: &str = "bundle.rs";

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
    externs: Vec<OsString>,
}

#[derive(Default)]
pub struct Report {
    pub errors: Vec<Diagnostic>,
    pub warnings: Vec<Diagnostic>,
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
        self.version.lines().find_map(|line| line.strip_prefix("host: ")).unwrap_or_default()
    }

    pub fn cfg(&self) -> Result<String> {
        self.print(&["--print", "cfg"])
    }

    fn print(&self, args: &[&str]) -> Result<String> {
        let output = self.command().args(args).output();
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
    pub fn prepare(&self, graph: &Graph, cache_dir: &Path) -> Result<Compiler> {
        let externs = provided::flags(self, graph, cache_dir)?;
        Ok(Compiler { rustc: self.clone(), edition: graph.task().edition, externs })
    }
}

impl Compiler {
    pub fn has_externs(&self) -> bool {
        !self.externs.is_empty()
    }

    /// Type-checks `source`. The task's own unused code counts as used, as it all stays.
    pub fn check(&self, source: &str) -> Result<Report> {
        self.check_as(self.edition, source)
    }

    pub fn check_as(&self, edition: Edition, source: &str) -> Result<Report> {
        let flags =
            ["--emit=metadata", "-Cdebug-assertions=off", "--cap-lints=warn", "-Adead_code"];
        Ok(self.compile(edition, source, &flags)?.1)
    }

    /// The lines of `source` on which a function is instantiated.
    pub fn instantiated_lines(&self, source: &str) -> Result<BTreeSet<usize>> {
        let flags =
            ["--emit=llvm-ir", "-Cdebuginfo=1", "-Cno-prepopulate-passes", "--cap-lints=allow"];
        let (dir, report) = self.compile(self.edition, source, &flags)?;
        ensure!(report.errors.is_empty(), "{}", summarise(&report.errors));
        let ir = fs::read_to_string(dir.path().join(FILE_NAME).with_extension("ll"))?;
        let our_file = format!(" = !DIFile(filename: \"{FILE_NAME}\"");
        let files: Vec<_> =
            ir.lines().filter_map(|line| Some(line.split_once(&our_file)?.0)).collect();
        let line_number = |entry: &str| {
            let field = |name| entry.rsplit_once(name)?.1.split(',').next();
            files.contains(&field(", file: ")?).then(|| field(", line: ")?.parse().ok())?
        };
        Ok(ir
            .lines()
            .filter(|line| line.contains("!DISubprogram("))
            .filter_map(line_number)
            .collect())
    }

    /// Returns the folder that holds the program, and its path.
    pub fn build(&self, source: &str) -> Result<(TempDir, PathBuf)> {
        let (dir, report) = self.compile(self.edition, source, &["-O"])?;
        ensure!(
            report.errors.is_empty(),
            "the bundle does not compile:\n{}",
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
        let output = command
            .args(&self.externs)
            .args(["--error-format=json", "--json=diagnostic-short"])
            .output()?;
        let stderr = String::from_utf8_lossy(&output.stderr);
        let mut report = Report::default();
        for diagnostic in
            stderr.lines().filter_map(|line| serde_json::from_str::<Diagnostic>(line).ok())
        {
            match diagnostic.level {
                DiagnosticLevel::Error => report.errors.push(diagnostic),
                _ => report.warnings.push(diagnostic),
            }
        }
        ensure!(output.status.success() || !report.errors.is_empty(), "rustc failed: {stderr}");
        Ok((dir, report))
    }
}

/// The first few errors, a line each.
pub fn summarise(errors: &[Diagnostic]) -> String {
    let lines = errors.iter().take(8).filter_map(|error| error.rendered.as_deref());
    lines.collect::<String>().trim_end().to_owned()
}
