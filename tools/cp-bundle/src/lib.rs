//! Turns a task and its dependencies into one file that plain rustc compiles.
//!
//! `pipeline` runs these stages, each of which takes a value of `model` and returns one.
//!
//! | Stage | What it does |
//! |---|---|
//! | `read` | Asks Cargo for the crates, and joins the task's files into one text. Loads each library, settles its `cfg`s, and expands the macros that make items. |
//! | `rewrite` | Makes each library a module, and fixes its paths and macros. It is then cut into units, such as one function or one import. |
//! | `prune` | Keeps the units whose names are mentioned. Then drops what rustc's lints call unused, and impls that nothing instantiates, until nothing changes. |
//! | `editions` | Respells old code before the compiler's rounds of pruning, and checks what is left after them. |
//! | `rename` | For a minified file, gives the libraries' items and variables short names. |
//! | `emit` | Writes the file. |
//!
//! The compiler lists every function that `main` reaches, with its type arguments and all that it
//! calls. That list must be the same before and after pruning, and again after renaming.
//!
//! Each module uses only those that come after it in this list: `pipeline`; `prune`, `rename` and
//! `editions`; `compiler`; `emit`, `rewrite` and `read`; `model`; `syntax`.

mod compiler;
mod editions;
mod emit;
mod model;
mod pipeline;
mod prune;
mod read;
mod rename;
mod rewrite;
mod syntax;

use anyhow::{Result, anyhow};
use cargo_metadata::Metadata;
use compiler::Rustc;
use cp_workspace::Workspace;
use model::graph::{Crate, Graph};
use pipeline::{Made, Pipeline};
use std::path::{Path, PathBuf};
use tempfile::TempDir;

pub use emit::Form;
pub use model::judges::{JUDGES, OnlineJudge};

pub struct Bundler<'a> {
    workspace: &'a Workspace,
    metadata: Metadata,
    forms: &'static [Form],
    /// Pruning always asks the workspace's compiler, so that `--rustc` does not change the file.
    analyser: Rustc,
    verifier: Rustc,
    cache_dir: PathBuf,
}

/// A file that has compiled as the judge would compile it.
pub struct Bundle {
    pub source: String,
    /// What the user should know before submitting it.
    pub notes: Vec<String>,
    /// Whether it imports a crate that the judge has.
    pub needs_judges_crates: bool,
    /// The compiled file, for as long as the bundle lives.
    pub executable: PathBuf,
    _build_dir: TempDir,
}

impl<'a> Bundler<'a> {
    /// The first of `forms` that fits is used. `rustc` is the compiler for the final check.
    pub fn new(
        workspace: &'a Workspace,
        forms: &'static [Form],
        rustc: Option<&Path>,
    ) -> Result<Self> {
        let analyser = Rustc::of_workspace()?;
        let verifier = rustc.map_or_else(|| Ok(analyser.clone()), Rustc::at)?;
        let metadata = read::cargo::metadata(workspace, analyser.host())?;
        let cache_dir = workspace.target_dir.join("cp-bundle");
        Ok(Self { workspace, metadata, forms, analyser, verifier, cache_dir })
    }

    /// The versions of the compiler that checks the file and of the judge's, if the judge's is
    /// older.
    pub fn newer_compiler(&self, judge: &OnlineJudge) -> Option<(&str, &str)> {
        let (ours, theirs) = (self.verifier.release(), judge.rustc?);
        let minor = |version: &str| version.split('.').nth(1)?.parse::<u32>().ok();
        (minor(ours) > minor(theirs)).then_some((ours, theirs))
    }

    /// Bundles the program whose `main` is in `source`. `progress` is told the name of each slow step
    /// as it starts.
    pub fn bundle(
        &self,
        source: &Path,
        judge: &OnlineJudge,
        progress: &dyn Fn(&str),
    ) -> Result<Bundle> {
        progress("reading the crates");
        let whole = read::cargo::graph(self.workspace, &self.metadata, source, judge)?;
        let (graph, own) = read::task(whole)?;
        let mismatches = mismatches(&graph, judge);
        let (rustc, cache_dir) = (&self.analyser, &*self.cache_dir);
        let pipeline = Pipeline { own: &own, judge, forms: self.forms, rustc, cache_dir, progress };
        // A crate that the judge lacks is the likeliest cause of a failure, so it comes first.
        let Made { file, mut notes } = pipeline.run(&graph).map_err(|error| {
            let causes: String =
                mismatches.iter().map(|mismatch| format!("{mismatch}\n")).collect();
            anyhow!("{causes}{error:#}")
        })?;
        notes.extend(mismatches);

        progress("compiling the file");
        let verifier =
            self.verifier.prepare(&graph, judge.edition_for(graph.task().edition), cache_dir)?;
        let (dir, executable) = verifier.build(&file.text, judge.flags)?;
        let needed = graph.needed(|krate| !krate.provided);
        let needs_judges_crates = needed.into_iter().any(|id| graph.crates[id].provided);
        Ok(Bundle { source: file.text, notes, needs_judges_crates, executable, _build_dir: dir })
    }
}

/// How the crates that the user chose differ from the judge's own.
fn mismatches(graph: &Graph, judge: &OnlineJudge) -> Vec<String> {
    let mismatch = |krate: &Crate| {
        let theirs = judge.version_of(&krate.package).filter(|_| !krate.is_local)?;
        let (judge, package, ours) = (judge.name, &krate.package, &krate.version);
        match &krate.feature_that_judge_lacks {
            Some(feature) => Some(format!(
                "{judge} has {package} without its feature {feature}, so it cannot stay an import"
            )),
            None if !krate.provided => Some(format!(
                "{judge} has {package} {theirs}, so your {ours} cannot stay an import"
            )),
            None => (*ours > theirs.parse().ok()?)
                .then(|| format!("checked with {package} {ours}, but the judge may have {theirs}")),
        }
    };
    let chosen = graph.needed(|krate| krate.is_local);
    chosen.into_iter().filter_map(|id| mismatch(&graph.crates[id])).collect()
}
