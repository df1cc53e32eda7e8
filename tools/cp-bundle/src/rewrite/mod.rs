//! Makes a library's code work as one module of the bundle.

mod attributes;
mod editions;
mod paths;

use crate::model::cfg::{self, Cfg, Target};
use crate::model::draft::{Draft, Drafts, Kind};
use crate::model::graph::{CrateId, Graph, Naming};
use crate::syntax::tokens::{has, ident};
use anyhow::{Context, Result};
use paths::Paths;
use proc_macro2::TokenStream;
use quote::quote;
use std::collections::HashSet;

pub fn libraries(graph: &Graph, target: &Target, drafts: Drafts) -> Result<Drafts> {
    let mut roots = Vec::new();
    for (id, mut root) in drafts.roots {
        let cfg = Cfg { krate: &graph.crates[id], target };
        let macros = rewrite(graph, id, cfg, &drafts.exported_macros, &mut root);
        let macros = macros.with_context(|| format!("cannot inline {}", cfg.krate.package))?;
        roots.extend(macros.into_iter().chain([root]).map(|draft| (id, draft)));
    }
    Ok(Drafts { roots, exported_macros: drafts.exported_macros })
}

/// Rewrites the crate at `root` in place, and takes its exported macros out.
fn rewrite(
    graph: &Graph,
    id: CrateId,
    cfg: Cfg,
    exported: &[(String, CrateId)],
    root: &mut Draft,
) -> Result<Vec<Draft>> {
    let mut paths = Paths::new(graph, id);
    let mut macro_sources = vec![id];
    replace_extern_crates(root, &mut paths, &mut macro_sources)?;
    for (name, home) in
        macro_sources.iter().flat_map(|&id| exported.iter().filter(move |found| found.1 == id))
    {
        paths.macros.entry(name.clone()).or_insert(graph.macro_name(Naming::Numbered, *home, name));
    }
    let mut own_macros: HashSet<_> = paths.macros.keys().cloned().collect();
    root.each(&mut |draft| {
        own_macros.extend(matches!(draft.kind, Kind::Macro { .. }).then(|| draft.name.clone()))
    });

    let mut macros = Vec::new();
    Rewriter { cfg, paths: &paths, own_macros: &own_macros, declared: &HashSet::new(), depth: 0 }
        .visit(root, &mut macros);
    for draft in &mut macros {
        let name = graph.macro_name(Naming::Numbered, id, &draft.name);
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
            if let Some(path) = paths.of_crate(&draft.name) {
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
    /// These are not the standard library's, whatever they are called.
    own_macros: &'a HashSet<String>,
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
        } else if draft.kind == Kind::Type {
            draft.head = cfg::without_off_parts(self.code(draft.head.clone()));
        } else {
            draft.head = self.code(draft.head.clone());
        }
        draft.body = match draft.kind {
            Kind::Use => editions::code(
                self.paths.import(draft.body.clone(), self.declared),
                edition,
                self.own_macros,
            ),
            // A macro can be called from any module, so it cannot count on the names of this one.
            Kind::MacroRule => Rewriter { declared: &HashSet::new(), depth: usize::MAX, ..self }
                .code(draft.body.clone()),
            _ => cfg::without_off_parts(self.code(draft.body.clone())),
        };
        if editions::is_later_keyword(&draft.name, edition) {
            draft.name.insert_str(0, "r#");
        }

        let is_module = draft.kind == Kind::Module;
        let declared =
            if is_module { declared_in(draft, self.paths) } else { self.declared.clone() };
        let inner =
            Rewriter { declared: &declared, depth: self.depth + usize::from(is_module), ..self };
        draft.children.retain(|child| !self.imports_proc_macro(child));
        draft.children.iter_mut().for_each(|child| inner.visit(child, exported));
        exported.extend(
            draft.children.extract_if(.., |child| child.kind == Kind::Macro { exported: true }),
        );
    }

    /// `pub use derive_crate::Thing;` would not resolve, and would fail even a task that never uses
    /// it.
    fn imports_proc_macro(self, draft: &Draft) -> bool {
        let path = || draft.body.to_string().replace(' ', "");
        draft.kind == Kind::Use
            && self.paths.proc_macros.iter().any(|name| path().trim_start_matches(':') == name)
    }

    fn code(self, code: TokenStream) -> TokenStream {
        // `debug_assert_ne!(n, 0_u8)` can be what makes `n` a `u8`, so those in the user's own
        // crates stay.
        let is_debug_only = |name: &str| {
            ["debug_assert", "debug_assert_eq", "debug_assert_ne"].contains(&name)
                && !self.own_macros.contains(name)
                && !self.cfg.krate.is_local
        };
        let code = attributes::strip(self.cfg.simplify(code), &is_debug_only);
        editions::code(
            self.paths.code(code, self.declared, self.depth),
            self.cfg.krate.edition,
            self.own_macros,
        )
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
