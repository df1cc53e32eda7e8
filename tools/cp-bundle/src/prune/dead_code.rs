//! Drops what rustc's lints call unused, until they find nothing more.

use super::Pruner;
use crate::library::{Kind, Unit, UnitId};
use crate::render::File;
use crate::rustc::summarise;
use anyhow::{Result, bail};
use cargo_metadata::diagnostic::Diagnostic;
use std::collections::BTreeSet;

impl Pruner<'_> {
    /// Returns false, leaving the work unfinished, if the file is still over `hopeless_size` after
    /// the first round, which is the one that removes the most.
    pub fn drop_dead_code(&mut self, hopeless_size: usize) -> Result<bool> {
        let mut last_good = None;
        loop {
            let live = self.live();
            let file = self.file_to_check(&live);
            if last_good.is_some() && file.text.len() > hopeless_size {
                return Ok(false);
            }
            let report = self.compiler.check(&file.text)?;
            let respelled = self.spell_out_patterns(&file, &report);
            if !report.errors.is_empty() {
                if respelled || self.repair(&report.errors) {
                    continue;
                }
                let Some(dropped) = last_good else {
                    bail!("the bundle does not compile:\n{}", summarise(&report.errors));
                };
                self.dropped = dropped;
                return Ok(true);
            }
            last_good = Some(self.dropped.clone());

            let protected = self.protected(&live);
            let mut unused: Vec<_> =
                report.warnings.iter().flat_map(|w| self.unused(&file, w)).collect();
            // The lint spares such rules, but had one matched, the check would have failed.
            let is_error_rule = |unit: &Unit| {
                unit.kind == Kind::MacroRule && unit.body.starts_with("{compile_error!")
            };
            let error_rules = self.library.living(&live).filter(|(_, unit)| is_error_rule(unit));
            unused.extend(error_rules.map(|(id, _)| id));
            unused.retain(|id| !protected.contains(id) && !self.restored.contains(id));
            if unused.is_empty() {
                return Ok(true);
            }
            self.dropped.extend(unused);
        }
    }

    fn unused(&self, file: &File, warning: &Diagnostic) -> Vec<UnitId> {
        let spans = warning.spans.iter().filter(|span| span.is_primary);
        let found = spans.filter_map(|span| {
            let id = file.unit_on_line(span.line_start)?;
            let unit = &self.library.units[id];
            let is_whole_unit = match warning.code.as_ref()?.code.as_str() {
                // The lint also names fields, variants and nested functions.
                "dead_code" => {
                    file.text.get(span.byte_start as usize..span.byte_end as usize)? == unit.name
                }
                "unused_imports" => unit.kind == Kind::Use,
                "unused_macro_rules" => unit.kind == Kind::MacroRule,
                _ => false,
            };
            is_whole_unit.then_some(id)
        });
        found.collect()
    }

    /// The units that are needed in ways that the lints cannot see.
    fn protected(&self, live: &[bool]) -> BTreeSet<UnitId> {
        let units = &self.library.units;
        let live_units = || self.library.living(live);
        let name_of = |id: UnitId| {
            &units[if units[id].kind == Kind::MacroRule { units[id].parent } else { id }].name
        };

        // Code under a condition may be off here and on at the judge. All that it names must stay.
        let mut conditional = BTreeSet::new();
        let mut conditional_macros = BTreeSet::new();
        let mut needed: BTreeSet<_> = self.own.conditional.all().collect();
        let mut protected = BTreeSet::new();
        loop {
            let before = (protected.len(), conditional.len());
            for (id, unit) in live_units() {
                let has_condition = [&unit.head, &unit.body]
                    .iter()
                    .any(|text| text.replace("cfg(any())", "").contains("#[cfg"));
                if has_condition
                    || conditional.contains(&unit.parent)
                    || conditional_macros
                        .iter()
                        .any(|name: &&String| unit.mentions.items.contains(*name))
                {
                    conditional.insert(id);
                    conditional_macros.extend((unit.kind == Kind::MacroRule).then(|| name_of(id)));
                    let siblings = &units[self.library.module_of(id)].children;
                    protected.extend(siblings.iter().filter(|&&id| units[id].kind == Kind::Use));
                }
                if conditional.contains(&id) || needed.contains(name_of(id)) {
                    protected.insert(id);
                    needed.extend(unit.mentions.all());
                }
            }
            if before == (protected.len(), conditional.len()) {
                break;
            }
        }

        // So must what the task imports, and trait items that are implemented out of our sight.
        let hidden = live_units().flat_map(|(_, unit)| &unit.mentions.defined);
        let defined: BTreeSet<_> = hidden.chain(&self.own.mentions.defined).collect();
        let is_pinned = |id: UnitId| match units[units[id].parent].kind {
            Kind::Trait => defined.contains(&units[id].name),
            Kind::Module => {
                units[id].kind != Kind::Use && self.own.imports.contains(&units[id].name)
            }
            _ => false,
        };
        protected.extend(live_units().map(|(id, _)| id).filter(|&id| is_pinned(id)));
        protected
    }
}
