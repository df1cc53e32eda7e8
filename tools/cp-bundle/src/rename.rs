//! Gives the library's variables and items the shortest names that are free.
//!
//! A name is changed only if every use of it seems to be the library's own, and nothing can print
//! it. As `x.len()` does not say whose `len` it calls, the result must also make the same calls.

use crate::compiler::{Calls, Compiler};
use crate::emit;
use crate::model::Code;
use crate::model::draft::Kind;
use crate::model::library::{ROOT, Unit};
use crate::model::mentions::Mentions;
use crate::model::resolve::impl_header;
use crate::syntax::minify::{Quoting, minify};
use crate::syntax::tokens::{
    self, attribute, ends_with_colons, ends_with_dot, format_captures, ident, is_punct, is_word,
    macro_call, starts_with_colons,
};
use anyhow::Result;
use proc_macro2::{Delimiter, TokenStream, TokenTree};
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use syn::visit::{self, Visit};

type Names = BTreeSet<String>;
type Renaming = BTreeMap<String, String>;

pub fn shorten<'a>(code: Code<'a>, compiler: &Compiler, calls: &Calls) -> Result<Code<'a>> {
    let (mut members, mut tries_left) = (members(&code), 3);
    loop {
        let (short, names) = shortened(&code, &members);
        let file = emit::analysis(&short, true);
        let (report, new_calls, _) = compiler.instantiate(&file.text, false)?;
        let old_names: Renaming = names.into_iter().map(|(old, new)| (new, old)).collect();
        // A short name can also be a word in a symbol, so both sides are changed alike.
        if report.errors.is_empty() && new_calls.renamed(&old_names) == calls.renamed(&old_names) {
            return Ok(short);
        } else if members.is_empty() {
            return Ok(code);
        }
        // The errors point at the members that share a name with one of the standard library's.
        let spans = report.errors.iter().flat_map(|error| &error.spans);
        let words = spans
            .filter_map(|span| file.text.get(span.byte_start as usize..span.byte_end as usize));
        let removed = words
            .filter(|word| old_names.get(*word).is_some_and(|old| members.remove(old)))
            .count();
        tries_left -= 1;
        if removed == 0 || tries_left == 0 {
            members.clear();
        }
    }
}

/// The fields and methods that the libraries define. None if a judge may compile code that we cannot.
fn members(code: &Code) -> Names {
    let (units, mut names, mut called) = (&code.library.units, Names::new(), Names::new());
    for (_, unit) in code.living() {
        if unit.has_condition() {
            return Names::new();
        }
        let parent = &units[unit.parent];
        if unit.kind == Kind::Type
            && let Ok(item) = syn::parse_str::<syn::ItemStruct>(&unit.head)
        {
            names.extend(
                item.fields.iter().filter_map(|field| Some(field.ident.as_ref()?.to_string())),
            );
        } else if unit.kind == Kind::Function
            && parent.kind != Kind::Module
            && unit.name.contains('_')
            && impl_header(parent).is_none_or(|header| header.trait_.is_none())
        {
            names.insert(unit.name.clone());
        }
        tokens::walk(self::code(unit), &mut |_, rest| {
            let is_call = matches!(rest.get(1), Some(TokenTree::Group(group)) if group.delimiter() == Delimiter::Parenthesis);
            called.extend((is_call || starts_with_colons(&rest[1..])).then(|| rest[0].to_string()));
        });
    }
    // A function's name of one word, such as `next`, is nearly always the standard library's too.
    names.retain(|name| name.contains('_') || !called.contains(name));
    names
}

/// Also returns the new names of all but variables.
fn shortened<'a>(code: &Code<'a>, members: &Names) -> (Code<'a>, Renaming) {
    let (units, quoting) = (&code.library.units, &code.library.quoting);
    let living = || code.living().map(|(_, unit)| unit);
    let in_modules = || living().filter(|unit| units[unit.parent].kind == Kind::Module);
    let items: Names = in_modules().map(|unit| unit.name.clone()).collect();
    let modules: Names =
        in_modules().filter(|u| u.kind == Kind::Module).map(|u| u.name.clone()).collect();

    let mut uses = Uses::default();
    let mut pinned: Names = code.own.mentions.all().cloned().collect();
    for unit in living() {
        uses.add(self::code(unit), &modules, quoting);
        // The renderer writes a macro's name, and a crate's.
        let is_pinned = unit.parent == ROOT
            || matches!(unit.kind, Kind::Macro { .. })
            || (unit.kind == Kind::Use && !unit.body.ends_with(&unit.name));
        pinned.extend(is_pinned.then(|| unit.name.clone()));
        uses.fixed.extend((units[unit.parent].kind != Kind::Module).then(|| unit.name.clone()));
    }
    uses.fixed.retain(|name| !members.contains(name) || items.contains(name));
    uses.fixed.extend(pinned);
    let defined =
        in_modules().filter(|unit| !matches!(unit.kind, Kind::Use | Kind::Opaque | Kind::Impl));
    let names = uses.short_names(
        defined.map(|unit| unit.name.clone()).chain(members.iter().cloned()).collect(),
        'A'..='Z',
    );

    let mut short = code.clone();
    for (id, unit) in code.living() {
        let variables = variable_names(unit, &items, quoting).unwrap_or_default();
        // A macro's `$names` are its own, so each rule starts the alphabet again.
        let mut parameters = Vec::new();
        let mut rename = |text: &str| {
            let renamed = tokens::replace(text.parse().unwrap_or_default(), &mut |before, rest| {
                let name =
                    rest.first().filter(|token| matches!(token, TokenTree::Ident(_)))?.to_string();
                let new = if unit.kind == Kind::MacroRule
                    && is_punct(before.last(), '$')
                    && name != "crate"
                {
                    parameters.extend((!parameters.contains(&name)).then(|| name.clone()));
                    let index = parameters.iter().position(|known| *known == name)?;
                    ('a'..='z').nth(index).map_or(format!("a{index}"), String::from)
                } else {
                    variables
                        .get(&name)
                        .filter(|_| is_variable(before, rest))
                        .or(names.get(&name))?
                        .clone()
                };
                Some((1, TokenTree::from(ident(&new)).into()))
            });
            minify(renamed, unit.kind == Kind::MacroRule, quoting)
        };
        let (head, body) = (rename(&unit.head), rename(&unit.body));
        let renamed = &mut short.library.units[id];
        renamed.name = names.get(&unit.name).unwrap_or(&unit.name).clone();
        renamed.set_text(head, body);
    }
    (short, names)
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

fn variable_names(unit: &Unit, items: &Names, quoting: &Quoting) -> Option<Renaming> {
    let function = syn::parse2::<syn::ImplItemFn>(code(unit)).ok()?;
    let mut bindings = Bindings::default();
    bindings.visit_impl_item_fn(&function);
    let mut uses = Uses::default();
    uses.add(code(unit), &Names::new(), quoting);
    // Here only format strings fix a name, as `is_variable` tells the other uses apart.
    uses.fixed = uses.captured.iter().chain(items).chain(&bindings.fields).cloned().collect();
    Some(uses.short_names(bindings.variables, 'a'..='z'))
}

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
struct Uses {
    counts: BTreeMap<String, usize>,
    /// Names that may belong to something outside the library.
    fixed: Names,
    /// Names that the program can print, or that a format string takes.
    captured: Names,
}

impl Uses {
    fn add(&mut self, code: TokenStream, modules: &Names, quoting: &Quoting) {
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
    fn short_names(&self, names: Names, initials: std::ops::RangeInclusive<char>) -> Renaming {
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
