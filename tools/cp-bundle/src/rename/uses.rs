//! Counts how names are used, and finds those that must stay as they are.

use super::{Names, Renaming};
use crate::model::mentions::Mentions;
use crate::syntax::minify::Quoting;
use crate::syntax::tokens::{
    self, attribute, ends_with_colons, ends_with_dot, format_captures, is_punct, macro_call,
};
use proc_macro2::{Delimiter, TokenStream, TokenTree};
use std::cmp::Reverse;
use std::collections::BTreeMap;

/// The names in the quoting macro call, or the type that derives `Debug`, that `tokens` start with.
fn printable(tokens: &[TokenTree], quoting: &Quoting) -> Names {
    let derives_debug =
        attribute(tokens).is_some_and(|(_, contents)| Mentions::of(contents).has("Debug"));
    let shown = if derives_debug {
        let is_end = |token: &TokenTree| {
            is_punct(Some(token), ';')
                || matches!(token, TokenTree::Group(group) if group.delimiter() == Delimiter::Brace)
        };
        tokens.split_inclusive(is_end).next().into_iter().flatten().cloned().collect()
    } else {
        quoting.arguments(tokens).map(|arguments| arguments.stream()).unwrap_or_default()
    };
    Mentions::of(shown).all().cloned().collect()
}

#[derive(Default)]
pub struct Uses {
    counts: BTreeMap<String, usize>,
    /// Names that may belong to something outside the library.
    pub fixed: Names,
    /// Names that the program can print, or that a format string takes.
    pub captured: Names,
}

impl Uses {
    pub fn add(&mut self, code: TokenStream, modules: &Names, quoting: &Quoting) {
        tokens::walk(code.clone(), &mut |_, rest| self.captured.extend(printable(rest, quoting)));
        tokens::walk(code, &mut |before, rest| match &rest[0] {
            TokenTree::Ident(name) => {
                *self.counts.entry(name.to_string()).or_default() += 1;
                let owner = before.iter().nth_back(2).map(ToString::to_string).unwrap_or_default();
                let is_ours =
                    modules.contains(&owner) || ["crate", "self", "super"].contains(&&*owner);
                if ends_with_dot(before)
                    || macro_call(rest).is_some()
                    || (ends_with_colons(before) && !is_ours)
                {
                    self.fixed.insert(name.to_string());
                }
            }
            TokenTree::Literal(text) => {
                self.captured.extend(format_captures(&text.to_string()).map(String::from))
            }
            _ => {}
        });
    }

    /// The most used get the shortest.
    pub fn short_names(&self, names: Names, initials: std::ops::RangeInclusive<char>) -> Renaming {
        let is_free = |name: &String| !self.fixed.contains(name) && !self.captured.contains(name);
        let mut names: Vec<_> =
            names.into_iter().filter(|name| name.len() > 1 && is_free(name)).collect();
        names.sort_by_key(|name| Reverse(self.counts.get(name)));
        let pairs = ('0'..='9')
            .chain('A'..='Z')
            .filter(|second| second.is_ascii_digit() || initials.contains(second))
            .flat_map(|second| initials.clone().map(move |first| format!("{first}{second}")));
        // `u8`, `i8` and the like are types.
        let short =
            initials.clone().map(String::from).chain(pairs).filter(|name| !name.ends_with('8'));
        names
            .into_iter()
            .zip(short.filter(|name| is_free(name) && !self.counts.contains_key(name)))
            .collect()
    }
}
