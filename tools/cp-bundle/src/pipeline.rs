//! Runs the stages in turn, and tries harder when the file is too large.

use crate::compiler::{Calls, Compiler, Rustc, blame};
use crate::emit::{self, File, Form};
use crate::model::cfg::Target;
use crate::model::graph::{CrateId, Graph, Naming};
use crate::model::judges::{JUDGES, OnlineJudge, SURELY_ACCEPTED};
use crate::model::library::{Library, UnitId};
use crate::model::mentions::Mentions;
use crate::model::{Code, TaskSource};
use crate::syntax::tokens::lex;
use crate::{editions, prune, read, rename, rewrite};
use anyhow::{Context, Result, anyhow, ensure};
use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::path::Path;

pub struct Pipeline<'a> {
    pub own: &'a TaskSource,
    pub judge: &'a OnlineJudge,
    /// The first that fits is used.
    pub forms: &'a [Form],
    pub rustc: &'a Rustc,
    pub cache_dir: &'a Path,
    pub progress: &'a dyn Fn(&str),
}

/// A file that has not been checked yet, and the notes on it.
pub struct Made {
    pub file: File,
    pub notes: Vec<String>,
}

impl Pipeline<'_> {
    pub fn run(&self, graph: &Graph) -> Result<Made> {
        self.fitting(graph).or_else(|error| self.without_unreached_crates(graph).ok_or(error))
    }

    /// Names alone can make a crate seem needed: `kit::sum` keeps `kit::parallel::sum` too, and
    /// with it rayon, which cannot be inlined. So we pretend that the judge has the crates that the
    /// user's libraries depend on, and see which are still named once the compiler has pruned. If
    /// none is, the pretence did no harm.
    fn without_unreached_crates(&self, graph: &Graph) -> Option<Made> {
        let mut absent = graph.dependencies_of_own_libraries();
        while !absent.is_empty() {
            (self.progress)("trying again without your libraries' own dependencies");
            let mut pretence = graph.clone();
            absent.iter().for_each(|&id| pretence.crates[id].provided = true);
            let made = self.fitting(&pretence).ok()?;
            let named = Mentions::of(lex(&made.file.text).ok()?).items;
            let is_needed = |&id: &CrateId| named.contains(&graph.crates[id].lib_name);
            if !absent.iter().any(is_needed) {
                return Some(made);
            }
            absent.retain(|id| !is_needed(id));
        }
        None
    }

    /// The ordinary file, or if that is too large the one that the stronger pruning gives.
    fn fitting(&self, graph: &Graph) -> Result<Made> {
        let edition = self.judge.edition_for(graph.task().edition);
        let compiler = &self.rustc.prepare(graph, edition, self.cache_dir)?;
        // With a tiny `--max-size`, the user is better served by exact sizes than by an early
        // refusal.
        let usual_limit = self.judge.max_size.max(JUDGES[0].max_size);
        let hopeless_size = usual_limit.saturating_mul(4);

        let code = self.by_name(graph, &Target::Any)?;
        let named = sizes(&code, &code.living().map(|(id, _)| id).collect());
        (self.progress)(&match named.first() {
            Some((package, bytes)) if total(&named) > hopeless_size => {
                format!("removing dead code, which takes long as {package} is large: {bytes} bytes")
            }
            _ => "removing dead code".to_owned(),
        });
        let code = editions::upgrade(code, compiler)?;
        let baseline = prune::baseline(&code, compiler)?;
        // No pruning removes a function that runs, and short names save less than half of it.
        let running = sizes(&code, &baseline.instantiated);
        ensure!(
            total(&running) / 2 <= usual_limit,
            "the functions that run are already too large: {}",
            self.too_large(total(&running), &running)
        );

        if let Some(code) = prune::unused(code, &baseline, compiler, hopeless_size)? {
            let made = self.finish(code, compiler, &baseline.calls, None)?;
            if self.fits(&made.file) || made.file.library_bytes() == 0 {
                return self.if_it_fits(made);
            }
        }
        (self.progress)("over the limit: finding the functions that really run");
        let made = self.squeezed(graph, compiler, &baseline.calls).map_err(|error| {
            anyhow!("{error:#}\nthat stopped the stronger pruning, without which the file is over the limit")
        })?;
        self.if_it_fits(made)
    }

    /// The task and the library code that it names, as one crate.
    fn by_name<'g>(&self, graph: &'g Graph, target: &Target) -> Result<Code<'g>> {
        let drafts = rewrite::libraries(graph, target, read::libraries(graph, target)?)?;
        Ok(prune::by_name(Code {
            graph,
            own: self.own.clone(),
            library: Library::from(drafts),
            live: Vec::new(),
            naming: Naming::Numbered,
            notes: Vec::new(),
        }))
    }

    fn squeezed(&self, graph: &Graph, compiler: &Compiler, calls: &Calls) -> Result<Made> {
        let target = Target::only(&self.rustc.cfg()?);
        let code = editions::upgrade(self.by_name(graph, &target)?, compiler)?;
        let mut code = prune::uninstantiated(code, calls, compiler)?;
        let condition = target.condition().context("the target was not fixed")?;
        code.notes
            .push(format!("pruned for {condition}; it will not compile for any other target"));
        self.finish(code, compiler, calls, Some(&condition))
    }

    /// The pruned `code` in the first form that fits, or else in the last.
    fn finish(
        &self,
        code: Code,
        compiler: &Compiler,
        calls: &Calls,
        only_for: Option<&str>,
    ) -> Result<Made> {
        blame::check(&code, calls)?;
        let mut code = editions::audit(code, compiler, self.judge.editions, calls)?;
        if self.forms.contains(&Form::Readable) {
            let may_minify = self.forms.contains(&Form::Minified);
            let reason = match emit::submission(&code, Form::Readable, only_for) {
                file if !may_minify => return Ok(Made { file: file?, notes: code.notes }),
                Ok(file) if !self.fits(&file) => "readable code does not fit",
                Ok(file) if !self.judge.is_limit_known && file.text.len() > SURELY_ACCEPTED => {
                    "the judge's limit is not known, and readable code is over 16 KiB"
                }
                // The formatter takes a library's own `vec!` for the standard one, and may break
                // it.
                Ok(file) if compiler.check(&file.text)?.errors.is_empty() => {
                    return Ok(Made { file, notes: code.notes });
                }
                _ => "formatting them would change their code",
            };
            code.notes.push(format!("the libraries are minified, as {reason}"));
        }
        let code = rename::shorten(code, compiler, calls)?;
        Ok(Made { file: emit::submission(&code, Form::Minified, only_for)?, notes: code.notes })
    }

    fn fits(&self, file: &File) -> bool {
        file.text.len() <= self.judge.max_size
    }

    fn if_it_fits(&self, made: Made) -> Result<Made> {
        ensure!(
            self.fits(&made.file),
            "{}",
            self.too_large(made.file.text.len(), &made.file.sizes)
        );
        Ok(made)
    }

    fn too_large(&self, bytes: usize, sizes: &[(String, usize)]) -> String {
        let rows: String =
            sizes.iter().map(|(name, bytes)| format!("\n{bytes:>9}  {name}")).collect();
        format!("{bytes} bytes is over the limit of {}{rows}", self.judge.max_size)
    }
}

/// How many bytes each crate has in `units`, the largest first.
fn sizes(code: &Code, units: &BTreeSet<UnitId>) -> Vec<(String, usize)> {
    let mut sizes: Vec<_> =
        code.graph.crates.iter().map(|krate| (krate.package.clone(), 0)).collect();
    for unit in units.iter().map(|&id| &code.library.units[id]) {
        sizes[unit.krate].1 += unit.head.len() + unit.body.len();
    }
    sizes.retain(|(_, bytes)| *bytes > 0);
    sizes.sort_by_key(|(_, bytes)| Reverse(*bytes));
    sizes
}

fn total(sizes: &[(String, usize)]) -> usize {
    sizes.iter().map(|(_, bytes)| bytes).sum()
}
