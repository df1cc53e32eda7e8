//! Runs migration lints, and applies what they suggest.

use super::probes::{Probed, guards_in_macros};
use crate::compiler::{Compiler, FILE_NAME};
use crate::emit::File;
use crate::model::Code;
use crate::model::graph::Crate;
use crate::model::library::{Objection, UnitId};
use crate::syntax::edits::{Edits, edited};
use anyhow::Result;
use cargo_metadata::Edition;
use cargo_metadata::diagnostic::{Applicability, Diagnostic, DiagnosticSpan};
use std::collections::BTreeMap;
use std::ops::Range;

/// A place that a lint found.
pub struct Finding {
    pub lint: &'static str,
    /// `None` in the task's own code.
    pub unit: Option<UnitId>,
    line: usize,
    /// To the file. Empty if the compiler suggests nothing.
    pub edits: Edits,
}

impl Finding {
    pub fn krate<'a>(&self, code: &Code<'a>) -> &'a Crate {
        self.unit.map_or(code.graph.task(), |id| &code.graph.crates[code.library.units[id].krate])
    }

    pub fn objection(&self, code: &Code, edition: Edition) -> Objection {
        let unit = self.unit.map(|id| &code.library.units[id]);
        let krate = self.krate(code);
        let place = match unit {
            Some(unit) => {
                format!("its {}", if unit.name.is_empty() { "macro" } else { &unit.name })
            }
            None => {
                format!("`{}`", code.own.text.lines().nth(self.line - 1).unwrap_or_default().trim())
            }
        };
        let (package, own, lint) = (&krate.package, krate.edition, self.lint);
        Objection {
            reason: format!(
                "{package} is written for edition {own}, and {place} may do something else under {edition} ({lint})"
            ),
            is_about_drops: [
                "if_let_rescope",
                "tail_expr_drop_order",
                "rust_2021_incompatible_closure_captures",
            ]
            .contains(&lint),
        }
    }
}

/// What `lints` find in `file` under `edition`, or the errors if it does not compile there.
pub fn survey(
    compiler: &Compiler,
    edition: Edition,
    file: &File,
    lints: &[&'static str],
) -> Result<Result<Vec<Finding>, Vec<Diagnostic>>> {
    let probed = Probed::new(&file.text)?;
    let report = compiler.lint(edition, &probed.text, lints)?;
    if !report.errors.is_empty() {
        return Ok(Err(report.errors));
    }
    let finding = |warning: &Diagnostic| {
        let lint = *lints
            .iter()
            .find(|lint| warning.code.as_ref().is_some_and(|code| code.code == **lint))?;
        let mut span = warning.spans.iter().find(|span| span.is_primary)?;
        // A macro of the standard library is not ours to edit, but the call of it is.
        while span.file_name != FILE_NAME {
            span = &span.expansion.as_ref()?.span;
        }
        let is_sure = |advice: &&Diagnostic| {
            advice
                .spans
                .iter()
                .any(|span| span.suggestion_applicability == Some(Applicability::MachineApplicable))
        };
        let advice =
            warning.children.iter().find(is_sure).into_iter().flat_map(|advice| &advice.spans);
        let edit = |span: &DiagnosticSpan| {
            Some((
                probed.original(span.byte_start)..probed.original(span.byte_end),
                span.suggested_replacement.clone()?,
            ))
        };
        let edits = advice.filter(|span| span.file_name == FILE_NAME).filter_map(edit).collect();
        let is_own = probed.original(span.byte_start) < file.task_bytes();
        let unit = if is_own { None } else { Some(file.unit_on_line(span.line_start)?) };
        Some(Finding { lint, unit, line: span.line_start, edits })
    };
    let hidden = guards_in_macros(&file.text)?.into_iter().filter_map(|span| {
        let (lint, line) =
            (*lints.iter().find(|lint| **lint == "if_let_rescope")?, span.start().line);
        Some(Finding { lint, unit: file.unit_on_line(line), line, edits: Edits::new() })
    });
    Ok(Ok(report.warnings.iter().flatten().filter_map(finding).chain(hidden).collect()))
}

/// Says whether all were applied: one that overlaps another must wait for the next round.
pub fn apply<'a, 'f>(
    mut code: Code<'a>,
    file: &File,
    findings: impl IntoIterator<Item = &'f Finding>,
) -> Result<(Code<'a>, bool)> {
    let (mut by_unit, mut is_done) = (BTreeMap::<Option<UnitId>, Edits>::new(), true);
    for found in findings {
        let taken = by_unit.entry(found.unit).or_default();
        let clashes = |(a, _): &(Range<usize>, String)| {
            taken.iter().any(|(b, _)| a.start < b.end && b.start < a.end)
        };
        // A macro's code is reported once for each call, and `r#r#gen` would not compile.
        if found.edits.iter().all(|edit| taken.contains(edit)) {
        } else if found.edits.iter().any(clashes) {
            is_done = false;
        } else {
            taken.extend(found.edits.iter().cloned());
        }
    }
    for (unit, edits) in by_unit {
        let Some(id) = unit else {
            let length = code.own.text.len();
            code.own.text = edited(
                code.own.text,
                edits.into_iter().filter(|(range, _)| range.end <= length).collect(),
            );
            continue;
        };
        let (unit, starts) = (&mut code.library.units[id], file.starts_of(id));
        let [head, body] =
            [(&unit.head, starts[0]), (&unit.body, starts[1])].map(|(text, start)| {
                let inside = edits.iter().filter(|(range, _)| {
                    range.start >= start
                        && range.end <= start + text.len()
                        && range.start < start + text.len()
                });
                // The spaces keep new words from running into their neighbours.
                let local = inside.map(|(range, new)| {
                    (
                        range.start - start..range.end - start,
                        format!(" {} ", new.replace('\n', " ")),
                    )
                });
                edited(text.clone(), local.collect())
            });
        unit.set_text(head, body)?;
    }
    Ok((code, is_done))
}
