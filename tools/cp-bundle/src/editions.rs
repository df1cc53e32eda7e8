//! Edition 2024 rejects some patterns that mix `ref` with implicit borrowing. The compiler suggests
//! a spelling that every edition accepts: in a warning before that edition, and in an error on it.

use super::Pruner;
use crate::render::File;
use crate::rustc::Report;
use anyhow::Result;
use cargo_metadata::Edition;
use cargo_metadata::diagnostic::{Diagnostic, DiagnosticSpan};
use std::cmp::Reverse;

/// The error has no code, so we know the warning and the error by the pages that they link to.
const LINKS: [&str; 2] = ["rust-2024/match-ergonomics", "patterns.html#binding-modes"];

impl Pruner<'_> {
    /// For a stage that needs the libraries to compile on the task's edition before it starts.
    pub(super) fn fix_rejected_patterns(&mut self) -> Result<()> {
        if self.compiler.edition >= Edition::E2024 {
            let file = self.file_to_check(&self.live());
            let report = self.compiler.check(&file.text)?;
            self.spell_out_patterns(&file, &report);
        }
        Ok(())
    }

    /// Applies the compiler's suggestions to the libraries. False if there was none.
    pub(super) fn spell_out_patterns(&mut self, file: &File, report: &Report) -> bool {
        let is_about_patterns = |said: &&Diagnostic| {
            said.children.iter().any(|note| LINKS.iter().any(|link| note.message.contains(link)))
        };
        let said = report.warnings.iter().chain(&report.errors).filter(is_about_patterns);
        let advice = said.flat_map(|said| &said.children).flat_map(|advice| &advice.spans);
        let mut edits: Vec<_> = advice.filter(|e| e.suggested_replacement.is_some()).collect();
        edits.sort_by_key(|edit| Reverse(edit.byte_start));
        edits.dedup_by_key(|edit| edit.byte_start);
        edits.into_iter().filter_map(|edit| self.apply(file, edit)).count() > 0
    }

    /// `None` if the edit is not in a library's function.
    fn apply(&mut self, file: &File, edit: &DiagnosticSpan) -> Option<()> {
        let id = file.unit_on_line(edit.line_start)?;
        let start = (edit.byte_start as usize).checked_sub(file.body_start(id)?)?;
        let end = start + (edit.byte_end - edit.byte_start) as usize;
        // The space keeps `&` and `ref` from running into what is before them.
        let text = format!(" {}", edit.suggested_replacement.as_ref()?);
        self.library.units[id].body.replace_range(start..end, &text);
        Some(())
    }
}
