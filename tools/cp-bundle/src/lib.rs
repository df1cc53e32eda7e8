//! Turns a task and its dependencies into one file that plain rustc compiles.
//!
//! It is a pipeline, with a module for each stage:
//!
//! | Stage | What it does |
//! |---|---|
//! | `graph` | asks Cargo which crates the task uses, and with which features |
//! | `task_source` | joins the task's own files, as written |
//! | `load`, `expand` | read each library, and expand the macros that make items |
//! | `rewrite` | makes its paths and macros work inside one crate, on any edition |
//! | `library`, `minify` | cut it into units of minified text |
//! | `prune` | drops the units that the task cannot reach |
//! | `shorten` | gives what is left short names |
//! | `render` | writes the file |
//! | `verify` | compiles it alone and runs the samples |

mod cfg;
mod edits;
mod expand;
mod files;
mod graph;
mod judges;
mod library;
mod load;
mod mentions;
mod minify;
mod notice;
mod provided;
mod prune;
mod render;
mod resolve;
mod rewrite;
mod rustc;
mod shorten;
mod task_source;
mod tokens;
mod verify;

use anyhow::{Context, Result, anyhow, ensure};
use cargo_metadata::Metadata;
use cfg::Target;
use cp_judge::{Case, Program, Task, Workspace};
use graph::Graph;
use prune::Pruner;
use rustc::Rustc;
use std::path::{Path, PathBuf};
use task_source::TaskSource;
use tempfile::TempDir;

pub use judges::{JUDGES, OnlineJudge};

pub struct Bundler<'a> {
    workspace: &'a Workspace,
    metadata: Metadata,
    judge: OnlineJudge,
    /// Pruning always asks the workspace's compiler, so that `--rustc` does not change the file.
    analyser: Rustc,
    verifier: Rustc,
    cache_dir: PathBuf,
}

/// A file that has compiled alone and passed its samples.
pub struct Bundle {
    pub source: String,
    /// What the user should know before submitting it.
    pub notes: Vec<String>,
    /// The compiled file, for as long as the bundle lives.
    pub program: Program,
    _build_dir: TempDir,
}

impl<'a> Bundler<'a> {
    /// `rustc` is the compiler for the final check.
    pub fn new(workspace: &'a Workspace, judge: OnlineJudge, rustc: Option<&Path>) -> Result<Self> {
        let analyser = Rustc::of_workspace()?;
        let verifier = rustc.map_or_else(|| Ok(analyser.clone()), Rustc::at)?;
        let metadata = graph::metadata(workspace, analyser.host())?;
        let cache_dir = workspace.target_dir.join("cp-bundle");
        Ok(Self { workspace, metadata, judge, analyser, verifier, cache_dir })
    }

    /// The file must pass `samples`. `progress` is told the name of each slow step as it starts.
    pub fn bundle(&self, task: &Task, samples: &[Case], progress: &dyn Fn(&str)) -> Result<Bundle> {
        progress("reading the crates");
        let mut graph = Graph::of(self.workspace, &self.metadata, task, self.judge.crates)?;
        let own = TaskSource::read(&mut graph)?;
        let fits = |file: &render::File| file.text.len() <= self.judge.max_size;
        let mut notes = Vec::new();

        let mut pruner = self.pruner(&graph, &own, &Target::Any)?;
        progress("removing dead code");
        let hopeless_size = self.judge.max_size.max(JUDGES[0].max_size).saturating_mul(4);
        if pruner.drop_dead_code(hopeless_size)? {
            pruner.shorten_names()?;
        }
        let mut file = pruner.finish(None)?;

        if !fits(&file) && file.library_bytes() > 0 {
            progress("over the limit: finding the functions that really run");
            let (smaller, note) = self.squeeze(&graph, &own, progress).map_err(|error| {
                anyhow!("{}\nstronger pruning failed: {error:#}", self.too_large(&file))
            })?;
            file = smaller;
            notes.push(note);
        }
        ensure!(fits(&file), "{}", self.too_large(&file));

        progress("compiling the file and running the samples");
        let compiler = self.verifier.prepare(&graph, &self.cache_dir)?;
        let checked = verify::verify(&compiler, &file.text, task, samples)?;
        notes.extend(checked.notes);
        Ok(Bundle { source: file.text, notes, program: checked.program, _build_dir: checked.dir })
    }

    fn too_large(&self, file: &render::File) -> String {
        let rows: String = file.sizes.iter().map(|(name, n)| format!("\n{n:>9}  {name}")).collect();
        format!("{} bytes is over the limit of {}{rows}", file.text.len(), self.judge.max_size)
    }

    fn pruner<'g>(
        &self,
        graph: &'g Graph,
        own: &'g TaskSource,
        target: &Target,
    ) -> Result<Pruner<'g>> {
        let library = library::Library::build(graph, target)?;
        Ok(Pruner::new(graph, own, library, self.analyser.prepare(graph, &self.cache_dir)?))
    }

    /// The stronger pruning, which holds for this machine's kind of CPU only.
    fn squeeze(
        &self,
        graph: &Graph,
        own: &TaskSource,
        progress: &dyn Fn(&str),
    ) -> Result<(render::File, String)> {
        let target = Target::only(&self.analyser.cfg()?);
        let mut pruner = self.pruner(graph, own, &target)?;
        pruner.drop_uninstantiated()?;
        progress("removing dead code again");
        pruner.drop_dead_code(usize::MAX)?;
        pruner.shorten_names()?;
        let condition = target.condition().context("the target was not fixed")?;
        let note = format!("pruned for {condition}; it will not compile for any other target");
        Ok((pruner.finish(Some(&condition))?, note))
    }
}
