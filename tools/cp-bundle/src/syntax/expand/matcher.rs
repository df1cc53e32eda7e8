//! Matches a macro call against one rule.

use super::pattern::{Piece, variables};
use super::unmarked;
use crate::syntax::minify::is_operator;
use crate::syntax::tokens::{is_punct, list};
use proc_macro2::{Delimiter, Group, Spacing, TokenStream, TokenTree};
use quote::quote;
use std::collections::HashMap;
use syn::Expr;
use syn::parse::{ParseStream, Parser};

pub enum Binding {
    One(TokenStream),
    Many(Vec<Binding>),
}

pub type Bindings<'a> = HashMap<&'a str, Binding>;

pub fn match_all<'a>(pattern: &'a [Piece], input: &[TokenTree]) -> Option<Bindings<'a>> {
    match_start(pattern, input).filter(|(_, rest)| rest.is_empty()).map(|(bindings, _)| bindings)
}

fn match_start<'a, 't>(
    pattern: &'a [Piece],
    mut input: &'t [TokenTree],
) -> Option<(Bindings<'a>, &'t [TokenTree])> {
    let mut bindings = Bindings::new();
    for piece in pattern {
        match piece {
            Piece::Token(token) => input = strip(input, std::slice::from_ref(token))?,
            Piece::Group(delimiter, pieces) => {
                let (TokenTree::Group(group), rest) = input.split_first()? else { return None };
                let inside = (group.delimiter() == *delimiter).then(|| list(group.stream()))?;
                bindings.extend(match_all(pieces, &inside)?);
                input = rest;
            }
            Piece::Variable { name, fragment } => {
                let (matched, rest) = input.split_at_checked(fragment_length(fragment, input)?)?;
                bindings.insert(name, Binding::One(capture(fragment, matched)));
                input = rest;
            }
            Piece::Repeat { pieces, separator, operator } => {
                let mut rounds = Vec::new();
                while *operator != '?' || rounds.is_empty() {
                    let start = strip(input, if rounds.is_empty() { &[] } else { separator });
                    match start.and_then(|start| match_start(pieces, start)) {
                        Some((round, rest)) if rest.len() < input.len() => {
                            rounds.push(round);
                            input = rest;
                        }
                        _ => break,
                    }
                }
                if *operator == '+' && rounds.is_empty() {
                    return None;
                }
                for name in variables(pieces) {
                    let values = rounds.iter_mut().filter_map(|round| round.remove(name));
                    bindings.insert(name, Binding::Many(values.collect()));
                }
            }
        }
    }
    Some((bindings, input))
}

fn strip<'t>(input: &'t [TokenTree], expected: &[TokenTree]) -> Option<&'t [TokenTree]> {
    let (start, rest) = input.split_at_checked(expected.len())?;
    let same = |(a, b): (&TokenTree, &TokenTree)| {
        !matches!(a, TokenTree::Group(_)) && unmarked(&a.to_string()) == unmarked(&b.to_string())
    };
    start.iter().zip(expected).all(same).then_some(rest)
}

/// How many tokens at the start of `input` make up one such fragment.
fn fragment_length(fragment: &str, input: &[TokenTree]) -> Option<usize> {
    match (fragment, input.first()) {
        ("ident", Some(TokenTree::Ident(name))) if name != "_" => return Some(1),
        ("tt" | "lifetime", first) if is_punct(first, '\'') => return Some(2),
        ("tt", Some(_)) => {
            let joins = |pair: &&[TokenTree]| match pair {
                [TokenTree::Punct(a), TokenTree::Punct(b)] => {
                    a.spacing() == Spacing::Joint && is_operator(a.as_char(), b.as_char())
                }
                _ => false,
            };
            return Some(1 + input.windows(2).take_while(joins).count());
        }
        _ => {}
    }
    let tokens_left = |stream: ParseStream| {
        match fragment {
            "ty" => drop(stream.parse::<syn::Type>()?),
            "path" => drop(stream.parse::<syn::TypePath>()?),
            "expr" | "expr_2021" => drop(stream.parse::<Expr>()?),
            "item" => drop(stream.parse::<syn::Item>()?),
            "block" => drop(stream.parse::<syn::Block>()?),
            "meta" => drop(stream.parse::<syn::Meta>()?),
            "vis" => drop(stream.parse::<syn::Visibility>()?),
            "literal" => drop(stream.parse::<syn::Lit>()?),
            "pat" => drop(syn::Pat::parse_multi_with_leading_vert(stream)?),
            "pat_param" => drop(syn::Pat::parse_single(stream)?),
            "stmt" if stream.peek(syn::Token![let]) => drop(stream.parse::<syn::ExprLet>()?),
            "stmt" => drop(stream.parse::<Expr>()?),
            _ => return Err(stream.error("no match")),
        }
        Ok(stream.parse::<TokenStream>()?.into_iter().count())
    };
    Some(input.len() - tokens_left.parse2(input.iter().cloned().collect()).ok()?)
}

fn capture(fragment: &str, matched: &[TokenTree]) -> TokenStream {
    let mut tokens: TokenStream = matched.iter().cloned().collect();
    if ["tt", "ident", "lifetime", "vis"].contains(&fragment) {
        return tokens;
    }
    // `$x * 2` must not become `a + b * 2`.
    let is_value = fragment.starts_with("expr") || fragment == "literal";
    let binds_tightly = |tokens| {
        matches!(
            syn::parse2(tokens),
            Ok(Expr::Path(_)
                | Expr::Call(_)
                | Expr::MethodCall(_)
                | Expr::Field(_)
                | Expr::Macro(_))
        )
    };
    if is_value && matched.len() > 1 && !binds_tightly(tokens.clone()) {
        tokens = quote!((#tokens));
    }
    TokenTree::from(Group::new(Delimiter::None, tokens)).into()
}
