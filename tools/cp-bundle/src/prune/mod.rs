//! Drops what the task cannot reach: first by name, then by asking the compiler.

mod branches;
mod dead_code;
mod instantiation;
mod names;
mod patterns;
mod repair;

use crate::cfg::BUILD_SCRIPT_MARK;
use crate::graph::Graph;
use crate::library::{Library, UnitId};
use crate::render::{File, Purpose, Renderer};
use crate::resolve::Links;
use crate::rustc::Compiler;
use crate::shorten::shorten;
use crate::task_source::TaskSource;
use anyhow::{Result, bail};
use std::collections::BTreeSet;

pub struct Pruner<'a> {
    graph: &'a Graph,
    own: &'a TaskSource,
    compiler: Compiler,
    library: Library,
    links: Vec<Links>,
    /// Mentioned by name, but found unused by the compiler.
    dropped: BTreeSet<UnitId>,
    /// Dropped once, and then found to be needed after all.
    restored: BTreeSet<UnitId>,
}

impl<'a> Pruner<'a> {
    pub fn new(
        graph: &'a Graph,
        own: &'a TaskSource,
        library: Library,
        compiler: Compiler,
    ) -> Self {
        let links = (0..library.units.len()).map(|id| library.links(id)).collect();
        Self {
            graph,
            own,
            compiler,
            library,
            links,
            dropped: BTreeSet::new(),
            restored: BTreeSet::new(),
        }
    }

    fn render(&self, live: &[bool], purpose: Purpose) -> File {
        Renderer::new(self.graph, self.own, &self.library, live, purpose).file()
    }

    fn file_to_check(&self, live: &[bool]) -> File {
        self.render(live, Purpose::Analysis { roots: &BTreeSet::new() })
    }

    /// Gives the library's own names short ones, unless the result would not compile.
    pub fn shorten_names(&mut self) -> Result<()> {
        let live = self.live();
        // A new name must not bring a dead unit of that name back.
        self.dropped.extend((0..live.len()).filter(|&id| !live[id]));
        let original = self.library.units.clone();
        shorten(&mut self.library, &live, &self.own.mentions);
        let file = self.file_to_check(&live);
        if !self.compiler.check(&file.text)?.errors.is_empty() {
            self.library.units = original;
        }
        Ok(())
    }

    /// The file to submit. `only_for` is the condition on the target, if there is one.
    pub fn finish(&self, only_for: Option<&str>) -> Result<File> {
        let live = self.live();
        for (_, unit) in self.library.living(&live) {
            let krate = &self.graph.crates[unit.krate];
            // This finds `option_env!` too.
            let reads_variable = unit.head.contains("env!(") || unit.body.contains("env!(");
            if unit.mentions.has(BUILD_SCRIPT_MARK) || (krate.has_build_script && reads_variable) {
                bail!(
                    "{} relies on its build script's output, which cannot be inlined",
                    krate.package
                );
            }
        }
        Ok(self.render(&live, Purpose::Submission { only_for }))
    }
}
