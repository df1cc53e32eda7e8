//! Expands the `macro_rules!` calls that make items, so that pruning can see those items.
//!
//! Calls inside function bodies, and any that this cannot expand, are left to the compiler.

mod hygiene;
mod matcher;
mod pattern;
#[cfg(test)]
mod tests;
mod transcribe;

use crate::syntax::tokens::{self, list, macro_call};
use pattern::Piece;
use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};

pub use hygiene::{settle, unmarked};

pub struct Macro {
    rules: Vec<(Vec<Piece>, Vec<Piece>)>,
}

/// The matcher and the transcriber of each rule in a macro's definition.
pub fn rules(definition: TokenStream) -> Vec<(Group, Group)> {
    let mut groups = definition.into_iter().filter_map(|token| match token {
        TokenTree::Group(group) => Some(group),
        _ => None,
    });
    std::iter::from_fn(|| groups.next().zip(groups.next())).collect()
}

impl Macro {
    pub fn parse(definition: TokenStream) -> Option<Self> {
        let parse = |(matcher, body): (Group, Group)| {
            pattern::parse(matcher.stream(), true).zip(pattern::parse(body.stream(), false))
        };
        Some(Self { rules: rules(definition).into_iter().map(parse).collect::<Option<_>>()? })
    }

    /// `home` replaces `$crate`, and `call` is a number that no other expansion has.
    pub fn expand(
        &self,
        arguments: TokenStream,
        home: &TokenStream,
        call: usize,
    ) -> Option<TokenStream> {
        let input = list(arguments.clone());
        let matched = |(pattern, body)| Some((matcher::match_all(pattern, &input)?, body));
        let (bindings, body) =
            self.rules.iter().map(|(p, b)| (&p[..], &b[..])).find_map(matched)?;
        let marker = hygiene::Marker::new(arguments, call);
        let writer = transcribe::Writer { bindings: &bindings, home, marker: &marker };
        let code = writer.write(body, &mut Vec::new())?;
        // The brackets that keep an expression whole would show in its text.
        let mut is_garbled = false;
        tokens::walk(code.clone(), &mut |_, rest| {
            let call =
                macro_call(rest).filter(|(name, _)| unmarked(&name.to_string()) == "stringify");
            is_garbled |= call.is_some_and(|(_, text)| text.stream().to_string().contains('('));
        });
        (!is_garbled).then(|| open_fragments(code))
    }
}

/// Removes the invisible brackets round matched fragments, except in the arguments of further
/// macro calls, where a fragment must still count as one token.
fn open_fragments(code: TokenStream) -> TokenStream {
    tokens::replace(code, &mut |_, rest| match &rest[0] {
        _ if macro_call(rest).is_some() => Some((3, rest[..3].iter().cloned().collect())),
        TokenTree::Group(group) if group.delimiter() == Delimiter::None => {
            Some((1, open_fragments(group.stream())))
        }
        _ => None,
    })
}
