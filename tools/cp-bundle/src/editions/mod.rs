//! Keeps code meaning what it does under its own crate's edition. rustc's migration lints find the
//! places that differ. For old code they suggest a spelling that suits both; new code is refused.

mod findings;
mod probes;

use crate::compiler::blame;
use crate::compiler::{Calls, Compiler};
use crate::emit;
use crate::model::Code;
use crate::model::library::ROOT;
use anyhow::{Result, bail};
use cargo_metadata::Edition::{self, E2015, E2018, E2021, E2024};
use findings::{apply, survey};

/// What changed with one edition.
struct Change {
    edition: Edition,
    before: Edition,
    /// Lints on code that compiles under both, and does something else.
    meaning: &'static [&'static str],
    /// Lints on code that the new edition rejects.
    syntax: &'static [&'static str],
}

const PATTERNS: &str = "rust_2024_incompatible_pat";

const CHANGES: [Change; 2] = [
    Change {
        edition: E2021,
        before: E2018,
        meaning: &[
            "array_into_iter",
            "non_fmt_panics",
            "rust_2021_incompatible_closure_captures",
            "rust_2021_incompatible_or_patterns",
            "rust_2021_prelude_collisions",
        ],
        syntax: &["bare_trait_objects", "ellipsis_inclusive_range_patterns"],
    },
    Change {
        edition: E2024,
        before: E2021,
        meaning: &[
            "boxed_slice_into_iter",
            "if_let_rescope",
            "tail_expr_drop_order",
            "rust_2024_prelude_collisions",
        ],
        syntax: &[
            PATTERNS,
            "keyword_idents_2024",
            "impl_trait_overcaptures",
            "missing_unsafe_on_extern",
            "unsafe_attr_outside_unsafe",
        ],
    },
];

/// Respells the code that is older than the file's edition. What cannot be respelt is refused, if
/// it is the task's or is still there after pruning.
pub fn upgrade<'a>(mut code: Code<'a>, compiler: &Compiler) -> Result<Code<'a>> {
    for change in CHANGES.iter().filter(|change| change.edition <= compiler.edition) {
        let lints = [change.meaning, change.syntax].concat();
        code = respell(code, compiler, change, &lints)?;
    }
    Ok(code)
}

fn respell<'a>(
    mut code: Code<'a>,
    compiler: &Compiler,
    change: &Change,
    lints: &[&'static str],
) -> Result<Code<'a>> {
    let graph = code.graph;
    let is_old = |id: usize| graph.crates[id].edition < change.edition;
    let task_is_old = graph.task().edition < change.edition;
    // Newer code may not compile under the old edition, so only the old is shown, with the
    // signatures that it uses.
    let mut shown: Vec<_> = (0..graph.crates.len()).map(is_old).collect();
    for (id, krate) in graph.crates.iter().enumerate().rev() {
        krate.dependencies.values().for_each(|&used| shown[used] |= shown[id]);
    }
    loop {
        let mut part = code.clone();
        for (unit, live) in part.library.units.iter_mut().zip(&mut part.live) {
            *live &= shown[unit.krate];
            if *live && !is_old(unit.krate) && unit.can_be_emptied() {
                unit.body = "{loop{}}".into();
            }
        }
        if !task_is_old && part.living().all(|(id, _)| id == ROOT) {
            return Ok(code);
        }
        let file = emit::analysis(&part, task_is_old);
        let found = survey(compiler, change.before, &file, lints)?;
        let mut found =
            found.map_err(|errors| blame::errors(&code, &file, &errors, change.before))?;
        found.retain(|found| {
            found.unit.map_or(task_is_old, |id| is_old(code.library.units[id].krate))
        });
        for found in found
            .iter()
            .filter(|found| found.edits.is_empty() && change.meaning.contains(&found.lint))
        {
            let objection = found.objection(&code, compiler.edition);
            match found.unit {
                Some(id) => code.library.units[id].objection = Some(objection),
                None => bail!(
                    "{}; move the task to that edition, or respell the line",
                    objection.reason
                ),
            }
        }
        for found in found.iter().filter(|found| found.unit.is_none() && !found.edits.is_empty()) {
            let note = format!(
                "your code is respelt to mean the same under edition {} ({})",
                change.edition, found.lint
            );
            code.note(note);
        }
        let (respelt, is_done) = apply(code, &file, &found)?;
        code = respelt;
        if is_done {
            return Ok(code);
        }
    }
}

/// Refuses code that is newer than the file's edition and would differ, and notes which of the
/// `possible` editions the judge must not use. As it may be using 2024, this also respells the
/// libraries' patterns that only that edition rejects.
pub fn audit<'a>(
    mut code: Code<'a>,
    compiler: &Compiler,
    possible: &[Edition],
    calls: &Calls,
) -> Result<Code<'a>> {
    if possible == [E2024] {
        return Ok(code);
    }
    let (file, mut lints) =
        (emit::analysis(&code, true), CHANGES.map(|change| change.meaning).concat());
    lints.push(PATTERNS);
    let (mut least, mut findings) = (E2024, Vec::new());
    // The lints report only on an edition before their change, and only if the file compiles there.
    for edition in
        [E2015, E2018, E2021].into_iter().filter(|&edition| edition >= possible[0].min(E2018))
    {
        if let Ok(found) = survey(compiler, edition, &file, &lints)? {
            (least, findings) = (edition, found);
            break;
        }
    }
    let mut why = format!("it does not compile under an older one, such as {}", possible[0]);
    for change in &CHANGES {
        for found in findings.iter().filter(|found| change.meaning.contains(&found.lint)) {
            let (krate, objection) = (found.krate(&code), found.objection(&code, compiler.edition));
            if found
                .unit
                .is_some_and(|id| !blame::holds(&objection, &code.library.units[id], calls))
            {
                continue;
            }
            if krate.edition >= change.edition && compiler.edition < change.edition {
                bail!("{}", objection.reason);
            } else if krate.edition >= change.edition {
                (least, why) = (
                    least.max(change.edition),
                    format!("an older one compiles it to do something else ({})", found.lint),
                );
            } else if compiler.edition < change.edition && possible.contains(&change.edition) {
                let note = format!(
                    "the judge must not use edition {}, under which {} may do something else ({})",
                    change.edition, krate.package, found.lint
                );
                code.note(note);
            }
        }
    }
    if least > possible[0] {
        code.notes.push(format!(
            "it needs edition {least}: the judge must pass --edition {least}, as {why}"
        ));
    }
    let patterns = findings.iter().filter(|found| found.lint == PATTERNS && found.unit.is_some());
    Ok(apply(code, &file, patterns)?.0)
}
