//! Short names for a function's own variables.

use super::uses::Uses;
use super::{Names, Renaming};
use crate::syntax::minify::Quoting;
use crate::syntax::tokens::{
    ends_with_colons, ends_with_dot, is_punct, is_word, macro_call, starts_with_colons,
};
use proc_macro2::{TokenStream, TokenTree};
use syn::visit::{self, Visit};

pub fn is_variable(before: &[TokenTree], rest: &[TokenTree]) -> bool {
    let is_something_else = ends_with_dot(before)
        || ends_with_colons(before)
        || is_punct(before.last(), '\'')
        || is_word(before.last(), "fn")
        || is_word(before.iter().nth_back(1), "macro_rules")
        || starts_with_colons(&rest[1..])
        || macro_call(rest).is_some();
    !is_something_else
}

/// `None` if `code` is not a function.
pub fn variable_names(code: TokenStream, items: &Names, quoting: &Quoting) -> Option<Renaming> {
    let function = syn::parse2::<syn::ImplItemFn>(code.clone()).ok()?;
    let mut bindings = Bindings::default();
    bindings.visit_impl_item_fn(&function);
    let mut uses = Uses::default();
    uses.add(code, &Names::new(), quoting);
    // A variable `len` can be renamed beside `x.len()`, as `is_variable` tells them apart. It
    // cannot be if `"{len}"` captures it.
    uses.fixed = uses.captured.iter().chain(items).chain(&bindings.fields).cloned().collect();
    Some(uses.short_names(bindings.variables, 'a'..='z'))
}

#[derive(Default)]
struct Bindings {
    variables: Names,
    /// In `Point { x }`, the variable's name is a field's too.
    fields: Names,
}

impl Visit<'_> for Bindings {
    fn visit_pat_ident(&mut self, pattern: &syn::PatIdent) {
        let name = pattern.ident.to_string();
        self.variables
            .extend((!name.starts_with(char::is_uppercase) && name != "self").then_some(name));
        visit::visit_pat_ident(self, pattern);
    }

    fn visit_field_value(&mut self, field: &syn::FieldValue) {
        self.fields.insert(quote::ToTokens::to_token_stream(&field.member).to_string());
        visit::visit_field_value(self, field);
    }

    fn visit_field_pat(&mut self, field: &syn::FieldPat) {
        self.fields.insert(quote::ToTokens::to_token_stream(&field.member).to_string());
        visit::visit_field_pat(self, field);
    }
}
