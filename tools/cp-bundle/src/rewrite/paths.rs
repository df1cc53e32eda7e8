//! Points a library's paths at the places that things have in the bundle.
//!
//! Every `use` comes out starting with `crate`, `self`, `super` or `std`: edition 2015 reads any
//! other from the crate root, and later editions from the current module.

use crate::model::graph::{Crate, CrateId, Graph};
use crate::syntax::tokens::{
    self, Replacement, ends_with_colons, ends_with_dot, ident, is_path_start, is_punct, is_word,
    list, macro_call, starts_with_colons,
};
use cargo_metadata::Edition;
use proc_macro2::{Ident, TokenStream, TokenTree};
use quote::quote;
use std::collections::{HashMap, HashSet};

pub struct Paths<'a> {
    pub krate: &'a Crate,
    module: Ident,
    all_modules: Vec<String>,
    /// What each crate's name becomes.
    pub crates: HashMap<String, TokenStream>,
    /// The new names of the exported macros that this crate can call without a path.
    pub macros: HashMap<String, String>,
    /// The paths of the proc macros that are left out of the bundle.
    pub proc_macros: Vec<String>,
}

impl<'a> Paths<'a> {
    pub fn new(graph: &'a Graph, id: CrateId) -> Self {
        let (krate, module) = (&graph.crates[id], ident(&graph.module(id)));
        let mut crates =
            HashMap::from(["std", "core", "alloc"].map(|name| (name.to_owned(), quote!(std))));
        for (name, &id) in &krate.dependencies {
            let (external, module) = (ident(&graph.crates[id].lib_name), ident(&graph.module(id)));
            let path = if graph.crates[id].provided {
                quote!(::#external)
            } else {
                quote!(crate::#module)
            };
            crates.insert(name.clone(), path);
        }
        let all_modules = (0..graph.crates.len()).map(|id| graph.module(id)).collect();
        let absent = krate.dependencies.iter().filter(|(_, id)| !graph.crates[**id].provided);
        let proc_macros = absent.flat_map(|(name, &id)| {
            graph.crates[id].proc_macros.iter().map(move |item| format!("{name}::{item}"))
        });
        Self {
            krate,
            module,
            all_modules,
            crates,
            macros: HashMap::new(),
            proc_macros: proc_macros.collect(),
        }
    }

    /// Rewrites the path of a `use` that stands directly in a module.
    pub fn import(&self, path: TokenStream, declared: &HashSet<String>) -> TokenStream {
        let path = list(quote!(use #path));
        let (taken, start) = self.at(&path[..1], &path[1..], declared).unwrap_or_else(|| {
            let first = path[1].to_string();
            match self.macros.get(&first).filter(|_| path.len() == 2).map(|name| ident(name)) {
                Some(name) => (1, quote!(crate::#name)),
                // These two are the prelude's enums, which a `use` cannot reach in edition 2015.
                None if first == "Option" => (0, quote!(std::option::)),
                None if first == "Result" => (0, quote!(std::result::)),
                // A lone name is a macro, which has no path yet.
                None if ["self", "super"].contains(&first.as_str()) || path.len() == 2 => {
                    (0, quote!())
                }
                None => (0, quote!(self::)),
            }
        });
        let rest = &path[1 + taken..];
        quote!(#start #(#rest)*)
    }

    /// `depth` is 1 in the crate's root module.
    pub fn code(&self, code: TokenStream, declared: &HashSet<String>, depth: usize) -> TokenStream {
        let module = &self.module;
        tokens::replace(code, &mut |before, rest| match rest {
            // Left alone, this would open the item to the task, where it might hide one of its own.
            [_, TokenTree::Group(scope), ..]
                if is_word(rest.first(), "pub") && scope.stream().to_string() == "crate" =>
            {
                match depth {
                    1 => Some((2, quote!())),
                    2 => Some((2, quote!(pub(super)))),
                    usize::MAX => Some((2, quote!(pub(crate)))),
                    _ => Some((2, quote!(pub(in crate::#module)))),
                }
            }
            // What it quotes is text, not a path.
            [_, _, _, ..] if macro_call(rest).is_some_and(|(name, _)| name == "stringify") => {
                Some((3, rest[..3].iter().cloned().collect()))
            }
            _ => self.at(before, rest, declared),
        })
    }

    /// The new start for a path that starts at `rest`, if it needs one.
    fn at(
        &self,
        before: &[TokenTree],
        rest: &[TokenTree],
        declared: &HashSet<String>,
    ) -> Option<Replacement> {
        let module = &self.module;
        let is_2015 = self.krate.edition == Edition::E2015;
        if is_punct(rest.first(), '$') && is_word(rest.get(1), "crate") {
            return self.own_crate(&rest[2..]).map(|(taken, path)| (taken + 2, path));
        }
        if starts_with_colons(rest) && is_path_start(before) {
            let TokenTree::Ident(first) = rest.get(2)? else { return None };
            return match self.crates.get(&first.to_string()) {
                Some(path) if path.to_string() == "std" => Some((3, quote!(::std))),
                Some(path) => Some((3, path.clone())),
                None => is_2015.then(|| (2, quote!(crate::#module::))),
            };
        }
        let TokenTree::Ident(first) = &rest[0] else { return None };
        if ends_with_colons(before) || ends_with_dot(before) || is_punct(before.last(), '$') {
            return None;
        }
        let (name, is_import) = (first.to_string(), is_word(before.last(), "use"));
        if let Some(new_name) = macro_call(rest).and(self.macros.get(&name)).map(|name| ident(name))
        {
            return Some((1, quote!(crate::#new_name)));
        }
        if !is_import && !starts_with_colons(&rest[1..]) {
            return None;
        }
        let is_from_root = is_import && is_2015;
        match (name.as_str(), self.crates.get(&name)) {
            ("crate", _) => self.own_crate(&rest[1..]).map(|(taken, path)| (taken + 1, path)),
            // That was an `extern crate std`, which is gone.
            ("self", _) if is_word(rest.get(3), "std") => {
                Some((4, if is_import { quote!(std) } else { quote!(::std) }))
            }
            ("self" | "super", _) => None,
            (_, Some(path)) if is_from_root || !declared.contains(&name) => Some((1, path.clone())),
            _ if is_from_root => Some((1, quote!(crate::#module::#first))),
            _ => (is_import && declared.contains(&name)).then(|| (1, quote!(self::#first))),
        }
    }

    /// What replaces `crate`, and how many of the tokens `after` it.
    fn own_crate(&self, after: &[TokenTree]) -> Option<Replacement> {
        let next = after.get(2).map(ToString::to_string).unwrap_or_default();
        let is_call = after.get(2..).and_then(macro_call).is_some();
        let module = &self.module;
        Some(match self.macros.get(&next).filter(|_| is_call).map(|name| ident(name)) {
            Some(name) => (3, quote!(crate::#name)),
            // Another crate's macro wrote this path, and it is already right.
            None if self.all_modules.contains(&next) => (0, quote!(crate)),
            // A `std` in the root was `extern crate std`, which is gone.
            None if next == "std" => (3, quote!(::std)),
            None => (0, quote!(crate::#module)),
        })
    }
}
