//! Gives the library's variables and items the shortest names that are free.
//!
//! A name is changed only if every use of it is plainly the library's own. Methods and fields keep
//! theirs: `x.len()` does not say whose `len` it calls.

use crate::library::{Kind, Library, ROOT, Unit};
use crate::mentions::Mentions;
use crate::minify::minify;
use crate::tokens::{
    self, ends_with_colons, ends_with_dot, format_captures, ident, is_punct, is_word,
};
use crate::tokens::{macro_call, starts_with_colons};
use proc_macro2::{TokenStream, TokenTree};
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use syn::visit::{self, Visit};

type Names = BTreeSet<String>;

pub fn shorten(library: &mut Library, live: &[bool], own: &Mentions) {
    let units = &library.units;
    let living = || library.living(live).map(|(_, unit)| unit);
    let in_modules = || living().filter(|unit| units[unit.parent].kind == Kind::Module);
    let items: Names = in_modules().map(|unit| unit.name.clone()).collect();
    let modules: Names =
        in_modules().filter(|u| u.kind == Kind::Module).map(|u| u.name.clone()).collect();

    let mut uses = Uses::default();
    uses.fixed.extend(own.all().cloned());
    for unit in living() {
        uses.add(code(unit), &modules);
        // `Debug` prints a type's name, and the renderer writes a macro's or a crate's.
        let is_fixed = units[unit.parent].kind != Kind::Module
            || unit.parent == ROOT
            || matches!(unit.kind, Kind::Macro { .. })
            || (unit.kind == Kind::Type && unit.mentions.has("Debug"))
            || (unit.kind == Kind::Use && !unit.body.ends_with(&unit.name));
        uses.fixed.extend(is_fixed.then(|| unit.name.clone()));
    }
    let defined =
        in_modules().filter(|unit| !matches!(unit.kind, Kind::Use | Kind::Opaque | Kind::Impl));
    let defined = defined.map(|unit| unit.name.clone()).collect();
    let item_names = uses.short_names(defined, 'A'..='Z');

    for (unit, _) in library.units.iter_mut().zip(live).filter(|(_, live)| **live) {
        let variables = variable_names(unit, &items).unwrap_or_default();
        let rename = |text: &str| {
            let renamed = tokens::replace(text.parse().unwrap_or_default(), &mut |before, rest| {
                let name =
                    rest.first().filter(|token| matches!(token, TokenTree::Ident(_)))?.to_string();
                let variable = variables.get(&name).filter(|_| is_variable(before, rest));
                Some((1, TokenTree::from(ident(variable.or(item_names.get(&name))?)).into()))
            });
            minify(renamed, unit.kind == Kind::MacroRule)
        };
        let (head, body) = (rename(&unit.head), rename(&unit.body));
        unit.name = item_names.get(&unit.name).unwrap_or(&unit.name).clone();
        unit.set_text(head, body);
    }
}

fn code(unit: &Unit) -> TokenStream {
    format!("{} {}", unit.head, unit.body).parse().unwrap_or_default()
}

fn is_variable(before: &[TokenTree], rest: &[TokenTree]) -> bool {
    let is_something_else = ends_with_dot(before)
        || ends_with_colons(before)
        || is_punct(before.last(), '\'')
        || is_word(before.last(), "fn")
        || is_word(before.iter().nth_back(1), "macro_rules")
        || starts_with_colons(&rest[1..])
        || macro_call(rest).is_some();
    !is_something_else
}

fn variable_names(unit: &Unit, items: &Names) -> Option<BTreeMap<String, String>> {
    let function = syn::parse2::<syn::ImplItemFn>(code(unit)).ok()?;
    let mut bindings = Bindings::default();
    bindings.visit_impl_item_fn(&function);
    let mut uses = Uses::default();
    uses.add(code(unit), &Names::new());
    // Here only format strings fix a name, as `is_variable` tells the other uses apart.
    uses.fixed = uses.captured.iter().chain(items).chain(&bindings.fields).cloned().collect();
    Some(uses.short_names(bindings.variables, 'a'..='z'))
}

#[derive(Default)]
struct Uses {
    counts: BTreeMap<String, usize>,
    /// Names that may belong to something outside the library.
    fixed: Names,
    captured: Names,
}

impl Uses {
    fn add(&mut self, code: TokenStream, modules: &Names) {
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
            TokenTree::Group(group) if is_word(before.iter().nth_back(1), "stringify") => {
                self.captured.extend(Mentions::of(group.stream()).items);
            }
            TokenTree::Literal(text) => {
                self.captured.extend(format_captures(&text.to_string()).map(String::from))
            }
            _ => {}
        });
    }

    /// The most used get the shortest.
    fn short_names(
        &self,
        names: Names,
        initials: std::ops::RangeInclusive<char>,
    ) -> BTreeMap<String, String> {
        let is_free = |name: &String| !self.fixed.contains(name) && !self.captured.contains(name);
        let mut names: Vec<_> =
            names.into_iter().filter(|name| name.len() > 1 && is_free(name)).collect();
        names.sort_by_key(|name| Reverse(self.counts.get(name)));
        let pairs = ('0'..='9')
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

#[derive(Default)]
struct Bindings {
    variables: Names,
    /// In `Point { x }`, the variable's name is a field's too.
    fields: Names,
}

impl Visit<'_> for Bindings {
    fn visit_pat_ident(&mut self, pattern: &syn::PatIdent) {
        let name = pattern.ident.to_string();
        self.variables
            .extend((!name.starts_with(char::is_uppercase) && name != "self").then_some(name));
        visit::visit_pat_ident(self, pattern);
    }

    fn visit_field_value(&mut self, field: &syn::FieldValue) {
        self.fields.insert(quote::ToTokens::to_token_stream(&field.member).to_string());
        visit::visit_field_value(self, field);
    }

    fn visit_field_pat(&mut self, field: &syn::FieldPat) {
        self.fields.insert(quote::ToTokens::to_token_stream(&field.member).to_string());
        visit::visit_field_pat(self, field);
    }
}
