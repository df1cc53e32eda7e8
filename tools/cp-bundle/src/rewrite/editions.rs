//! Evens out the differences between editions that show in the tokens alone.

use crate::syntax::tokens::{self, is_punct, is_word, macro_call, split_at_commas};
use cargo_metadata::Edition;
use proc_macro2::{TokenStream, TokenTree};
use quote::quote;
use std::collections::HashSet;
use syn::parse::Parser;
use syn::punctuated::Punctuated;
use syn::{Expr, LitStr, Token};

pub fn is_later_keyword(name: &str, edition: Edition) -> bool {
    name == "gen" && edition < Edition::E2024
        || ["async", "await", "try"].contains(&name) && edition < Edition::E2018
}

pub fn code(input: TokenStream, edition: Edition, own_macros: &HashSet<String>) -> TokenStream {
    tokens::replace(input, &mut |before, rest| {
        if let TokenTree::Ident(name) = &rest[0]
            && is_later_keyword(&name.to_string(), edition)
            && !is_punct(before.last(), '\'')
        {
            return Some((1, TokenTree::from(tokens::ident(&format!("r#{name}"))).into()));
        }
        let (name, arguments) =
            macro_call(rest).filter(|call| !own_macros.contains(&call.0.to_string()))?;
        let arguments = explicit_message(&name.to_string(), arguments.stream(), edition)?;
        let arguments = code(arguments, edition, own_macros);
        Some((
            3,
            TokenStream::from_iter([rest[0].clone(), rest[1].clone(), with(&rest[2], arguments)?]),
        ))
    })
}

fn with(group: &TokenTree, contents: TokenStream) -> Option<TokenTree> {
    let TokenTree::Group(group) = group else { return None };
    Some(tokens::regroup(group, contents))
}

/// A panic's only argument is a format string from 2021 on, and plain text before.
fn explicit_message(name: &str, arguments: TokenStream, edition: Edition) -> Option<TokenStream> {
    let conditions = match name {
        "panic" | "unreachable" => 0,
        "assert" => 1,
        _ => return None,
    };
    // A macro's body, with its `$x`, does not parse as expressions.
    let mut parts = match Punctuated::<Expr, Token![,]>::parse_terminated.parse2(arguments.clone())
    {
        Ok(parts) => parts.iter().map(|part| quote!(#part)).collect(),
        Err(_) => split_at_commas(arguments),
    };
    let message = parts.pop().filter(|_| parts.len() == conditions)?;
    let needs_care = match syn::parse2::<LitStr>(message.clone()) {
        Ok(text) => text.value().contains(['{', '}']),
        Err(_) => edition < Edition::E2021 && syn::parse2::<Expr>(message.clone()).is_ok(),
    };
    let message = if edition < Edition::E2021 { message } else { quote!(format_args!(#message)) };
    needs_care.then(|| quote!(#(#parts,)* "{}", #message))
}

/// Before 2021, a `pat` fragment stops at `|`.
pub fn matcher(matcher: TokenStream, edition: Edition) -> TokenStream {
    tokens::replace(matcher, &mut |before, rest| {
        let is_fragment = is_punct(before.last(), ':') && is_punct(before.iter().nth_back(2), '$');
        let is_old_pat = is_fragment && is_word(rest.first(), "pat") && edition < Edition::E2021;
        is_old_pat.then(|| (1, quote!(pat_param)))
    })
}
