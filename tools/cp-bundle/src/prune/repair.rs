//! Restores dropped units that the compiler's errors ask for.

use super::Pruner;
use crate::library::{Unit, UnitId};
use crate::resolve::impl_header;
use crate::tokens::is_word_character;
use cargo_metadata::diagnostic::Diagnostic;
use quote::ToTokens;
use std::collections::BTreeSet;

/// An impl's header, free of paths, lifetimes and spaces.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Header {
    trait_: String,
    type_: String,
    arguments: String,
}

impl Pruner<'_> {
    /// False if the errors name nothing that was dropped.
    pub(super) fn repair(&mut self, errors: &[Diagnostic]) -> bool {
        let units = &self.library.units;
        let missing: BTreeSet<_> = errors.iter().flat_map(texts).flat_map(missing_impls).collect();
        let dropped = self.dropped.iter().copied();
        let impls: Vec<_> =
            dropped.clone().filter_map(|id| Some((id, Header::of(&units[id])?))).collect();
        let matching = |is_like: fn(&Header, &Header) -> bool| -> Vec<UnitId> {
            let is_missing = |found| missing.iter().any(|wanted| is_like(found, wanted));
            impls.iter().filter(|(_, found)| is_missing(found)).map(|(id, _)| *id).collect()
        };
        let quoted = errors.iter().flat_map(|error| error.message.split('`').skip(1).step_by(2));
        let names: BTreeSet<_> =
            quoted.flat_map(|text| text.split(|c| !is_word_character(c))).collect();
        let named =
            dropped.filter(|&id| !units[id].name.is_empty() && names.contains(&*units[id].name));
        let is_named = |found: &Header| {
            found.type_.split(|c| !is_word_character(c)).any(|w| w.len() > 1 && names.contains(w))
        };

        // Aliases and generics can hide the exact impl. Only then is a wider guess worth its bytes.
        let guesses = [
            matching(|a, b| a == b),
            named.collect(),
            matching(|a, b| a.trait_ == b.trait_ && a.type_ == b.type_),
            matching(|a, b| a.trait_ == b.trait_),
            // An error about an operator, such as indexing, names the type alone.
            impls.iter().filter(|(_, found)| is_named(found)).map(|(id, _)| *id).collect(),
        ];
        let Some(wanted) = guesses.into_iter().find(|guess| !guess.is_empty()) else {
            return false;
        };
        self.dropped.retain(|id| !wanted.contains(id));
        self.restored.extend(wanted);
        true
    }
}

fn texts(error: &Diagnostic) -> impl Iterator<Item = &str> {
    let labels = error.spans.iter().filter_map(|span| span.label.as_deref());
    let notes = error.children.iter().map(|child| child.message.as_str());
    std::iter::once(error.message.as_str()).chain(labels).chain(notes)
}

/// From "the trait `T` is not implemented for `X`", and from "the trait bound `X: T`".
fn missing_impls(text: &str) -> Vec<Header> {
    let parts: Vec<_> = text.split('`').collect();
    if let [start, trait_, " is not implemented for ", type_, ..] = parts[..]
        && start.ends_with("the trait ")
    {
        return vec![Header::new(trait_, type_)];
    }
    let is_bound = text.contains("trait bound") || text.contains("doesn't satisfy");
    let quoted = parts.into_iter().skip(1).step_by(2).filter(|_| is_bound);
    let bounds = quoted.filter_map(|bound| bound.split_once(": "));
    bounds.map(|(type_, trait_)| Header::new(trait_, type_)).collect()
}

impl Header {
    fn new(trait_: &str, type_: &str) -> Self {
        let plain = |text: &str| {
            let text = text.replace(" :: ", "::");
            let pieces = text.split_inclusive(|c| !is_word_character(c) && !":'".contains(c));
            let pieces = pieces.filter(|piece| !piece.starts_with('\''));
            pieces
                .filter_map(|piece| piece.rsplit("::").next())
                .collect::<String>()
                .replace(' ', "")
        };
        let (trait_, type_) = (plain(trait_), plain(type_));
        // `Add` is short for `Add<Self>`.
        let (name, arguments) = trait_.split_once('<').unwrap_or((&trait_, "Self>"));
        Self { trait_: name.to_owned(), arguments: arguments.replace("Self", &type_), type_ }
    }

    fn of(unit: &Unit) -> Option<Self> {
        let header = impl_header(unit)?;
        let text = |part: &dyn ToTokens| part.to_token_stream().to_string();
        Some(Self::new(&text(&header.trait_?.1), &text(&header.self_ty)))
    }
}
