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

    /// Where the crate is that `extern crate name` means.
    pub fn of_crate(&self, name: &str) -> Option<TokenStream> {
        let module = &self.module;
        if name == "self" { Some(quote!(crate::#module)) } else { self.crates.get(name).cloned() }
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
                // `use my_macro;` is how a macro gets a path, so `self::my_macro` would not
                // resolve.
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
            // The crate is now the whole file. Left as `pub(crate)`, a private `helper` would come
            // in with the task's `use kit::*`, and could clash with another crate's.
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
            // `stringify!(crate::a)` must go on printing `crate::a`.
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
            let (taken, path) = self.own_crate(&rest[2..])?;
            // The original `$crate` stays, as its place in the source gives the spacing.
            let mut path = list(path);
            if is_word(path.first(), "crate") {
                path.splice(..1, rest[..2].iter().cloned());
            }
            return Some((taken + 2, path.into_iter().collect()));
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
            // `self::std::mem` relied on an `extern crate std` in this module, which we remove.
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
            // Expanding another crate's macro turned its `$crate` into `crate::lib0_kit` already.
            None if self.all_modules.contains(&next) => (0, quote!(crate)),
            // `crate::std::mem` relied on an `extern crate std` in the root, which we remove.
            None if next == "std" => (3, quote!(::std)),
            None => (0, quote!(crate::#module)),
        })
    }
}

#[test]
fn paths_lead_to_where_things_are_in_the_bundle() {
    use Edition::{E2015, E2021};
    let cases = [
        (E2021, "crate::a::f()", "crate::lib2_kit::a::f()"),
        (E2021, "$crate::f()", "$crate::lib2_kit::f()"),
        (E2021, "inlined::f()", "crate::lib0_inlined::f()"),
        (E2021, "::inlined::f()", "crate::lib0_inlined::f()"),
        (E2021, "at_judge::f()", "::at_judge::f()"),
        (E2021, "core::mem::swap", "std::mem::swap"),
        (E2021, "let inlined = a.inlined::<u8>();", "let inlined = a.inlined::<u8>();"),
        (E2021, "$crate::say!()", "$crate::lib2_kit_say!()"),
        (E2021, "stringify!(crate::a)", "stringify!(crate::a)"),
        (E2021, "pub(crate) fn f()", "pub(super) fn f()"),
        (E2021, "use own::f;", "use self::own::f;"),
        (E2015, "use own::f;", "use crate::lib2_kit::own::f;"),
        (E2015, "::own::f()", "crate::lib2_kit::own::f()"),
    ];
    for (edition, code, expected) in cases {
        let dependencies = [("inlined".into(), 0), ("at_judge".into(), 1)].into();
        let graph = Graph::new(vec![
            Crate::example("inlined"),
            Crate { provided: true, ..Crate::example("at_judge") },
            Crate { edition, dependencies, ..Crate::example("kit") },
        ]);
        let mut paths = Paths::new(&graph, 2);
        paths.macros.insert("say".into(), "lib2_kit_say".into());
        // The code is in a module of `kit`, which has a module `own` in turn.
        let rewritten = paths.code(code.parse().unwrap(), &["own".into()].into(), 2);
        assert_eq!(rewritten.to_string().replace(' ', ""), expected.replace(' ', ""), "{code}");
    }
}
