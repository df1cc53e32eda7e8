//! Small tools for stages that work on tokens, which is the only way to see inside macros.

use anyhow::{Result, anyhow};
use proc_macro2::{Delimiter, Group, Ident, Spacing, Span, TokenStream, TokenTree};
use std::collections::BTreeMap;

pub fn lex(text: &str) -> Result<TokenStream> {
    text.parse().map_err(|error| anyhow!("{error}: {text:.200}"))
}

pub fn list(tokens: TokenStream) -> Vec<TokenTree> {
    tokens.into_iter().collect()
}

pub fn ident(name: &str) -> Ident {
    match name.strip_prefix("r#") {
        Some(raw) => Ident::new_raw(raw, Span::call_site()),
        None => Ident::new(name, Span::call_site()),
    }
}

/// A group with the same brackets and new contents.
pub fn regroup(group: &Group, contents: TokenStream) -> TokenTree {
    let mut new = Group::new(group.delimiter(), contents);
    new.set_span(group.span());
    new.into()
}

pub fn split_at_commas(tokens: TokenStream) -> Vec<TokenStream> {
    let tokens = list(tokens);
    let pieces = tokens.split(|token| is_punct(Some(token), ',')).filter(|piece| !piece.is_empty());
    pieces.map(|piece| piece.iter().cloned().collect()).collect()
}

pub fn is_punct(token: Option<&TokenTree>, symbol: char) -> bool {
    matches!(token, Some(TokenTree::Punct(punct)) if punct.as_char() == symbol)
}

pub fn is_word(token: Option<&TokenTree>, word: &str) -> bool {
    matches!(token, Some(TokenTree::Ident(ident)) if ident == word)
}

pub fn is_word_character(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

/// `text` with each whole word replaced as `names` says.
pub fn with_words_replaced(text: &str, names: &BTreeMap<String, String>) -> String {
    let pieces = text.split_inclusive(|c| !is_word_character(c)).flat_map(|piece| {
        let (word, end) = piece.split_at(piece.trim_end_matches(|c| !is_word_character(c)).len());
        [names.get(word).map_or(word, String::as_str), end]
    });
    pieces.collect()
}

/// An identifier that is not a keyword.
pub fn is_name(token: Option<&TokenTree>) -> bool {
    const KEYWORDS: &str = "as break const dyn else for if impl in let match move mut pub ref \
                            return static use where while";
    matches!(token, Some(TokenTree::Ident(ident)) if !KEYWORDS.split(' ').any(|k| ident == k))
}

/// Calls `visit` at every token, inside groups too, with the tokens before it and from it on.
pub fn walk(tokens: TokenStream, visit: &mut impl FnMut(&[TokenTree], &[TokenTree])) {
    let tokens = list(tokens);
    for (index, token) in tokens.iter().enumerate() {
        visit(&tokens[..index], &tokens[index..]);
        if let TokenTree::Group(group) = token {
            walk(group.stream(), visit);
        }
    }
}

/// How many tokens to take away, and what to put in their place.
pub type Replacement = (usize, TokenStream);

/// Like `walk`, but `edit` may replace tokens. What it puts in is not visited.
pub fn replace(
    tokens: TokenStream,
    edit: &mut impl FnMut(&[TokenTree], &[TokenTree]) -> Option<Replacement>,
) -> TokenStream {
    let tokens = list(tokens);
    let (mut output, mut index) = (Vec::with_capacity(tokens.len()), 0);
    while let Some(token) = tokens.get(index) {
        match (edit(&tokens[..index], &tokens[index..]), token) {
            (Some((taken, new)), _) => {
                output.extend(new);
                index += taken - 1;
            }
            (None, TokenTree::Group(group)) => {
                output.push(regroup(group, replace(group.stream(), edit)))
            }
            (None, _) => output.push(token.clone()),
        }
        index += 1;
    }
    output.into_iter().collect()
}

/// The name and arguments of the macro call that `tokens` start with.
pub fn macro_call(tokens: &[TokenTree]) -> Option<(&Ident, &Group)> {
    match tokens {
        [TokenTree::Ident(name), bang, TokenTree::Group(arguments), ..]
            if is_punct(Some(bang), '!') && is_name(tokens.first()) =>
        {
            Some((name, arguments))
        }
        _ => None,
    }
}

/// The length and contents of the attribute, outer or inner, that `tokens` start with.
pub fn attribute(tokens: &[TokenTree]) -> Option<(usize, TokenStream)> {
    let length = if is_punct(tokens.get(1), '!') { 3 } else { 2 };
    match tokens.get(length - 1) {
        Some(TokenTree::Group(group))
            if is_punct(tokens.first(), '#') && group.delimiter() == Delimiter::Bracket =>
        {
            Some((length, group.stream()))
        }
        _ => None,
    }
}

pub fn starts_with_colons(tokens: &[TokenTree]) -> bool {
    matches!(tokens.first(), Some(TokenTree::Punct(p)) if p.as_char() == ':' && p.spacing() == Spacing::Joint)
        && is_punct(tokens.get(1), ':')
}

pub fn ends_with_colons(tokens: &[TokenTree]) -> bool {
    starts_with_colons(&tokens[tokens.len().saturating_sub(2)..])
}

/// Whether a field or a method comes next: one dot, not a range's two.
pub fn ends_with_dot(tokens: &[TokenTree]) -> bool {
    is_punct(tokens.last(), '.') && !is_punct(tokens.iter().nth_back(1), '.')
}

/// Whether a `::` after `before` starts a path, and does not continue one.
pub fn is_path_start(before: &[TokenTree]) -> bool {
    let is_arrow = matches!(before.iter().nth_back(1), Some(TokenTree::Punct(p)) if "-=".contains(p.as_char()));
    let closes_generics = is_punct(before.last(), '>') && !is_arrow;
    !is_name(before.last()) && !closes_generics
}

/// The names that a format string might capture, as in `"{name}"` and `"{:width$}"`.
pub fn format_captures(literal: &str) -> impl Iterator<Item = &str> {
    let fields = literal.split('{').skip(1).filter_map(|rest| Some(rest.split_once('}')?.0));
    let words = fields.flat_map(|field| field.split(|c| !is_word_character(c)));
    words
        .map(|word| word.trim_start_matches(|c: char| c.is_ascii_digit()))
        .filter(|w| !w.is_empty())
}

pub fn has(attrs: &[syn::Attribute], name: &str) -> bool {
    attrs.iter().any(|attr| attr.path().is_ident(name))
}
