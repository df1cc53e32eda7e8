//! Gives the library's variables and items the shortest names that are free.
//!
//! A name is changed only if every use of it seems to be the library's own, and nothing can print
//! it. As `x.len()` does not say whose `len` it calls, the result must also make the same calls.

mod uses;
mod variables;

use crate::compiler::{Calls, Compiler};
use crate::emit;
use crate::model::Code;
use crate::model::draft::Kind;
use crate::model::graph::Naming;
use crate::model::library::{ROOT, Unit};
use crate::model::resolve::impl_header;
use crate::syntax::minify::minify;
use crate::syntax::tokens::{self, ident, is_punct, lex, starts_with_colons};
use anyhow::Result;
use proc_macro2::{Delimiter, TokenStream, TokenTree};
use std::collections::{BTreeMap, BTreeSet};
use uses::Uses;
use variables::{is_variable, variable_names};

type Names = BTreeSet<String>;
type Renaming = BTreeMap<String, String>;

pub fn shorten<'a>(code: Code<'a>, compiler: &Compiler, calls: &Calls) -> Result<Code<'a>> {
    let (mut members, mut tries_left) = (members(&code)?, 3);
    loop {
        let (short, names) = shortened(&code, &members)?;
        let file = emit::analysis(&short, true);
        let (report, new_calls, _) = compiler.instantiate(&file.text, false)?;
        let old_names: Renaming = names.into_iter().map(|(old, new)| (new, old)).collect();
        // A new name such as `I` may also be a word in one of std's symbols. Mapping only the new
        // side back would then show a difference where there is none.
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

/// The fields and methods that the libraries define. None if a judge may compile code that we
/// cannot.
fn members(code: &Code) -> Result<Names> {
    let (units, mut names, mut called) = (&code.library.units, Names::new(), Names::new());
    for (_, unit) in code.living() {
        if unit.mentions.has_open_attribute {
            return Ok(Names::new());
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
        tokens::walk(tokens_of(unit)?, &mut |_, rest| {
            let is_call = matches!(rest.get(1), Some(TokenTree::Group(group)) if group.delimiter() == Delimiter::Parenthesis);
            called.extend((is_call || starts_with_colons(&rest[1..])).then(|| rest[0].to_string()));
        });
    }
    // A function's name of one word, such as `next`, is nearly always the standard library's too.
    names.retain(|name| name.contains('_') || !called.contains(name));
    Ok(names)
}

/// Also returns the new names of all but variables.
fn shortened<'a>(code: &Code<'a>, members: &Names) -> Result<(Code<'a>, Renaming)> {
    let (units, quoting) = (&code.library.units, &code.library.quoting);
    let living = || code.living().map(|(_, unit)| unit);
    let in_modules = || living().filter(|unit| units[unit.parent].kind == Kind::Module);
    let items: Names = in_modules().map(|unit| unit.name.clone()).collect();
    let modules: Names =
        in_modules().filter(|u| u.kind == Kind::Module).map(|u| u.name.clone()).collect();

    let mut uses = Uses::default();
    let mut pinned: Names = code.own.mentions.all().cloned().collect();
    for unit in living() {
        uses.add(tokens_of(unit)?, &modules, quoting);
        // `emit` writes these names from outside the unit's text, where they would not be renamed.
        let is_pinned = unit.parent == ROOT
            || matches!(unit.kind, Kind::Macro { .. })
            || (unit.kind == Kind::Use && !unit.body.ends_with(&unit.name));
        pinned.extend(is_pinned.then(|| unit.name.clone()));
        uses.fixed.extend((units[unit.parent].kind != Kind::Module).then(|| unit.name.clone()));
    }
    uses.fixed.retain(|name| !members.contains(name) || items.contains(name));
    let root_names = code.root_names(Naming::Short);
    uses.fixed.extend(pinned.into_iter().chain(root_names.values().cloned()));
    let defined =
        in_modules().filter(|unit| !matches!(unit.kind, Kind::Use | Kind::Opaque | Kind::Impl));
    let mut names = uses.short_names(
        defined.map(|unit| unit.name.clone()).chain(members.iter().cloned()).collect(),
        'A'..='Z',
    );

    let quoting = &quoting.renamed(&root_names);
    names.extend(root_names);

    let mut short = Code { naming: Naming::Short, ..code.clone() };
    for (id, unit) in code.living() {
        let variables = variable_names(tokens_of(unit)?, &items, quoting).unwrap_or_default();
        // A macro's `$names` are its own, so each rule starts the alphabet again.
        let mut parameters = Vec::new();
        let mut rename = |text: &str| -> Result<String> {
            let renamed = tokens::replace(lex(text)?, &mut |before, rest| {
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
            Ok(minify(renamed, unit.kind == Kind::MacroRule, quoting))
        };
        let (head, body) = (rename(&unit.head)?, rename(&unit.body)?);
        let renamed = &mut short.library.units[id];
        renamed.name = names.get(&unit.name).unwrap_or(&unit.name).clone();
        renamed.set_text(head, body)?;
    }
    Ok((short, names))
}

fn tokens_of(unit: &Unit) -> Result<TokenStream> {
    lex(&format!("{} {}", unit.head, unit.body))
}
