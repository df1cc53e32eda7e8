//! All inlined crates as one tree of units: the pieces that pruning keeps or drops.

use super::draft::{Draft, Drafts, Kind};
use super::graph::CrateId;
use super::mentions::Mentions;
use crate::syntax::minify::{Quoting, as_written, minify};
use crate::syntax::tokens::lex;
use anyhow::Result;
use quote::quote;

/// An index into `Library::units`.
pub type UnitId = usize;

/// The bundle's root module. It holds a module for each crate, and their exported macros.
pub const ROOT: UnitId = 0;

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
    /// Why the bundle must be refused if this stays in it.
    pub objection: Option<Objection>,
}

#[derive(Clone)]
pub struct Objection {
    pub reason: String,
    /// Then it holds only if the order in which values are dropped can be noticed.
    pub is_about_drops: bool,
}

#[derive(Clone)]
pub struct Library {
    /// Each comes after its parent.
    pub units: Vec<Unit>,
    /// The name and the home of each exported macro.
    pub exported_macros: Vec<(String, CrateId)>,
    pub quoting: Quoting,
}

impl From<Drafts> for Library {
    fn from(Drafts { roots, exported_macros }: Drafts) -> Self {
        let mut macros = Vec::new();
        for (_, root) in &roots {
            root.each(&mut |draft| {
                let rules = draft.children.iter().filter(|child| child.kind == Kind::MacroRule);
                macros.extend(rules.map(|rule| (draft.name.clone(), rule.body.clone())));
                // After `use show as display`, `display!` quotes its arguments if `show!` does.
                if draft.kind == Kind::Use
                    && let Some(last) = draft.body.clone().into_iter().last()
                    && last.to_string() != draft.name
                {
                    macros.push((draft.name.clone(), quote!(#last!($all))));
                }
            });
        }
        let mut library =
            Self { units: Vec::new(), exported_macros, quoting: Quoting::among(&macros) };
        library.add(Draft::new(Kind::Module, "", quote!(), quote!()), 0, ROOT);
        roots.into_iter().for_each(|(krate, draft)| library.add(draft, krate, ROOT));
        library
    }
}

impl Library {
    fn add(&mut self, draft: Draft, krate: CrateId, parent: UnitId) {
        let Draft { kind, name, head, body, children } = draft;
        let mentions = mentions(kind, &name, head.clone(), body.clone());
        let [head, body] = [head, body].map(|code| match kind {
            Kind::MacroRule => as_written(code, &self.quoting),
            _ => minify(code, false, &self.quoting),
        });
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
            objection: None,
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
    pub fn set_text(&mut self, head: String, body: String) -> Result<()> {
        self.mentions = mentions(self.kind, &self.name, lex(&head)?, lex(&body)?);
        (self.head, self.body) = (head, body);
        Ok(())
    }

    pub fn signature(&self) -> Option<syn::Signature> {
        Some(syn::parse_str::<syn::ImplItemFn>(&format!("{}{{}}", self.head)).ok()?.sig)
    }

    /// Whether it is a function that compiles as well with any body that never returns. A
    /// `const fn` may run in the compiler alone, and an `impl Trait` result gets its type from the
    /// body.
    pub fn can_be_emptied(&self) -> bool {
        let is_plain = |syn::Signature { constness, output, .. }| {
            constness.is_none() && !quote!(#output).to_string().contains("impl ")
        };
        self.kind == Kind::Function
            && !self.body.is_empty()
            && self.signature().is_some_and(is_plain)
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
    // The `expr` of a matcher such as `($e:expr)` would keep a function called `expr`.
    let mut mentions =
        if kind == Kind::MacroRule { Mentions::default() } else { Mentions::of(head) };
    // `fn len` must not count as a call of `len`, or it would keep every other type's `len` too.
    for names in [&mut mentions.members, &mut mentions.defined] {
        names.remove(name);
    }
    mentions.add(body, false);
    mentions
}
