//! Decides `cfg` conditions. Features and `test` are settled here; the target is left to the
//! judge's compiler, unless the bundle is for one target only, and so are names that only a judge
//! could set.

use crate::model::graph::Crate;
use crate::syntax::conditions::SET_BY_JUDGES;
use crate::syntax::tokens::{self, attribute, is_word, list, macro_call, split_at_commas};
use proc_macro2::{TokenStream, TokenTree};
use quote::quote;
use std::cell::RefCell;
use std::collections::BTreeSet;
use std::mem;
use syn::parse::{ParseStream, Parser};
use syn::visit_mut::{self, VisitMut};

/// Stands in for a condition that only a build script could settle. No bundle may depend on it.
pub const BUILD_SCRIPT_MARK: &str = "set_by_build_script";

/// Set in every bundle, and never by Cargo. Code under `#[cfg(not(cp_bundle))]` is left out.
pub const BUNDLE_CONDITION: &str = "cp_bundle";

const NEVER_SET: [&str; 7] =
    ["test", "doc", "doctest", "docsrs", "miri", "clippy", "debug_assertions"];

pub enum Target {
    Any,
    Only {
        /// Such as `unix` and `target_arch="x86_64"`.
        facts: BTreeSet<String>,
        /// The facts, or their negations, that the bundle has come to rely on.
        assumed: RefCell<BTreeSet<String>>,
    },
}

impl Target {
    /// From the output of `rustc --print cfg`.
    pub fn only(facts: &str) -> Self {
        let facts: BTreeSet<_> = facts.lines().map(String::from).collect();
        let is_basic =
            |f: &&String| f.starts_with("target_arch") || f.starts_with("target_pointer_width");
        Self::Only {
            assumed: RefCell::new(facts.iter().filter(is_basic).cloned().collect()),
            facts,
        }
    }

    /// The condition under which all that was assumed holds.
    pub fn condition(&self) -> Option<String> {
        let Self::Only { assumed, .. } = self else { return None };
        Some(assumed.borrow().iter().cloned().collect::<Vec<_>>().join(", "))
    }

    fn holds(&self, key: &str, value: Option<&TokenTree>) -> Option<bool> {
        let Self::Only { facts, assumed } = self else { return None };
        let fact = value.map_or(key.to_owned(), |value| format!("{key}={value}"));
        // Assuming `target_os="linux"` also rules out every other system, with no `not(...)` for
        // each.
        let values: Vec<_> = facts.iter().filter(|f| f.starts_with(&format!("{key}="))).collect();
        assumed.borrow_mut().insert(match values[..] {
            [only] => only.clone(),
            _ if facts.contains(&fact) => fact.clone(),
            _ => format!("not({fact})"),
        });
        Some(facts.contains(&fact))
    }
}

pub enum Condition {
    Known(bool),
    Open(TokenStream),
}

#[derive(Clone, Copy)]
pub struct Cfg<'a> {
    pub krate: &'a Crate,
    pub target: &'a Target,
}

impl Cfg<'_> {
    pub fn decide(self, predicate: TokenStream) -> Condition {
        match &list(predicate.clone())[..] {
            [TokenTree::Ident(operator), TokenTree::Group(operands)] => {
                let operands = split_at_commas(operands.stream()).into_iter();
                // `all` is settled by one false operand, and `any` by one true one.
                let (decisive, negate) = (operator != "all", operator == "not");
                let mut open = Vec::new();
                for operand in operands.map(|operand| self.decide(operand)) {
                    match operand {
                        Condition::Known(value) if value == decisive => {
                            return Condition::Known(decisive != negate);
                        }
                        Condition::Known(_) => {}
                        Condition::Open(tokens) => open.push(tokens),
                    }
                }
                if open.is_empty() {
                    return Condition::Known(decisive == negate);
                }
                Condition::Open(quote!(#operator(#(#open),*)))
            }
            [TokenTree::Ident(key)] => self.look_up(&key.to_string(), None, predicate),
            [TokenTree::Ident(key), _, value @ TokenTree::Literal(_)] => {
                self.look_up(&key.to_string(), Some(value), predicate)
            }
            _ => Condition::Open(predicate),
        }
    }

    fn look_up(self, key: &str, value: Option<&TokenTree>, predicate: TokenStream) -> Condition {
        if let ("feature", Some(value)) = (key, value) {
            Condition::Known(self.krate.features.contains(value.to_string().trim_matches('"')))
        } else if key == BUNDLE_CONDITION {
            Condition::Known(true)
        } else if key.starts_with("target_") || ["unix", "windows", "panic"].contains(&key) {
            self.target.holds(key, value).map_or(Condition::Open(predicate), Condition::Known)
        } else if !NEVER_SET.contains(&key) && SET_BY_JUDGES.iter().any(|(name, _)| *name == key) {
            Condition::Open(predicate)
        } else if self.krate.has_build_script && !NEVER_SET.contains(&key) {
            Condition::Open(
                std::iter::once(TokenTree::from(tokens::ident(BUILD_SCRIPT_MARK))).collect(),
            )
        } else if self.krate.is_local
            && !NEVER_SET.contains(&key)
            && !["true", "false"].contains(&key)
        {
            Condition::Open(predicate)
        } else {
            Condition::Known(key == "true")
        }
    }

    /// Settles what it can in every `#[cfg]`, `#[cfg_attr]` and `cfg!`. False becomes `any()`.
    pub fn simplify(self, code: TokenStream) -> TokenStream {
        self.simplify_in(code, false)
    }

    /// A macro that matches `#[$attribute:meta]` fails without one, so in a call none is removed.
    fn simplify_in(self, code: TokenStream, in_call: bool) -> TokenStream {
        tokens::replace(code, &mut |_, rest| {
            if let Some((_, predicate)) = macro_call(rest).filter(|call| call.0 == "cfg") {
                let predicate = split_at_commas(predicate.stream()).into_iter().next()?;
                let predicate = self.decide(predicate).into_tokens();
                return Some((3, quote!(cfg!(#predicate))));
            }
            if let Some((_, arguments)) = macro_call(rest) {
                let arguments =
                    tokens::regroup(arguments, self.simplify_in(arguments.stream(), true));
                return Some((3, rest[..2].iter().cloned().chain([arguments]).collect()));
            }
            let (length, contents) = attribute(rest)?;
            let (start, contents) = (&rest[..length - 1], list(contents));
            let [TokenTree::Ident(name), TokenTree::Group(arguments)] = &contents[..] else {
                return None;
            };
            let mut arguments = split_at_commas(arguments.stream()).into_iter();
            if !is_word(contents.first(), "cfg") && !is_word(contents.first(), "cfg_attr") {
                return None;
            }
            let start = quote!(#(#start)*);
            let replacement = match (self.decide(arguments.next()?), name == "cfg") {
                (Condition::Known(true), true) if !in_call => quote!(),
                (Condition::Known(false), false) => quote!(),
                (Condition::Known(true), false) => self.simplify(quote!(#(#start [#arguments])*)),
                (condition, _) => {
                    let predicate = condition.into_tokens();
                    quote!(#start [#name(#predicate #(, #arguments)*)])
                }
            };
            Some((length, replacement))
        })
    }
}

impl Condition {
    fn into_tokens(self) -> TokenStream {
        match self {
            Self::Known(true) => quote!(all()),
            Self::Known(false) => quote!(any()),
            Self::Open(tokens) => tokens,
        }
    }
}

/// Whether simplified attributes switch their item off.
pub fn is_off(attrs: &[syn::Attribute]) -> bool {
    attrs.iter().any(|attr| match &attr.meta {
        syn::Meta::List(list) => list.path.is_ident("cfg") && list.tokens.to_string() == "any ()",
        meta => meta.path().is_ident("test"),
    })
}

/// A simplified struct, or a function's body, without the fields and the statements that are
/// switched off.
pub fn without_off_parts(body: TokenStream) -> TokenStream {
    struct Remover;
    impl VisitMut for Remover {
        fn visit_block_mut(&mut self, block: &mut syn::Block) {
            let attributes = |input: ParseStream| {
                input
                    .call(syn::Attribute::parse_outer)
                    .and_then(|attrs| input.parse().map(|_: TokenStream| attrs))
            };
            block
                .stmts
                .retain(|stmt| !attributes.parse2(quote!(#stmt)).is_ok_and(|attrs| is_off(&attrs)));
            visit_mut::visit_block_mut(self, block);
        }

        fn visit_expr_struct_mut(&mut self, value: &mut syn::ExprStruct) {
            let fields = mem::take(&mut value.fields).into_pairs();
            value.fields = fields.filter(|field| !is_off(&field.value().attrs)).collect();
            visit_mut::visit_expr_struct_mut(self, value);
        }

        fn visit_fields_named_mut(&mut self, fields: &mut syn::FieldsNamed) {
            let named = mem::take(&mut fields.named).into_pairs();
            fields.named = named.filter(|field| !is_off(&field.value().attrs)).collect();
        }
    }
    // Parsing is slow, and few bodies have a condition.
    if !body.to_string().contains("cfg (any ())") {
        body
    } else if let Ok(mut block) = syn::parse2(body.clone()) {
        Remover.visit_block_mut(&mut block);
        quote!(#block)
    } else if let Ok(mut item) = syn::parse2(body.clone()) {
        Remover.visit_item_struct_mut(&mut item);
        quote!(#item)
    } else {
        body
    }
}

#[test]
fn conditions_are_settled_where_every_judge_would_agree() {
    let registry = Crate { features: ["std".into()].into(), ..Crate::example("a") };
    let own = Crate { is_local: true, ..registry.clone() };
    let scripted = Crate { has_build_script: true, ..registry.clone() };
    let (any, linux) = (Target::Any, Target::only("unix\ntarget_os=\"linux\""));
    let cases = [
        (&registry, &any, r#"#[cfg(feature = "std")] A"#, "A"),
        (&registry, &any, r#"#[cfg(feature = "test")] A"#, "#[cfg(any())] A"),
        (&registry, &any, "#[cfg(not(test))] A", "A"),
        (&registry, &any, "#[cfg(any(test, unix))] A", "#[cfg(any(unix))] A"),
        (&registry, &any, "#[cfg(all(test, unix))] A", "#[cfg(any())] A"),
        (&registry, &any, "#[cfg_attr(not(doc), inline, cold)] A", "#[inline] #[cold] A"),
        (&registry, &any, "cfg!(debug_assertions)", "cfg!(any())"),
        (&registry, &any, "m!(#[cfg(not(test))] A)", "m!(#[cfg(all())] A)"),
        (&registry, &any, "cfg!(any(ONLINE_JUDGE, atcoder))", "cfg!(any(ONLINE_JUDGE, atcoder))"),
        (&registry, &any, "cfg!(fast)", "cfg!(any())"),
        (&own, &any, "#[cfg(not(cp_bundle))] A", "#[cfg(any())] A"),
        (&own, &any, "cfg!(fast)", "cfg!(fast)"),
        (&scripted, &any, "cfg!(fast)", "cfg!(set_by_build_script)"),
        (&registry, &linux, r#"cfg!(all(unix, not(target_os = "macos")))"#, "cfg!(all())"),
    ];
    for (krate, target, code, expected) in cases {
        let simplified = Cfg { krate, target }.simplify(code.parse().unwrap());
        assert_eq!(simplified.to_string().replace(' ', ""), expected.replace(' ', ""), "{code}");
    }
    assert_eq!(linux.condition().unwrap(), r#"target_os="linux", unix"#);
}
