//! Turns a task and its dependencies into one file that plain rustc compiles.
//!
//! It is a pipeline, and `docs/bundling.md` has its stages. Each module here uses only those that
//! come after it in this list: `prune`, `rename` and `editions`; `blame`; `emit`, `compiler`,
//! `rewrite` and `read`; `model` and `judges`; `syntax`.

mod blame;
mod compiler;
mod editions;
mod emit;
mod judges;
mod model;
mod prune;
mod read;
mod rename;
mod rewrite;
mod syntax;
mod verify;

use anyhow::{Context, Result, anyhow, ensure};
use cargo_metadata::Metadata;
use compiler::{Calls, Compiler, Rustc};
use cp_judge::{Case, Program, Task, Workspace};
use emit::File;
use model::cfg::Target;
use model::graph::{Graph, Naming};
use model::library::Library;
use model::{Code, TaskSource};
use std::path::{Path, PathBuf};
use tempfile::TempDir;

pub use emit::END_OF_SOLUTION;
pub use judges::{JUDGES, OnlineJudge};

pub struct Bundler<'a> {
    workspace: &'a Workspace,
    metadata: Metadata,
    judge: OnlineJudge,
    naming: Naming,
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

/// A file that has not been checked yet, and the notes on it.
type Made = (File, Vec<String>);

impl<'a> Bundler<'a> {
    /// `rustc` is the compiler for the final check.
    pub fn new(workspace: &'a Workspace, judge: OnlineJudge, rustc: Option<&Path>) -> Result<Self> {
        let analyser = Rustc::of_workspace()?;
        let verifier = rustc.map_or_else(|| Ok(analyser.clone()), Rustc::at)?;
        let metadata = read::cargo::metadata(workspace, analyser.host())?;
        let cache_dir = workspace.target_dir.join("cp-bundle");
        Ok(Self {
            workspace,
            metadata,
            judge,
            naming: Naming::Short,
            analyser,
            verifier,
            cache_dir,
        })
    }

    /// Makes it keep the libraries' names, and format their code.
    pub fn readable(self) -> Self {
        Self { naming: Naming::Readable, ..self }
    }

    /// The file must pass `samples`. `progress` is told the name of each slow step as it starts.
    pub fn bundle(&self, task: &Task, samples: &[Case], progress: &dyn Fn(&str)) -> Result<Bundle> {
        progress("reading the crates");
        let toolchain = self.judge.toolchain();
        let whole = read::cargo::graph(self.workspace, &self.metadata, task, &self.judge)?;
        let read = |naming| read::task(whole.clone(), naming);
        let (graph, own) = read(self.naming)?;
        let edition = toolchain.edition_for(graph.task().edition);
        let compiler = self.analyser.prepare(&graph, edition, &self.cache_dir)?;

        progress("removing dead code");
        let (mut readable, mut notes) = (None, Vec::new());
        if toolchain.prefers_readable && self.naming == Naming::Short {
            let (graph, own) = read(Naming::Readable)?;
            readable = self.ordinary(&graph, &own, &compiler)?.0.filter(|made| self.fits(made));
            notes.extend(
                readable
                    .is_none()
                    .then(|| "the libraries are minified, as readable code does not fit".into()),
            );
        }
        let (file, more_notes) =
            readable.map_or_else(|| self.fitting(&graph, &own, &compiler, progress), Ok)?;
        notes.extend(more_notes);
        notes.extend(self.newer_versions(&graph));

        progress("compiling the file and running the samples");
        let verifier = self.verifier.prepare(&graph, edition, &self.cache_dir)?;
        let (dir, path) = verifier.build(&file.text, toolchain.flags)?;
        let program = Program::new(path);
        verify::samples(&program, task, samples)?;
        Ok(Bundle { source: file.text, notes, program, _build_dir: dir })
    }

    /// The ordinary file, or if that is too large the one that the stronger pruning gives.
    fn fitting(
        &self,
        graph: &Graph,
        own: &TaskSource,
        compiler: &Compiler,
        progress: &dyn Fn(&str),
    ) -> Result<Made> {
        let (ordinary, calls) = self.ordinary(graph, own, compiler)?;
        let made = match ordinary {
            Some(made) if self.fits(&made) || made.0.library_bytes() == 0 => made,
            _ => {
                progress("over the limit: finding the functions that really run");
                let over = ordinary.map_or("the file is far over the limit".into(), |made| {
                    self.too_large(&made.0)
                });
                let squeezed = self.squeezed(graph, own, compiler, &calls);
                squeezed.map_err(|error| anyhow!("{over}\nstronger pruning failed: {error:#}"))?
            }
        };
        ensure!(self.fits(&made), "{}", self.too_large(&made.0));
        Ok(made)
    }

    /// No file if it is plain early on that it cannot fit. The calls are those of the unpruned code.
    fn ordinary(
        &self,
        graph: &Graph,
        own: &TaskSource,
        compiler: &Compiler,
    ) -> Result<(Option<Made>, Calls)> {
        let code = assemble(graph, own, &Target::Any, compiler)?;
        let baseline = prune::baseline(&code, compiler)?;
        let hopeless_size = self.judge.max_size.max(JUDGES[0].max_size).saturating_mul(4);
        let pruned = prune::unused(code, &baseline, compiler, hopeless_size)?;
        let made =
            pruned.map(|code| self.finish(code, compiler, &baseline.calls, None)).transpose()?;
        Ok((made, baseline.calls))
    }

    fn squeezed(
        &self,
        graph: &Graph,
        own: &TaskSource,
        compiler: &Compiler,
        calls: &Calls,
    ) -> Result<Made> {
        let target = Target::only(&self.analyser.cfg()?);
        let mut code =
            prune::uninstantiated(assemble(graph, own, &target, compiler)?, calls, compiler)?;
        let condition = target.condition().context("the target was not fixed")?;
        code.notes
            .push(format!("pruned for {condition}; it will not compile for any other target"));
        self.finish(code, compiler, calls, Some(&condition))
    }

    fn finish(
        &self,
        code: Code,
        compiler: &Compiler,
        calls: &Calls,
        only_for: Option<&str>,
    ) -> Result<Made> {
        blame::check(&code, calls)?;
        let code = editions::audit(code, compiler, self.judge.toolchain().editions, calls)?;
        let code = if code.graph.naming == Naming::Short {
            rename::shorten(code, compiler, calls)?
        } else {
            code
        };
        Ok((emit::submission(&code, only_for), code.notes))
    }

    fn fits(&self, (file, _): &Made) -> bool {
        file.text.len() <= self.judge.max_size
    }

    fn too_large(&self, file: &File) -> String {
        let rows: String = file.sizes.iter().map(|(name, n)| format!("\n{n:>9}  {name}")).collect();
        format!("{} bytes is over the limit of {}{rows}", file.text.len(), self.judge.max_size)
    }

    /// The check uses the task's version of a crate, which may have more than the judge's does.
    fn newer_versions(&self, graph: &Graph) -> Vec<String> {
        let provided = graph
            .task()
            .dependencies
            .values()
            .map(|&id| &graph.crates[id])
            .filter(|krate| krate.provided);
        let note = |krate: &model::graph::Crate| {
            let theirs = self.judge.toolchain().version_of(&krate.package)?;
            let (package, ours) = (&krate.package, &krate.version);
            (*ours > theirs.parse().ok()?)
                .then(|| format!("checked with {package} {ours}, but the judge may have {theirs}"))
        };
        provided.filter_map(note).collect()
    }
}

/// The task and the library code that it names, as one crate of the file's edition.
fn assemble<'g>(
    graph: &'g Graph,
    own: &TaskSource,
    target: &Target,
    compiler: &Compiler,
) -> Result<Code<'g>> {
    let library =
        Library::from(rewrite::libraries(graph, target, read::libraries(graph, target)?)?);
    let code = Code { graph, own: own.clone(), library, live: Vec::new(), notes: Vec::new() };
    editions::upgrade(prune::by_name(code), compiler)
}
