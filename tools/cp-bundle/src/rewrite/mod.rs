//! Makes a library's code work as one module of the bundle.

mod attributes;
mod editions;
mod paths;

use crate::cfg::Cfg;
use crate::graph::{CrateId, Graph};
use crate::library::Kind;
use crate::load::{Definition, Draft, has};
use crate::tokens::ident;
use anyhow::Result;
use cargo_metadata::Edition;
use paths::Paths;
use proc_macro2::TokenStream;
use quote::quote;
use std::collections::HashSet;

pub use editions::PRELUDE_2021;

/// An exported macro lands in the bundle's root, where it needs a name of its own.
pub fn macro_name(graph: &Graph, home: CrateId, name: &str) -> String {
    format!("{}{}", graph.module(home), name.trim_start_matches("r#"))
}

/// Rewrites the crate at `root` in place, and takes its exported macros out.
pub fn rewrite(
    graph: &Graph,
    id: CrateId,
    cfg: Cfg,
    exported: &[Definition],
    root: &mut Draft,
) -> Result<Vec<Draft>> {
    let mut paths = Paths::new(graph, id);
    let mut macro_sources = vec![id];
    replace_extern_crates(root, &mut paths, &mut macro_sources)?;
    for found in macro_sources.iter().flat_map(|&id| exported.iter().filter(move |d| d.home == id))
    {
        paths.macros.entry(found.name.clone()).or_insert(macro_name(
            graph,
            found.home,
            &found.name,
        ));
    }

    let mut macros = Vec::new();
    Rewriter { cfg, paths: &paths, declared: &HashSet::new(), depth: 0 }.visit(root, &mut macros);
    for draft in &mut macros {
        let name = macro_name(graph, id, &draft.name);
        let path = ident(&name);
        let conditions = &draft.head;
        root.children.push(Draft::new(
            Kind::Use,
            &draft.name,
            quote!(#conditions pub),
            quote!(crate::#path),
        ));
        draft.name = name;
    }
    Ok(macros)
}

/// Turns each `extern crate` into the `use` that it amounts to.
fn replace_extern_crates(
    module: &mut Draft,
    paths: &mut Paths,
    macro_sources: &mut Vec<CrateId>,
) -> Result<()> {
    for draft in &mut module.children {
        replace_extern_crates(draft, paths, macro_sources)?;
        if draft.kind == Kind::ExternCrate {
            let syn::ItemExternCrate { mut attrs, vis, ident, rename, .. } =
                syn::parse2(draft.head.clone())?;
            let dependency = paths.krate.dependencies.get(&draft.name);
            macro_sources.extend(dependency.filter(|_| has(&attrs, "macro_use")));
            attrs.retain(|attr| attr.path().is_ident("cfg"));
            let name = rename.map_or(ident.clone(), |(_, name)| name).to_string();
            if let Some(path) = paths.crates.get(&draft.name).cloned() {
                paths.crates.insert(name.clone(), path.clone());
                *draft = Draft::new(Kind::Use, name, quote!(#(#attrs)* #vis), path);
            }
        }
    }
    module.children.retain(|draft| {
        draft.kind != Kind::ExternCrate && (draft.kind, &*draft.name) != (Kind::Use, "std")
    });
    Ok(())
}

#[derive(Clone, Copy)]
struct Rewriter<'a> {
    cfg: Cfg<'a>,
    paths: &'a Paths<'a>,
    /// The modules, types and imports of the enclosing module.
    declared: &'a HashSet<String>,
    /// How many of the crate's modules enclose the code, its root included.
    depth: usize,
}

impl Rewriter<'_> {
    fn visit(self, draft: &mut Draft, exported: &mut Vec<Draft>) {
        let edition = self.cfg.krate.edition;
        if draft.kind == Kind::MacroRule {
            draft.head = editions::matcher(draft.head.clone(), edition);
        } else {
            draft.head = self.code(draft.head.clone());
        }
        draft.body = match draft.kind {
            Kind::Use => {
                editions::code(self.paths.import(draft.body.clone(), self.declared), edition)
            }
            // A macro's code may land in any module.
            Kind::MacroRule => Rewriter { declared: &HashSet::new(), depth: usize::MAX, ..self }
                .code(draft.body.clone()),
            _ => self.code(draft.body.clone()),
        };
        if draft.name == "gen" && edition < Edition::E2024 {
            draft.name = "r#gen".to_owned();
        }

        let is_module = draft.kind == Kind::Module;
        let declared =
            if is_module { declared_in(draft, self.paths) } else { self.declared.clone() };
        let inner =
            Rewriter { declared: &declared, depth: self.depth + usize::from(is_module), ..self };
        draft.children.iter_mut().for_each(|child| inner.visit(child, exported));
        exported.extend(
            draft.children.extract_if(.., |child| child.kind == Kind::Macro { exported: true }),
        );
    }

    fn code(self, code: TokenStream) -> TokenStream {
        let code = attributes::strip(self.cfg.simplify(code));
        editions::code(self.paths.code(code, self.declared, self.depth), self.cfg.krate.edition)
    }
}

/// The names in `module` that can start a path, and so hide a crate of the same name.
fn declared_in(module: &Draft, paths: &Paths) -> HashSet<String> {
    let starts_paths = |draft: &&Draft| match draft.kind {
        // `use anyhow::anyhow` must not hide its own source, nor a former `extern crate` itself.
        Kind::Use => {
            let path = draft.body.to_string();
            path.split(' ').next() != Some(&draft.name)
                && paths.crates.get(&draft.name).is_none_or(|home| home.to_string() != path)
        }
        kind => matches!(kind, Kind::Module | Kind::Type | Kind::Alias | Kind::Trait),
    };
    module.children.iter().filter(starts_paths).map(|draft| draft.name.clone()).collect()
}
