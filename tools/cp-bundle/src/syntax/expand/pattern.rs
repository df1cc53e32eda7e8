//! The two sides of a macro rule, parsed.

use crate::syntax::tokens::{is_punct, list};
use proc_macro2::{Delimiter, TokenStream, TokenTree};

pub enum Piece {
    Token(TokenTree),
    Group(Delimiter, Vec<Piece>),
    /// `$name:fragment`. In a transcriber the fragment is empty.
    Variable {
        name: String,
        fragment: String,
    },
    /// `$( pieces ) separator operator`
    Repeat {
        pieces: Vec<Piece>,
        separator: Vec<TokenTree>,
        operator: char,
    },
}

pub fn parse(tokens: TokenStream, is_matcher: bool) -> Option<Vec<Piece>> {
    let tokens = list(tokens);
    let (mut rest, mut pieces) = (&tokens[..], Vec::new());
    while let Some(first) = rest.first() {
        let (piece, length) = match (first, rest.get(1).filter(|_| is_punct(Some(first), '$'))) {
            (_, Some(TokenTree::Ident(name))) if is_matcher => {
                (Piece::Variable { name: name.to_string(), fragment: rest.get(3)?.to_string() }, 4)
            }
            (_, Some(TokenTree::Ident(name))) => {
                (Piece::Variable { name: name.to_string(), fragment: String::new() }, 2)
            }
            (_, Some(TokenTree::Group(group))) => {
                let operator = |index: usize| "*+?".chars().find(|&c| is_punct(rest.get(index), c));
                // In `$(...)+*`, the first sign is a separator.
                let from = if operator(3).is_some() { 3 } else { 2 };
                let at = (from..5).find(|&index| operator(index).is_some())?;
                let (pieces, separator) =
                    (parse(group.stream(), is_matcher)?, rest[2..at].to_vec());
                (Piece::Repeat { pieces, separator, operator: operator(at)? }, at + 1)
            }
            (TokenTree::Group(group), _) => {
                (Piece::Group(group.delimiter(), parse(group.stream(), is_matcher)?), 1)
            }
            _ => (Piece::Token(first.clone()), 1),
        };
        pieces.push(piece);
        rest = &rest[length..];
    }
    Some(pieces)
}

/// The variables in `pieces`, at any depth.
pub fn variables(pieces: &[Piece]) -> Vec<&str> {
    let inside = |piece| match piece {
        &Piece::Token(_) => Vec::new(),
        Piece::Variable { name, .. } => vec![name.as_str()],
        Piece::Group(_, pieces) | Piece::Repeat { pieces, .. } => variables(pieces),
    };
    pieces.iter().flat_map(inside).collect()
}
