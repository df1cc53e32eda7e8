//! Restores dropped units that the compiler's errors ask for.

use super::Pruner;
use crate::library::{Kind, UnitId};
use crate::resolve::impl_header;
use cargo_metadata::diagnostic::Diagnostic;
use quote::ToTokens;

impl Pruner<'_> {
    /// False if the errors name nothing that was dropped.
    pub(super) fn repair(&mut self, errors: &[Diagnostic]) -> bool {
        let wanted: Vec<_> = errors.iter().flat_map(|error| self.wanted_by(error)).collect();
        for id in &wanted {
            self.dropped.remove(id);
            self.restored.insert(*id);
        }
        !wanted.is_empty()
    }

    fn wanted_by(&self, error: &Diagnostic) -> Vec<UnitId> {
        let labels = error.spans.iter().filter_map(|span| span.label.as_ref());
        let notes = error.children.iter().map(|child| &child.message);
        let texts: Vec<_> = std::iter::once(&error.message).chain(labels).chain(notes).collect();

        let bounds = texts.iter().flat_map(|text| missing_impls(text));
        let impls: Vec<_> =
            bounds.flat_map(|(trait_, type_)| self.closest_impls(trait_, type_)).collect();
        if !impls.is_empty() {
            return impls;
        }
        let quoted = error.message.split('`').skip(1).step_by(2);
        let names: Vec<_> = quoted.flat_map(words).collect();
        self.dropped
            .iter()
            .copied()
            .filter(|&id| names.contains(&&*self.library.units[id].name))
            .collect()
    }

    /// The dropped impls of a trait whose headers are most like the missing one's.
    fn closest_impls(&self, trait_: &str, type_: &str) -> Vec<UnitId> {
        let wanted = signature(trait_, type_);
        let likeness = |id: UnitId| {
            let header = impl_header(&self.library.units[id])?;
            let text = |part: &dyn ToTokens| part.to_token_stream().to_string();
            let found = signature(&text(&header.trait_?.1), &text(&header.self_ty));
            (found.0 == wanted.0).then(|| (found.1 == wanted.1, found.2 == wanted.2))
        };
        let impls = self.dropped.iter().filter(|&&id| self.library.units[id].kind == Kind::Impl);
        let ranked: Vec<_> = impls.filter_map(|&id| Some((likeness(id)?, id))).collect();
        let best = ranked.iter().map(|(likeness, _)| *likeness).max();
        ranked
            .into_iter()
            .filter(|(likeness, _)| Some(*likeness) == best)
            .map(|(_, id)| id)
            .collect()
    }
}

/// The traits and types in "the trait `T` is not implemented for `X`" and in "`X: T`".
fn missing_impls(text: &str) -> Vec<(&str, &str)> {
    let parts: Vec<_> = text.split('`').collect();
    if let [start, trait_, " is not implemented for ", type_, ..] = parts[..]
        && start.ends_with("the trait ")
    {
        return vec![(trait_, type_)];
    }
    let is_bound = text.contains("trait bound") || text.contains("doesn't satisfy");
    let quoted = parts.into_iter().skip(1).step_by(2).filter(|_| is_bound);
    quoted
        .filter_map(|bound| bound.split_once(": "))
        .map(|(type_, trait_)| (trait_, type_))
        .collect()
}

/// A header as (trait, type, the trait's arguments), free of paths, lifetimes and spaces.
fn signature(trait_: &str, type_: &str) -> (String, String, String) {
    let plain = |text: &str| {
        let text = text.replace(" :: ", "::");
        let pieces = text.split_inclusive(|c: char| !c.is_alphanumeric() && !"_:'".contains(c));
        let pieces = pieces.filter(|piece| !piece.starts_with('\''));
        pieces.filter_map(|piece| piece.rsplit("::").next()).collect::<String>().replace(' ', "")
    };
    let (trait_, type_) = (plain(trait_), plain(type_));
    let (name, arguments) = trait_.split_once('<').unwrap_or((&trait_, "Self>"));
    let arguments = arguments.replace("Self", &type_);
    (name.to_owned(), type_, arguments)
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}
