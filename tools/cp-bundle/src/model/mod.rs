//! The values that pass from stage to stage.

pub mod cfg;
pub mod draft;
pub mod graph;
pub mod judges;
pub mod library;
pub mod mentions;
pub mod resolve;

use graph::{CrateId, Graph, Naming};
use library::{Library, Unit, UnitId};
use mentions::Mentions;
use std::collections::{BTreeMap, BTreeSet};

/// The module from which the task's code gets the names of its crates.
pub const IMPORTS_MODULE: &str = "bundled_crates";

/// The function that replaces an unreachable body.
pub const STUB: &str = "pruned_";

/// What edition 2021 added to the prelude: each trait's module, its name and its method.
pub const PRELUDE_2021: [[&str; 3]; 3] = [
    ["convert", "TryFrom", "try_from"],
    ["convert", "TryInto", "try_into"],
    ["iter", "FromIterator", "from_iter"],
];

/// The task's own code as one text, with its comments and layout.
#[derive(Clone, Default)]
pub struct TaskSource {
    pub text: String,
    pub mentions: Mentions,
    /// The part of `mentions` that is under a `#[cfg]`, which the analysis may have had off.
    pub conditional: Mentions,
    /// The names in its `use` declarations, which must exist even if they are never used.
    pub imports: BTreeSet<String>,
    /// The names that it may be giving to something: all but those that only ever start a path.
    pub bound: BTreeSet<String>,
    /// The names by which it knows its dependencies.
    pub crates: BTreeMap<String, CrateId>,
    /// The crates that it declares with `#[macro_use]`.
    pub macro_sources: BTreeSet<CrateId>,
    /// It needs nothing from the bundle, so the file is just this text.
    pub stands_alone: bool,
}

/// A bundle in the making.
#[derive(Clone)]
pub struct Code<'a> {
    pub graph: &'a Graph,
    pub own: TaskSource,
    pub library: Library,
    /// For each unit, whether it goes into the file.
    pub live: Vec<bool>,
    /// Of the crates' modules and their exported macros.
    pub naming: Naming,
    /// What the user should be told.
    pub notes: Vec<String>,
}

impl Code<'_> {
    /// Adds a note, unless it is there already.
    pub fn note(&mut self, note: String) {
        if !self.notes.contains(&note) {
            self.notes.push(note);
        }
    }

    /// What `naming` calls each crate's module and each exported macro.
    pub fn root_names(&self, naming: Naming) -> BTreeMap<String, String> {
        let (graph, namings) = (self.graph, [Naming::Numbered, naming]);
        let modules = (0..graph.crates.len()).map(|id| namings.map(|way| graph.module_in(way, id)));
        let macros = self.library.exported_macros.iter();
        let macros = macros.map(|(name, id)| namings.map(|way| graph.macro_name(way, *id, name)));
        modules.chain(macros).map(Into::into).collect()
    }

    pub fn living(&self) -> impl Iterator<Item = (UnitId, &Unit)> {
        self.library.living(&self.live)
    }
}
