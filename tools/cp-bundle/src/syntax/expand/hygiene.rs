//! Keeps a macro's own variables apart from its caller's.
//!
//! While expanding, a name in the macro's body is marked if the call mentions it too. Once an item
//! is complete, the mark stays on local variables, which so get a new name, and comes off the rest.

use crate::syntax::tokens::{self, ends_with_dot, format_captures, ident, is_name, is_punct};
use proc_macro2::{Ident, TokenStream, TokenTree};
use std::collections::HashSet;
use syn::visit::Visit;
use syn::visit_mut::{self, VisitMut};

const MARK: &str = "_h_y_";

pub fn unmarked(name: &str) -> &str {
    name.split_once(MARK).map_or(name, |(base, _)| base)
}

pub struct Marker {
    in_call: HashSet<String>,
    call: usize,
}

impl Marker {
    pub fn new(arguments: TokenStream, call: usize) -> Self {
        let mut in_call = HashSet::new();
        tokens::walk(arguments, &mut |_, rest| {
            if let TokenTree::Ident(name) = &rest[0]
                && syn::parse2::<Ident>(rest[0].clone().into()).is_ok()
            {
                in_call.insert(name.to_string());
            }
        });
        Self { in_call, call }
    }

    /// `None` if a format string may capture a name that needs a mark, which it cannot take.
    pub fn mark(&self, token: &TokenTree) -> Option<TokenTree> {
        let text = token.to_string();
        match token {
            TokenTree::Ident(_) if self.in_call.contains(&text) => {
                Some(ident(&format!("{}{MARK}{}", unmarked(&text), self.call)).into())
            }
            TokenTree::Literal(_) if format_captures(&text).any(|n| self.in_call.contains(n)) => {
                None
            }
            _ => Some(token.clone()),
        }
    }
}

/// Takes the marks off everything in an item's `code` that is not one of its local variables.
pub fn settle(code: TokenStream) -> TokenStream {
    if !code.to_string().contains(MARK) {
        return code;
    }
    let mut locals = Locals::default();
    let Ok(mut function) = syn::parse2::<syn::ImplItem>(code.clone()) else {
        return locals.settle_tokens(code);
    };
    locals.visit_impl_item(&function);
    locals.visit_impl_item_mut(&mut function);
    quote::quote!(#function)
}

#[derive(Default)]
struct Locals(HashSet<String>);

impl Locals {
    fn has(&self, name: &Ident) -> bool {
        self.0.contains(&name.to_string())
    }

    fn settle_tokens(&self, code: TokenStream) -> TokenStream {
        tokens::replace(code, &mut |before, rest| {
            let TokenTree::Ident(name) = &rest[0] else { return None };
            let is_variable =
                self.has(name) && !ends_with_dot(before) && !is_punct(before.last(), '\'');
            let plain = TokenTree::from(ident(unmarked(&name.to_string())));
            (is_name(rest.first()) && !is_variable).then(|| (1, plain.into()))
        })
    }
}

impl Visit<'_> for Locals {
    fn visit_pat_ident(&mut self, pattern: &syn::PatIdent) {
        // A capital means a constant or a variant, such as `None`.
        let name = pattern.ident.to_string();
        if !name.starts_with(char::is_uppercase) {
            self.0.insert(name);
        }
        syn::visit::visit_pat_ident(self, pattern);
    }
}

impl VisitMut for Locals {
    fn visit_ident_mut(&mut self, name: &mut Ident) {
        *name = ident(unmarked(&name.to_string()));
    }

    fn visit_pat_ident_mut(&mut self, pattern: &mut syn::PatIdent) {
        let name = pattern.ident.clone();
        visit_mut::visit_pat_ident_mut(self, pattern);
        if self.has(&name) {
            pattern.ident = name;
        }
    }

    fn visit_expr_path_mut(&mut self, path: &mut syn::ExprPath) {
        if !path.path.get_ident().is_some_and(|name| self.has(name)) {
            visit_mut::visit_expr_path_mut(self, path);
        }
    }

    // A field keeps its name when the variable does not, so `Point { x }` needs writing out.
    fn visit_field_value_mut(&mut self, field: &mut syn::FieldValue) {
        field.colon_token.get_or_insert_default();
        visit_mut::visit_field_value_mut(self, field);
    }

    fn visit_field_pat_mut(&mut self, field: &mut syn::FieldPat) {
        field.colon_token.get_or_insert_default();
        visit_mut::visit_field_pat_mut(self, field);
    }

    fn visit_token_stream_mut(&mut self, code: &mut TokenStream) {
        *code = self.settle_tokens(code.clone());
    }
}
