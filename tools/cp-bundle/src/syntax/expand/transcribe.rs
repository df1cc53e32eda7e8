//! Writes out a rule's body with the matched fragments filled in.

use super::hygiene::Marker;
use super::matcher::{Binding, Bindings};
use super::pattern::{Piece, variables};
use crate::syntax::tokens::ident;
use proc_macro2::{Group, TokenStream, TokenTree};
use quote::{TokenStreamExt, quote};

pub struct Writer<'a> {
    pub bindings: &'a Bindings<'a>,
    pub home: &'a TokenStream,
    pub marker: &'a Marker,
}

impl Writer<'_> {
    /// `rounds` says which round each enclosing repetition is in.
    pub fn write(&self, pieces: &[Piece], rounds: &mut Vec<usize>) -> Option<TokenStream> {
        let mut output = TokenStream::new();
        for piece in pieces {
            match piece {
                Piece::Token(token) => output.append(self.marker.mark(token)?),
                Piece::Group(delimiter, inside) => {
                    output.append(TokenTree::from(Group::new(
                        *delimiter,
                        self.write(inside, rounds)?,
                    )));
                }
                Piece::Variable { name, .. } if name == "crate" => output.extend(self.home.clone()),
                Piece::Variable { name, .. } => match self.look_up(name, rounds) {
                    Some(Binding::One(tokens)) => output.extend(tokens.clone()),
                    Some(Binding::Many(_)) => return None,
                    // It belongs to a macro that this one defines.
                    None => {
                        let name = ident(name);
                        output.extend(quote!($#name));
                    }
                },
                Piece::Repeat { pieces, separator, .. } => {
                    let length = |name| match self.look_up(name, rounds)? {
                        Binding::Many(values) => Some(values.len()),
                        Binding::One(_) => None,
                    };
                    for round in 0..variables(pieces).into_iter().find_map(length)? {
                        output.extend(separator.iter().filter(|_| round > 0).cloned());
                        rounds.push(round);
                        output.extend(self.write(pieces, rounds)?);
                        rounds.pop();
                    }
                }
            }
        }
        Some(output)
    }

    fn look_up(&self, name: &str, rounds: &[usize]) -> Option<&Binding> {
        rounds.iter().try_fold(self.bindings.get(name)?, |binding, &round| match binding {
            Binding::Many(values) => values.get(round),
            Binding::One(_) => Some(binding),
        })
    }
}
