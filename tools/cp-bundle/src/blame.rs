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

/// The lints take any value of a generic type for one that has a destructor. The calls know better.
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
    let crates = || {
        spans()
            .filter(|span| span.byte_start as usize >= file.task_bytes())
            .filter_map(|span| file.unit_on_line(span.line_start))
            .map(|id| code.library.units[id].krate)
    };
    let script = || {
        let mut units = code.living().filter(|(_, unit)| crates().any(|id| id == unit.krate));
        units.find_map(|(_, unit)| build_script(code, unit))
    };
    let other_edition = || {
        let krate = crates().next().map_or(code.graph.task(), |id| &code.graph.crates[id]);
        let Some(own) = Some(krate.edition)
            .filter(|&own| own != edition && (own > edition || crates().next().is_none()))
        else {
            return crates()
                .next()
                .map(|_| format!("{} does not compile once inlined", krate.package));
        };
        Some(format!(
            "{} is written for edition {own}, and does not compile as {edition}",
            krate.package
        ))
    };
    let cause = proc_macro.or_else(script).or_else(other_edition);
    anyhow!("{}:\n{}", cause.unwrap_or("the bundle does not compile".into()), summarise(errors))
}

fn build_script(code: &Code, unit: &Unit) -> Option<String> {
    let krate = &code.graph.crates[unit.krate];
    // This finds `option_env!` too.
    let reads_variable = unit.head.contains("env!(") || unit.body.contains("env!(");
    (unit.mentions.has(BUILD_SCRIPT_MARK) || krate.has_build_script && reads_variable).then(|| {
        format!("{} relies on its build script's output, which cannot be inlined", krate.package)
    })
}
