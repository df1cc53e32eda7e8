//! Names the cause when code cannot go into a bundle.

use crate::compiler::{Calls, summarise};
use crate::emit::File;
use crate::model::Code;
use crate::model::cfg::BUILD_SCRIPT_MARK;
use crate::model::library::{Objection, Unit};
use crate::syntax::tokens::is_word_character;
use anyhow::{Error, Result, anyhow, bail};
use cargo_metadata::Edition;
use cargo_metadata::diagnostic::Diagnostic;
use std::iter::successors;

/// Fails if any living code would compile, but not do what it does under Cargo.
pub fn check(code: &Code, calls: &Calls) -> Result<()> {
    for (_, unit) in code.living() {
        let objection = unit.objection.clone().filter(|objection| holds(objection, unit, calls));
        if let Some(objection) =
            objection.map(|objection| objection.reason).or_else(|| build_script(code, unit))
        {
            bail!("{objection}");
        }
    }
    Ok(())
}

/// The lints warn of drop order for any `T`, as it might have a destructor. The calls show whether
/// the types that the program really uses have one.
pub fn holds(objection: &Objection, unit: &Unit, calls: &Calls) -> bool {
    !objection.is_about_drops || unit.name.is_empty() || calls.drops_with_effect(&unit.name)
}

/// Why `file` has these `errors` on this `edition`, as far as can be told.
pub fn errors(code: &Code, file: &File, errors: &[Diagnostic], edition: Edition) -> Error {
    let spans = || errors.iter().flat_map(|error| &error.spans).filter(|span| span.is_primary);
    let words =
        spans().filter_map(|span| file.text.get(span.byte_start as usize..span.byte_end as usize));
    let words: Vec<_> =
        words.filter_map(|text| text.rsplit(|c| !is_word_character(c)).next()).collect();
    let proc_macro = code.graph.crates.iter().filter(|krate| !krate.provided).find_map(|krate| {
        let name = krate.proc_macros.iter().find(|name| words.contains(&name.as_str()))?;
        Some(format!(
            "{} is a proc macro, which cannot be inlined, and its {name} is used",
            krate.package
        ))
    });
    let in_libraries = spans().filter(|span| span.byte_start as usize >= file.task_bytes());
    let failing: Vec<_> = in_libraries
        .filter_map(|span| Some(&code.library.units[file.unit_on_line(span.line_start)?]))
        .collect();
    let script = || {
        let is_involved = |unit: &Unit| {
            failing.iter().any(|failed| {
                failed.krate == unit.krate
                    && (failed.name == unit.name || failed.mentions.has(&unit.name))
            })
        };
        code.living()
            .filter(|(_, unit)| !unit.name.is_empty() && is_involved(unit))
            .find_map(|(_, unit)| build_script(code, unit))
    };
    let other_edition = || {
        let krate =
            failing.first().map_or(code.graph.task(), |unit| &code.graph.crates[unit.krate]);
        let (package, own) = (&krate.package, krate.edition);
        if own > edition || own < edition && failing.is_empty() {
            return Some(format!(
                "{package} is written for edition {own}, and does not compile as {edition}"
            ));
        }
        failing.first().map(|_| format!("{package} does not compile once inlined"))
    };
    // Only an `extern crate` that stands directly in a module is turned into an import.
    let extern_crate = || {
        let is_extern_crate = |error: &&Diagnostic| {
            let mut places =
                error.spans.iter().filter_map(|span| file.text.get(span.byte_start as usize..));
            error.code.as_ref().is_some_and(|code| code.code == "E0463")
                && places.any(|text| text.starts_with("extern"))
        };
        let error = errors.iter().find(is_extern_crate)?;
        Some(format!(
            "an `extern crate` inside a macro or a function cannot be bundled; write it at the top of \
             main.rs, or leave it out and `use` the crate ({})",
            error.message
        ))
    };
    if let Some(cause) = proc_macro.or_else(script).or_else(extern_crate) {
        return anyhow!(cause);
    }
    let cause = other_edition();
    anyhow!("{}:\n{}", cause.unwrap_or("the bundle does not compile".into()), summarise(errors))
}

fn build_script(code: &Code, unit: &Unit) -> Option<String> {
    let krate = &code.graph.crates[unit.krate];
    // A build script can set what `env!("X")` or `option_env!("X")` reads.
    let reads_variable = unit.head.contains("env!(") || unit.body.contains("env!(");
    if !(unit.mentions.has(BUILD_SCRIPT_MARK) || krate.has_build_script && reads_variable) {
        return None;
    }
    let mut cause =
        format!("{} relies on its build script's output, which cannot be inlined", krate.package);
    let users = |id: &usize| {
        code.graph.crates.iter().position(|user| user.dependencies.values().any(|used| used == id))
    };
    let chain: Vec<_> =
        successors(users(&unit.krate), users).map(|id| &*code.graph.crates[id].package).collect();
    if chain.len() > 1 {
        cause += &format!("; it is used by {}", chain[..chain.len() - 1].join(", for "));
    }
    Some(cause)
}
