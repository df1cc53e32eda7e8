//! Reads a library crate into a tree of the items that its `cfg`s leave on.

mod members;

use crate::cfg::{self, Cfg};
use crate::expand::{self, Macro};
use crate::files::{self, Place};
use crate::graph::{CrateId, Graph};
use crate::library::Kind;
use crate::tokens::{self, ident, list, macro_call};
use anyhow::{Result, ensure};
use members::Member;
use proc_macro2::{TokenStream, TokenTree};
use quote::{ToTokens, quote};
use std::rc::Rc;
use syn::Attribute;
use syn::parse::{ParseStream, Parser};

const MAX_DEPTH: usize = 128;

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

#[derive(Clone)]
pub struct Definition {
    pub name: String,
    pub home: CrateId,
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

impl Draft {
    pub fn new(kind: Kind, name: impl ToString, head: TokenStream, body: TokenStream) -> Self {
        let name = expand::unmarked(&name.to_string()).to_owned();
        Self { kind, name, head, body, children: Vec::new() }
    }

    fn with(self, children: Vec<Self>) -> Self {
        Self { children, ..self }
    }
}

impl<'a> Loader<'a> {
    pub fn load(
        graph: &'a Graph,
        id: CrateId,
        cfg: Cfg<'a>,
        exported: &'a mut Vec<Definition>,
    ) -> Result<Draft> {
        let mut loader =
            Self { graph, id, cfg, exported, in_scope: Vec::new(), calls: 0, depth: 0 };
        let place = Place::owning_its_folder(cfg.krate.root_file.clone());
        let file = files::parse(&files::read_source(&place.file)?, &place.file)?;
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
        for member in members {
            let split =
                |input: ParseStream| Ok((input.call(Attribute::parse_outer)?, input.parse()?));
            let (attrs, bare): (_, TokenStream) = split.parse2(quote!(#(#inherited)* #member))?;
            if let Some(attrs) = self.if_on(attrs)? {
                drafts.extend(syn::parse2::<M>(bare)?.add(self, attrs, place)?);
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
        let mut head = list(self.embed_files(expand::settle(code), place)?);
        let has_block = kind == Kind::Function && matches!(head.last(), Some(TokenTree::Group(_)));
        let body = head.split_off(head.len() - usize::from(has_block));
        Ok(vec![Draft::new(kind, name, head.into_iter().collect(), body.into_iter().collect())])
    }

    fn embed_files(&self, code: TokenStream, place: &Place) -> Result<TokenStream> {
        let mut failure = None;
        let code = tokens::replace(code, &mut |_, rest| {
            let value = files::embedded(self.cfg.krate, &place.file, rest);
            Some((3, value.map_err(|error| failure = Some(error)).ok()??))
        });
        failure.map_or(Ok(code), Err)
    }

    fn module(
        &mut self,
        module: syn::ItemMod,
        mut attrs: Vec<Attribute>,
        place: &Place,
    ) -> Result<Vec<Draft>> {
        let (name, vis) = (ident(expand::unmarked(&module.ident.to_string())), module.vis);
        let (place, inner, items) = match module.content {
            Some((_, items)) => (place.inline_module(&name, &attrs), module.attrs, items),
            None => {
                let place = place.file_module(&name, &attrs);
                let file = files::parse(&files::read_source(&place.file)?, &place.file)?;
                (place, file.attrs, file.items)
            }
        };
        let Some(inner) = self.if_on(outer(inner))? else { return Ok(Vec::new()) };
        attrs.extend(inner);
        let macros_before = self.in_scope.len();
        let children = self.members(items, &[], &place)?;
        if !has(&attrs, "macro_use") {
            self.in_scope.truncate(macros_before);
        }
        let head = quote!(#(#attrs)* #vis mod #name);
        Ok(vec![Draft::new(Kind::Module, name, head, quote!()).with(children)])
    }

    fn define(
        &mut self,
        name: &syn::Ident,
        rules: TokenStream,
        attrs: &[Attribute],
        place: &Place,
    ) -> Result<Vec<Draft>> {
        let name = expand::unmarked(&name.to_string()).to_owned();
        let rules = self.embed_files(expand::settle(rules), place)?;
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
        let included = files::embedded(self.cfg.krate, &place.file, &as_tokens)?;
        let expansion = included.or_else(|| self.expand(&call));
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

pub fn has(attrs: &[Attribute], name: &str) -> bool {
    attrs.iter().any(|attr| attr.path().is_ident(name))
}

fn outer(mut attrs: Vec<Attribute>) -> Vec<Attribute> {
    attrs.iter_mut().for_each(|attr| attr.style = syn::AttrStyle::Outer);
    attrs
}
