//! Restores dropped units that the compiler's errors ask for.

use super::Pruner;
use crate::model::draft::Kind;
use crate::model::library::{Unit, UnitId};
use crate::model::resolve::impl_header;
use crate::syntax::tokens::is_word_character;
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
        let units = &self.code.library.units;
        let missing: BTreeSet<_> = errors.iter().flat_map(missing_impls).collect();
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
        let is_named = |found: &Header| words(&found.type_).any(|word| names.contains(word));

        // An error may ask for `Add<u64>` where the impl says `Add<Digit>` or `Add<T>`. Each guess
        // restores more code than the one before, so the first that finds anything is used.
        let guesses = [
            matching(|a, b| a == b),
            named.collect(),
            matching(|a, b| a.trait_ == b.trait_ && a.type_ == b.type_),
            matching(|a, b| a.trait_ == b.trait_),
            // An error about an operator, such as indexing, names the type alone.
            impls.iter().filter(|(_, found)| is_named(found)).map(|(id, _)| *id).collect(),
        ];
        let wanted = guesses.into_iter().find(|guess| !guess.is_empty());
        self.restore(wanted.unwrap_or_default())
    }

    /// Restores the impls whose trait and type are both in the names of `functions`, or else
    /// either.
    pub(super) fn restore_impls_named_in(&mut self, functions: &[&str]) -> bool {
        let names: BTreeSet<_> = functions.iter().flat_map(|name| words(name)).collect();
        let impls = self
            .dropped
            .iter()
            .filter_map(|&id| Some((id, Header::of(&self.code.library.units[id])?)));
        let likeness = |found: Header| {
            [found.trait_, found.type_]
                .iter()
                .filter(|part| words(part).any(|word| names.contains(word)))
                .count()
        };
        let ranked: Vec<_> = impls.map(|(id, found)| (likeness(found), id)).collect();
        let best = ranked.iter().map(|entry| entry.0).fold(1, usize::max);
        self.restore(ranked.into_iter().filter(|entry| entry.0 == best).map(|entry| entry.1))
    }

    pub(super) fn restore_all_impls(&mut self) -> bool {
        let is_impl = |&id: &UnitId| self.code.library.units[id].kind == Kind::Impl;
        self.restore(self.dropped.iter().copied().filter(is_impl).collect::<Vec<_>>())
    }

    /// False if there is none.
    pub(super) fn restore(&mut self, units: impl IntoIterator<Item = UnitId>) -> bool {
        let before = self.dropped.len();
        for id in units {
            self.dropped.remove(&id);
            self.restored.insert(id);
        }
        self.refresh();
        self.dropped.len() < before
    }
}

/// Without single letters, which are type parameters.
fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c| !is_word_character(c)).filter(|word| word.len() > 1)
}

/// The impls that an unmet bound asks for. The compiler gives them only as code quoted in its
/// prose: a bound, or in a label or a help a trait and then a type.
fn missing_impls(error: &Diagnostic) -> Vec<Header> {
    if !error.code.as_ref().is_some_and(|code| ["E0277", "E0599"].contains(&code.code.as_str())) {
        return Vec::new();
    }
    let labels = error.spans.iter().filter_map(|span| span.label.as_deref());
    let notes = labels.chain(error.children.iter().map(|child| child.message.as_str()));
    let quoted = |text| str::split(text, '`').skip(1).step_by(2).collect::<Vec<_>>();
    let mut missing = Vec::new();
    for text in notes.chain([error.message.as_str()]) {
        // Further lines list the impls that do exist.
        let quoted = quoted(text.lines().next().unwrap_or_default());
        if let [trait_, type_] = quoted[..] {
            missing.push(Header::new(trait_, type_));
        }
        let bounds = quoted.iter().filter_map(|bound| bound.split_once(": "));
        missing.extend(bounds.map(|(type_, trait_)| Header::new(trait_, type_)));
    }
    missing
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

#[test]
fn an_error_names_the_impl_to_restore() {
    let cases = [
        ("E0277", "the trait bound `big::Int: Neg` is not satisfied", Some(("Neg", "Int"))),
        (
            "E0277",
            "the trait `Add<u8>` is not implemented for `&'a Int`",
            Some(("Add<u8>", "&Int")),
        ),
        ("E0277", "the trait `ops::Mul` is not implemented for `Int`", Some(("Mul<Int>", "Int"))),
        ("E0599", "`Words<u8>: Iterator`", Some(("Iterator", "Words<u8>"))),
        ("E0277", "these implement it:\n`Other: Neg`", None),
        ("E0308", "expected `Int`, found `u8`", None),
    ];
    for (code, message, expected) in cases {
        let error = serde_json::json!({
            "message": message, "code": { "code": code }, "level": "error", "spans": [], "children": [],
        });
        let expected = expected.map(|(trait_, type_)| Header::new(trait_, type_));
        let missing = missing_impls(&serde_json::from_value(error).unwrap());
        assert!(missing == Vec::from_iter(expected), "{message}");
    }
}
