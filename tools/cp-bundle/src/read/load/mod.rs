//! Reads a library crate into a tree of the items that its `cfg`s leave on.

mod members;

use super::fastout;
use super::files::{self, Embedded, Place};
use crate::model::cfg::{self, Cfg, Target};
use crate::model::draft::{Draft, Drafts, Kind};
use crate::model::graph::{CrateId, Graph};
use crate::syntax::expand::{self, Macro};
use crate::syntax::tokens::{self, has, ident, list, macro_call};
use anyhow::{Context, Result, ensure};
use members::Member;
use proc_macro2::{TokenStream, TokenTree};
use quote::{ToTokens, quote};
use std::rc::Rc;
use syn::parse::{ParseStream, Parser};
use syn::{AttrStyle, Attribute};

const MAX_DEPTH: usize = 128;

#[derive(Clone)]
struct Definition {
    name: String,
    home: CrateId,
    /// `None` if it is best left to the compiler.
    rules: Option<Rc<Macro>>,
}

pub struct Loader<'a> {
    graph: &'a Graph,
    id: CrateId,
    cfg: Cfg<'a>,
    /// The `#[macro_export]` macros of this crate and of those loaded before it.
    exported: &'a mut Vec<Definition>,
    in_scope: Vec<Definition>,
    calls: usize,
    depth: usize,
}

pub fn libraries(graph: &Graph, target: &Target) -> Result<Drafts> {
    let (mut roots, mut exported) = (Vec::new(), Vec::new());
    for id in graph.inlined() {
        let cfg = Cfg { krate: &graph.crates[id], target };
        let root = Loader::load(graph, id, cfg, &mut exported);
        roots.push((id, root.with_context(|| format!("cannot inline {}", cfg.krate.package))?));
    }
    Ok(Drafts {
        roots,
        exported_macros: exported.into_iter().map(|found| (found.name, found.home)).collect(),
    })
}

impl<'a> Loader<'a> {
    fn load(
        graph: &'a Graph,
        id: CrateId,
        cfg: Cfg<'a>,
        exported: &'a mut Vec<Definition>,
    ) -> Result<Draft> {
        let mut loader =
            Self { graph, id, cfg, exported, in_scope: Vec::new(), calls: 0, depth: 0 };
        let place = Place::owning_its_folder(cfg.krate.root_file.clone());
        // A proc macro is left empty, so only code that really uses it fails.
        let source = match cfg.krate.is_proc_macro {
            true if cfg.krate.package == fastout::PACKAGE => fastout::STAND_IN.to_owned(),
            true => String::new(),
            false => files::read_source(&place.file)?,
        };
        let file = files::parse(&source, &place.file)?;
        let (name, lints) = (ident(&graph.module(id)), outer(file.attrs));
        let lints = lints.iter().filter(|attr| attr.path().is_ident("allow"));
        let root = Draft::new(Kind::Module, &name, quote!(#(#lints)* mod #name), quote!());
        Ok(root.with(loader.members(file.items, &[], &place)?))
    }

    fn members<M: Member>(
        &mut self,
        members: Vec<M>,
        inherited: &[Attribute],
        place: &Place,
    ) -> Result<Vec<Draft>> {
        let mut drafts = Vec::new();
        for mut member in members {
            let own = member.attrs().into_iter().flat_map(|attrs| {
                attrs.extract_if(.., |attr| matches!(attr.style, AttrStyle::Outer))
            });
            if let Some(attrs) = self.if_on(inherited.iter().cloned().chain(own).collect())? {
                drafts.extend(member.add(self, attrs, place)?);
            }
        }
        Ok(drafts)
    }

    /// The attributes with their conditions settled, unless they switch the item off.
    fn if_on(&self, mut attrs: Vec<Attribute>) -> Result<Option<Vec<Attribute>>> {
        attrs.retain(|attr| !attr.path().is_ident("doc"));
        let attrs = self.cfg.simplify(expand::settle(quote!(#(#attrs)*)));
        Ok(Some(Attribute::parse_outer.parse2(attrs)?).filter(|attrs| !cfg::is_off(attrs)))
    }

    /// An item that is kept or dropped whole.
    fn leaf(
        &self,
        kind: Kind,
        name: impl ToString,
        code: TokenStream,
        place: &Place,
    ) -> Result<Vec<Draft>> {
        let mut head = list(self.embed_files(expand::settle(code), place));
        let has_block = kind == Kind::Function && matches!(head.last(), Some(TokenTree::Group(_)));
        let body = head.split_off(head.len() - usize::from(has_block));
        Ok(vec![Draft::new(kind, name, head.into_iter().collect(), body.into_iter().collect())])
    }

    /// A file that cannot be embedded becomes a compile error, which matters only if it is reached.
    fn embed_files(&self, code: TokenStream, place: &Place) -> TokenStream {
        tokens::replace(code, &mut |before, rest| {
            let embed = |embedded| match embedded {
                Embedded::Value(literal) => Ok(quote!(#literal)),
                Embedded::Code(place) => {
                    let code = self
                        .embed_files(syn::parse_str(&files::read_source(&place.file)?)?, &place);
                    Ok(if syn::parse2::<syn::Expr>(code.clone()).is_ok() {
                        quote!((#code))
                    } else {
                        code
                    })
                }
            };
            let value: Result<_> =
                files::embedded(self.cfg.krate, &place.file, rest).transpose()?.and_then(embed);
            let value = value
                .map_err(|error| format!("{error:#}"))
                .unwrap_or_else(|cause| quote!(compile_error!(#cause)));
            // `std::include_str!("a")` must not become `std::"text"`, so it becomes
            // `std::concat!("text")`.
            let is_qualified = tokens::ends_with_colons(before) && list(value.clone()).len() == 1;
            Some((3, if is_qualified { quote!(concat!(#value)) } else { value }))
        })
    }

    fn module(
        &mut self,
        module: syn::ItemMod,
        attrs: Vec<Attribute>,
        place: &Place,
    ) -> Result<Vec<Draft>> {
        let (name, vis) = (ident(expand::unmarked(&module.ident.to_string())), module.vis);
        let mut choices = Vec::new();
        match module.content {
            Some((_, items)) => {
                choices.push((quote!(), place.inline_module(&name, &attrs), module.attrs, items))
            }
            None => {
                for (conditions, place) in place.file_modules(&name, &attrs) {
                    let file = files::parse(&files::read_source(&place.file)?, &place.file)?;
                    choices.push((conditions, place, file.attrs, file.items));
                }
            }
        }
        let mut drafts = Vec::new();
        for (conditions, place, inner, items) in choices {
            let inner = outer(inner);
            let Some(own) =
                self.if_on(Attribute::parse_outer.parse2(quote!(#conditions #(#inner)*))?)?
            else {
                continue;
            };
            let macros_before = self.in_scope.len();
            let children = self.members(items, &[], &place)?;
            if !has(&attrs, "macro_use") && !has(&own, "macro_use") {
                self.in_scope.truncate(macros_before);
            }
            let head = quote!(#(#attrs)* #(#own)* #vis mod #name);
            drafts.push(Draft::new(Kind::Module, &name, head, quote!()).with(children));
        }
        Ok(drafts)
    }

    fn define(
        &mut self,
        name: &syn::Ident,
        rules: TokenStream,
        attrs: &[Attribute],
        place: &Place,
    ) -> Result<Vec<Draft>> {
        let name = expand::unmarked(&name.to_string()).to_owned();
        let rules = self.embed_files(expand::settle(rules), place);
        let expandable = Macro::parse(rules.clone()).filter(|_| !has(attrs, "cfg")).map(Rc::new);
        let definition = Definition { name: name.clone(), home: self.id, rules: expandable };
        let exported = has(attrs, "macro_export");
        self.exported.extend(exported.then(|| definition.clone()));
        self.in_scope.push(definition);
        let rules = expand::rules(rules).into_iter().map(|(matcher, body)| {
            Draft::new(Kind::MacroRule, "", quote!(#matcher), quote!(#body))
        });
        let draft = Draft::new(Kind::Macro { exported }, name, quote!(#(#attrs)*), quote!());
        Ok(vec![draft.with(rules.collect())])
    }

    fn call<M: Member>(
        &mut self,
        call: syn::Macro,
        attrs: Vec<Attribute>,
        place: &Place,
    ) -> Result<Vec<Draft>> {
        let as_members = |input: ParseStream| {
            std::iter::from_fn(|| (!input.is_empty()).then(|| input.parse::<M>())).collect()
        };
        let as_tokens = list(call.to_token_stream());
        let (expansion, place) = match &files::embedded(self.cfg.krate, &place.file, &as_tokens)? {
            Some(Embedded::Code(included)) => {
                (Some(syn::parse_str(&files::read_source(&included.file)?)?), &included.clone())
            }
            _ => (self.expand(&call), &place.clone()),
        };
        let Some(members) = expansion.and_then(|code| as_members.parse2(code).ok()) else {
            let is_braced = matches!(call.delimiter, syn::MacroDelimiter::Brace(_));
            let end = (!is_braced).then(|| quote!(;));
            return self.leaf(Kind::Opaque, "", quote!(#(#attrs)* #call #end), place);
        };
        self.depth += 1;
        ensure!(
            self.depth < MAX_DEPTH,
            "{:?}! expands without end",
            macro_call(&as_tokens).map(|c| c.0)
        );
        let drafts = self.members::<M>(members, &conditions(attrs), place);
        self.depth -= 1;
        drafts
    }

    fn expand(&mut self, call: &syn::Macro) -> Option<TokenStream> {
        let path: Vec<_> = call.path.segments.iter().map(|s| s.ident.to_string()).collect();
        let path: Vec<_> = path.iter().map(|segment| expand::unmarked(segment)).collect();
        let dependencies = &self.cfg.krate.dependencies;
        let is_visible = |found: &&Definition| match path[..] {
            [_] => dependencies.values().any(|&id| id == found.home) || found.home == self.id,
            ["crate", _] => found.home == self.id,
            [first, _] => dependencies.get(first) == Some(&found.home),
            ["crate", module, _] => module == self.graph.module(found.home),
            _ => false,
        };
        let textual = self.in_scope.iter().rev().filter(|_| path.len() == 1);
        let mut candidates = textual.chain(self.exported.iter().rev().filter(is_visible));
        let found = candidates.find(|found| Some(&found.name.as_str()) == path.last())?;
        let module = ident(&self.graph.module(found.home));
        let home = if found.home == self.id { quote!(crate) } else { quote!(crate::#module) };
        self.calls += 1;
        found.rules.as_ref()?.expand(call.tokens.clone(), &home, self.calls)
    }
}

fn conditions(attrs: Vec<Attribute>) -> Vec<Attribute> {
    attrs.into_iter().filter(|attr| attr.path().is_ident("cfg")).collect()
}

fn outer(mut attrs: Vec<Attribute>) -> Vec<Attribute> {
    attrs.iter_mut().for_each(|attr| attr.style = AttrStyle::Outer);
    attrs
}
