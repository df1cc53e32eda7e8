//! Gives the library's variables and items the shortest names that are free.
//!
//! A name is changed only if every use of it seems to be the library's own, and nothing can print
//! it. The result must also make the same calls, or the old names stay.

mod uses;
mod variables;

use crate::compiler::{Calls, Compiler};
use crate::emit;
use crate::model::Code;
use crate::model::draft::Kind;
use crate::model::graph::Naming;
use crate::model::library::{ROOT, Unit};
use crate::syntax::minify::minify;
use crate::syntax::tokens::{self, ident, is_punct, lex};
use anyhow::Result;
use proc_macro2::{TokenStream, TokenTree};
use std::collections::{BTreeMap, BTreeSet};
use uses::Uses;
use variables::{is_variable, variable_names};

type Names = BTreeSet<String>;
type Renaming = BTreeMap<String, String>;

/// Fields and methods keep their names, as `x.len()` does not say whose `len` it calls.
pub fn shorten<'a>(code: Code<'a>, compiler: &Compiler, calls: &Calls) -> Result<Code<'a>> {
    let (short, names) = shortened(&code)?;
    let (report, new_calls, _) = compiler.instantiate(&emit::analysis(&short, true).text, false)?;
    let old_names: Renaming = names.into_iter().map(|(old, new)| (new, old)).collect();
    // A new name such as `I` may also be a word in one of std's symbols. Mapping only the new side
    // back would then show a difference where there is none.
    let is_same = new_calls.renamed(&old_names) == calls.renamed(&old_names);
    Ok(if report.errors.is_empty() && is_same { short } else { code })
}

/// Also returns the new names of all but variables.
fn shortened<'a>(code: &Code<'a>) -> Result<(Code<'a>, Renaming)> {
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
    let root_names = code.root_names(Naming::Short);
    uses.fixed.extend(pinned.into_iter().chain(root_names.values().cloned()));
    let defined =
        in_modules().filter(|unit| !matches!(unit.kind, Kind::Use | Kind::Opaque | Kind::Impl));
    let mut names = uses.short_names(defined.map(|unit| unit.name.clone()).collect(), 'A'..='Z');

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
