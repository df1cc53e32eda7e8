//! Library code as tokens, between reading it and cutting it into units.

use super::graph::CrateId;
use crate::syntax::expand;
use proc_macro2::TokenStream;

pub struct Drafts {
    /// What stands in the bundle's root: a module for each crate, and later its exported macros.
    pub roots: Vec<(CrateId, Draft)>,
    /// The name and the home of each exported macro.
    pub exported_macros: Vec<(String, CrateId)>,
}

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

/// An item on its way to becoming a `Unit`.
pub struct Draft {
    pub kind: Kind,
    pub name: String,
    /// Its attributes, and all that comes before its body or its children.
    pub head: TokenStream,
    /// A function's block, the path of a `use`, or the transcriber of a macro's rule.
    pub body: TokenStream,
    pub children: Vec<Draft>,
}

impl Draft {
    pub fn new(kind: Kind, name: impl ToString, head: TokenStream, body: TokenStream) -> Self {
        let name = expand::unmarked(&name.to_string()).to_owned();
        Self { kind, name, head, body, children: Vec::new() }
    }

    pub fn with(self, children: Vec<Self>) -> Self {
        Self { children, ..self }
    }

    /// Calls `visit` on this draft and on all below it.
    pub fn each<'a>(&'a self, visit: &mut impl FnMut(&'a Self)) {
        visit(self);
        self.children.iter().for_each(|child| child.each(visit));
    }
}
