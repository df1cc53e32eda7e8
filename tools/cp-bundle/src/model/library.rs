//! All inlined crates as one tree of units: the pieces that pruning keeps or drops.

use crate::cfg::{Cfg, Target};
use crate::graph::{CrateId, Graph};
use crate::load::{Draft, Loader};
use crate::mentions::Mentions;
use crate::minify::minify;
use crate::rewrite::rewrite;
use anyhow::{Context, Result};
use quote::quote;

/// An index into `Library::units`.
pub type UnitId = usize;

/// The bundle's root module. It holds a module for each crate, and their exported macros.
pub const ROOT: UnitId = 0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Module,
    /// One name of a `use`.
    Use,
    /// Only in drafts: it becomes a `Use`.
    ExternCrate,
    /// A struct, an enum or a union.
    Type,
    Alias,
    Trait,
    Impl,
    Function,
    /// A constant or a static.
    Value,
    Macro {
        exported: bool,
    },
    MacroRule,
    /// Stays whenever its parent does: an associated type, or a macro call left unexpanded.
    Opaque,
}

#[derive(Clone)]
pub struct Unit {
    pub kind: Kind,
    pub name: String,
    pub krate: CrateId,
    pub parent: UnitId,
    pub children: Vec<UnitId>,
    /// Minified, and with the meaning that they have in a `Draft`.
    pub head: String,
    pub body: String,
    /// In `head` and `body`, not in the children.
    pub mentions: Mentions,
}

pub struct Library {
    /// Each comes after its parent.
    pub units: Vec<Unit>,
    /// The name and the home of each exported macro.
    pub exported_macros: Vec<(String, CrateId)>,
}

impl Library {
    pub fn build(graph: &Graph, target: &Target) -> Result<Self> {
        let mut library = Self { units: Vec::new(), exported_macros: Vec::new() };
        library.add(Draft::new(Kind::Module, "", quote!(), quote!()), 0, ROOT);
        let mut exported = Vec::new();
        for id in graph.inlined()? {
            let cfg = Cfg { krate: &graph.crates[id], target };
            let failure = || format!("cannot inline {}", cfg.krate.package);
            let mut root = Loader::load(graph, id, cfg, &mut exported).with_context(failure)?;
            let macros = rewrite(graph, id, cfg, &exported, &mut root).with_context(failure)?;
            for draft in macros.into_iter().chain([root]) {
                library.add(draft, id, ROOT);
            }
        }
        library.exported_macros =
            exported.into_iter().map(|found| (found.name, found.home)).collect();
        Ok(library)
    }

    fn add(&mut self, draft: Draft, krate: CrateId, parent: UnitId) {
        let Draft { kind, name, head, body, children } = draft;
        let is_rule = kind == Kind::MacroRule;
        let mentions = mentions(kind, &name, head.clone(), body.clone());
        let (head, body) = (minify(head, is_rule), minify(body, is_rule));
        let id = self.units.len();
        self.units.push(Unit {
            kind,
            name,
            krate,
            parent,
            children: Vec::new(),
            head,
            body,
            mentions,
        });
        if id != ROOT {
            self.units[parent].children.push(id);
        }
        children.into_iter().for_each(|child| self.add(child, krate, id));
    }

    /// The units that `live` marks.
    pub fn living(&self, live: &[bool]) -> impl Iterator<Item = (UnitId, &Unit)> {
        self.units.iter().enumerate().filter(|&(id, _)| live[id])
    }

    /// The nearest module round a unit.
    pub fn module_of(&self, id: UnitId) -> UnitId {
        let parent = self.units[id].parent;
        if self.units[parent].kind == Kind::Module { parent } else { self.module_of(parent) }
    }
}

impl Unit {
    pub fn set_text(&mut self, head: String, body: String) {
        let lex = |text: &str| text.parse().unwrap_or_default();
        self.mentions = mentions(self.kind, &self.name, lex(&head), lex(&body));
        (self.head, self.body) = (head, body);
    }

    /// The segments of a `use`, without a glob's star.
    pub fn path(&self) -> Vec<&str> {
        self.body.split("::").filter(|&segment| segment != "*").collect()
    }
}

fn mentions(
    kind: Kind,
    name: &str,
    head: proc_macro2::TokenStream,
    body: proc_macro2::TokenStream,
) -> Mentions {
    // A rule's matcher uses no names.
    let mut mentions =
        if kind == Kind::MacroRule { Mentions::default() } else { Mentions::of(head) };
    // Nor does an item use itself by being defined.
    for names in [&mut mentions.members, &mut mentions.defined] {
        names.remove(name);
    }
    mentions.add(body, false);
    mentions
}
