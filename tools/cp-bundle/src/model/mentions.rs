//! The names that a piece of code might be using. Listing too many is safe; too few is not.

use crate::syntax::conditions::{Condition, Site};
use crate::syntax::tokens::{
    ends_with_colons, ends_with_dot, format_captures, is_punct, is_word, list, macro_call,
};
use proc_macro2::{TokenStream, TokenTree};
use std::collections::BTreeSet;

#[derive(Clone, Default)]
pub struct Mentions {
    /// Might be items of a module.
    pub items: BTreeSet<String>,
    /// Might be methods or constants of a type or a trait.
    pub members: BTreeSet<String>,
    /// Called as macros. `concat!` keeps no function that is called `concat`.
    pub macros: BTreeSet<String>,
    /// Defined inside this code, so perhaps implementing a trait's item, which must then stay.
    pub defined: BTreeSet<String>,
    /// It has a `#[cfg]` that the judge's compiler decides, and so code that ours may never see.
    pub has_open_attribute: bool,
    /// It has such a `cfg!`, and so code that ours checks, but may never find to run.
    pub has_open_macro: bool,
}

impl Mentions {
    pub fn of(code: TokenStream) -> Self {
        let mut mentions = Self::default();
        mentions.add(code, false);
        mentions
    }

    pub fn add(&mut self, code: TokenStream, in_macro: bool) {
        let tokens = list(code);
        for (index, token) in tokens.iter().enumerate() {
            let before = &tokens[..index];
            if let Some(found) = Condition::at(before, &tokens[index..]).filter(Condition::is_open)
            {
                self.has_open_macro |= found.site == Site::Macro;
                self.has_open_attribute |= found.site != Site::Macro;
            }
            match token {
                TokenTree::Group(group) => {
                    let is_call = macro_call(&tokens[index.saturating_sub(2)..]).is_some();
                    self.add(group.stream(), in_macro || is_call);
                }
                TokenTree::Literal(text) if in_macro => {
                    self.items.extend(format_captures(&text.to_string()).map(String::from));
                }
                // A macro's `$value` stands for what its caller names.
                TokenTree::Ident(name) if is_punct(before.last(), '$') && name != "crate" => {}
                TokenTree::Ident(name) if macro_call(&tokens[index..]).is_some() => {
                    self.macros.insert(name.to_string());
                }
                TokenTree::Ident(name) => {
                    let name = name.to_string();
                    let is_defined =
                        is_word(before.last(), "fn") || is_word(before.last(), "const");
                    // `call!(len)` may expand to `x.len()`, so a macro's argument may be a member.
                    if in_macro || is_defined || ends_with_dot(before) || ends_with_colons(before) {
                        self.members.insert(name.clone());
                    }
                    if is_defined {
                        self.defined.insert(name.clone());
                    }
                    if !ends_with_dot(before) && !is_word(before.last(), "fn") {
                        self.items.insert(name);
                    }
                }
                _ => {}
            }
        }
    }

    pub fn all(&self) -> impl Iterator<Item = &String> {
        self.values().chain(&self.macros)
    }

    /// All but the macros.
    pub fn values(&self) -> impl Iterator<Item = &String> {
        self.items.iter().chain(&self.members)
    }

    pub fn has(&self, name: &str) -> bool {
        self.items.contains(name) || self.members.contains(name) || self.macros.contains(name)
    }
}
