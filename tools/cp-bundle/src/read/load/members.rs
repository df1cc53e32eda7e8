//! What each kind of item becomes.

use super::{Loader, conditions};
use crate::model::draft::{Draft, Kind};
use crate::read::files::Place;
use crate::syntax::expand;
use crate::syntax::tokens::{has, list};
use anyhow::Result;
use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use std::mem;
use syn::parse::Parse;
use syn::{Attribute, ImplItem, Item, TraitItem, UseTree};

/// What can stand in a module, an `impl` or a trait.
pub trait Member: Parse + ToTokens {
    fn attrs(&mut self) -> Option<&mut Vec<Attribute>>;
    fn add(self, loader: &mut Loader, attrs: Vec<Attribute>, place: &Place) -> Result<Vec<Draft>>;
}

macro_rules! attrs_of {
    ($($variant:ident)*) => {
        fn attrs(&mut self) -> Option<&mut Vec<Attribute>> {
            match self {
                $(Self::$variant(item) => Some(&mut item.attrs),)*
                _ => None,
            }
        }
    };
}

impl Member for Item {
    attrs_of!(Const Enum ExternCrate Fn ForeignMod Impl Macro Mod Static Struct Trait Type Union Use);

    fn add(self, loader: &mut Loader, attrs: Vec<Attribute>, place: &Place) -> Result<Vec<Draft>> {
        let whole = |item: &dyn ToTokens| quote!(#(#attrs)* #item);
        let container = |kind, name: String, item: &dyn ToTokens| {
            let mut head = list(expand::settle(whole(item)));
            head.pop();
            Draft::new(kind, name, head.into_iter().collect(), quote!())
        };
        let is_used_unseen = ["no_mangle", "export_name", "used", "global_allocator", "unsafe"];
        let (kind, name) = match self {
            Item::Mod(module) => return loader.module(module, attrs, place),
            Item::Macro(syn::ItemMacro { ident: Some(name), mac, .. }) => {
                return loader.define(&name, mac.tokens, &attrs, place);
            }
            Item::Macro(call) => return loader.call::<Item>(call.mac, attrs, place),
            Item::Use(import) => {
                let syn::ItemUse { vis, leading_colon, tree, .. } =
                    syn::parse2(expand::settle(quote!(#import)))?;
                return Ok(imports(&whole(&vis), quote!(#leading_colon), &tree));
            }
            Item::Const(ref wrapper) if wrapped_impls(wrapper).is_some() => {
                let impls = wrapped_impls(wrapper).unwrap_or_default();
                return loader.members(impls, &conditions(attrs), place);
            }
            Item::Impl(mut block) => {
                let items = mem::take(&mut block.items);
                let children = loader.members(items, &[], place)?;
                return Ok(vec![container(Kind::Impl, String::new(), &block).with(children)]);
            }
            Item::Trait(mut block) => {
                let items = mem::take(&mut block.items);
                let children = loader.members(items, &[], place)?;
                return Ok(vec![
                    container(Kind::Trait, block.ident.to_string(), &block).with(children),
                ]);
            }
            _ if is_used_unseen.iter().any(|name| has(&attrs, name)) => (Kind::Opaque, None),
            Item::ExternCrate(ref item) => (Kind::ExternCrate, Some(&item.ident)),
            Item::Fn(ref item) => (Kind::Function, Some(&item.sig.ident)),
            Item::Const(ref item) if item.ident != "_" => (Kind::Value, Some(&item.ident)),
            Item::Static(ref item) => (Kind::Value, Some(&item.ident)),
            Item::Struct(ref item) => (Kind::Type, Some(&item.ident)),
            Item::Enum(ref item) => (Kind::Type, Some(&item.ident)),
            Item::Union(ref item) => (Kind::Type, Some(&item.ident)),
            Item::Type(ref item) => (Kind::Alias, Some(&item.ident)),
            _ => (Kind::Opaque, None),
        };
        loader.leaf(kind, name.map(ToString::to_string).unwrap_or_default(), whole(&self), place)
    }
}

/// Trait items and impl items have the same shape, but no type in common.
macro_rules! associated_member {
    ($member:ident) => {
        impl Member for $member {
            attrs_of!(Const Fn Macro Type);

            fn add(self, loader: &mut Loader, attrs: Vec<Attribute>, place: &Place) -> Result<Vec<Draft>> {
                let (kind, name) = match self {
                    Self::Macro(call) => return loader.call::<Self>(call.mac, attrs, place),
                    Self::Fn(ref item) => (Kind::Function, item.sig.ident.to_string()),
                    Self::Const(ref item) => (Kind::Value, item.ident.to_string()),
                    _ => (Kind::Opaque, String::new()),
                };
                loader.leaf(kind, name, quote!(#(#attrs)* #self), place)
            }
        }
    };
}
associated_member!(ImplItem);
associated_member!(TraitItem);

/// One draft for each name that a `use` brings in. A glob's name is `*`.
fn imports(head: &TokenStream, path: TokenStream, tree: &UseTree) -> Vec<Draft> {
    let (last, name) = match tree {
        UseTree::Path(syn::UsePath { ident, tree, .. }) => {
            return imports(head, quote!(#path #ident::), tree);
        }
        UseTree::Group(group) => {
            return group.items.iter().flat_map(|tree| imports(head, path.clone(), tree)).collect();
        }
        UseTree::Glob(_) => return vec![Draft::new(Kind::Use, "*", head.clone(), quote!(#path *))],
        UseTree::Name(leaf) => (&leaf.ident, None),
        UseTree::Rename(leaf) => (&leaf.ident, Some(leaf.rename.to_string())),
    };
    let mut path = list(quote!(#path #last));
    if last == "self" && path.len() > 3 {
        path.truncate(path.len() - 3);
    }
    let name = name.or(path.last().map(ToString::to_string)).unwrap_or_default();
    vec![Draft::new(Kind::Use, name, head.clone(), path.into_iter().collect())]
}

/// The impls in `const _: () = { ... };`, if that is all it holds. They work the same outside it.
fn wrapped_impls(wrapper: &syn::ItemConst) -> Option<Vec<Item>> {
    let syn::Expr::Block(body) = &*wrapper.expr else { return None };
    let as_impl = |statement: &syn::Stmt| match statement {
        syn::Stmt::Item(item @ Item::Impl(_)) => Some(item.clone()),
        _ => None,
    };
    (wrapper.ident == "_").then(|| body.block.stmts.iter().map(as_impl).collect())?
}
