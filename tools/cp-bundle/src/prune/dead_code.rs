//! Drops what rustc's lints call unused, until they find nothing more.

use super::Pruner;
use crate::compiler::blame;
use crate::compiler::{Compiler, summarise};
use crate::emit::File;
use crate::model::Code;
use crate::model::draft::Kind;
use crate::model::library::UnitId;
use anyhow::Result;
use cargo_metadata::diagnostic::Diagnostic;
use std::collections::BTreeSet;

/// The units that every one of the `builds` warns about.
pub fn unused(code: &Code, file: &File, builds: &[Vec<Diagnostic>]) -> Vec<UnitId> {
    let each = builds.iter().map(|warnings| unused_in(code, file, warnings));
    each.reduce(|a, b| &a & &b).into_iter().flatten().collect()
}

fn unused_in(code: &Code, file: &File, warnings: &[Diagnostic]) -> BTreeSet<UnitId> {
    let spans =
        warnings.iter().flat_map(|warning| warning.spans.iter().map(move |span| (warning, span)));
    let reported = spans.filter(|(_, span)| span.is_primary).filter_map(|(warning, span)| {
        let id = file.unit_on_line(span.line_start)?;
        let unit = &code.library.units[id];
        let is_whole_unit = match warning.code.as_ref()?.code.as_str() {
            // The lint also names fields and variants, and one unused field must not drop its
            // struct.
            "dead_code" => {
                file.text.get(span.byte_start as usize..span.byte_end as usize)? == unit.name
            }
            "unused_imports" => unit.kind == Kind::Use,
            "unused_macro_rules" => unit.kind == Kind::MacroRule,
            _ => false,
        };
        is_whole_unit.then_some(id)
    });
    // The lint never reports a rule that is just `compile_error!`. The file compiles, so no such
    // rule is used.
    let error_rules = code.living().filter(|(_, unit)| {
        unit.kind == Kind::MacroRule && unit.body.starts_with("{ compile_error!")
    });
    reported.chain(error_rules.map(|(id, _)| id)).collect()
}

impl Pruner<'_> {
    /// Compiles the file again and again, and each time drops what the lints call unused. One round
    /// is not enough, because dropping an item can leave other items unused.
    ///
    /// The lints can be wrong, and the removal of impls is only a guess, so a round may break the
    /// file. Each unit that the task reaches by name is therefore in one of these states:
    ///
    /// - *live*: it is in the file. Every unit starts so.
    /// - *dropped*: it is left out, but an error can still bring it back.
    /// - *restored*: an error brought it back. It is never dropped again.
    /// - *pinned*: it is unused, but stays, and broke when something that it needs was dropped. It
    ///   gets `#[allow(dead_code)]`, so that the lints count what it needs as used.
    ///
    /// If a round compiles, its dropped units become `last_good`, and the newly unused units are
    /// dropped. If there are none, the work is done. If a round does not compile, the first of these
    /// steps that is possible is taken:
    ///
    /// 1. Restore the dropped units that the errors name, and try again.
    /// 2. Pin the units that the errors are in, go back to `last_good`, and try again.
    /// 3. Restore every dropped impl, add a note for the user, and try again.
    /// 4. Go back to `last_good` and stop, with a note that some unused code stays.
    /// 5. Return the compiler's errors.
    ///
    /// The loop ends because the restored and the pinned units only grow in number, and between
    /// such changes the dropped units only grow in number.
    ///
    /// Pass `last_good` if some set of dropped units is already known to compile. Steps 2 and 4 need
    /// one. Pass the `instantiated` functions to also drop the impls that have none of them. That
    /// happens at most once, in the first round that compiles and has no open `cfg` condition.
    pub(super) fn drop_dead_code(
        &mut self,
        compiler: &Compiler,
        mut last_good: Option<BTreeSet<UnitId>>,
        mut instantiated: Option<&BTreeSet<UnitId>>,
    ) -> Result<()> {
        loop {
            let file = self.file();
            let report = compiler.check(&file.text)?;
            if report.errors.is_empty() {
                last_good = Some(self.dropped.clone());
                let mut unused = unused(&self.code, &file, &report.warnings);
                if !self.has_conditions()
                    && let Some(used) = instantiated.take()
                {
                    unused.extend(
                        self.code
                            .living()
                            .map(|(id, _)| id)
                            .filter(|&id| self.is_unused_impl(id, used)),
                    );
                }
                if !self.drop_unless_needed(unused) {
                    return Ok(());
                }
            } else if !self.repair(&report.errors) {
                let is_pinned = last_good.is_some() && self.pin(&file, &report.errors);
                let error = summarise(&report.errors[..1]);
                if !is_pinned && self.restore_all_impls() {
                    self.code
                        .notes
                        .push(format!("unused impls stay, as removing them gave: {error}"));
                    continue;
                }
                let Some(dropped) = &last_good else {
                    return Err(blame::errors(&self.code, &file, &report.errors, compiler.edition));
                };
                self.dropped.retain(|id| dropped.contains(id));
                self.refresh();
                if !is_pinned {
                    self.code
                        .notes
                        .push(format!("some unused code stays, as removing it gave: {error}"));
                    return Ok(());
                }
            }
        }
    }

    /// Drops the `unused` units that are neither protected nor restored. Returns false if there are none.
    pub(super) fn drop_unless_needed(&mut self, mut unused: Vec<UnitId>) -> bool {
        let protected = self.protected();
        unused.retain(|id| !protected.contains(id) && !self.restored.contains(id));
        self.dropped.extend(&unused);
        self.refresh();
        !unused.is_empty()
    }

    /// Pins the units that `errors` are in. Returns false if all of them were pinned already.
    fn pin(&mut self, file: &File, errors: &[Diagnostic]) -> bool {
        let (before, units) = (self.pinned.len(), &self.code.library.units);
        for mut span in errors.iter().flat_map(|error| &error.spans).filter(|span| span.is_primary)
        {
            while let Some(expansion) = &span.expansion {
                span = &expansion.span;
            }
            let Some(id) = file.unit_on_line(span.line_start) else { continue };
            // `#[allow(dead_code)]` does nothing on a macro call, or on one method of a trait's impl,
            // so there it goes on the parent.
            let parent = units[id].parent;
            let is_part = units[id].kind == Kind::Opaque || self.links[parent].implements.is_some();
            self.pinned.insert(if is_part { parent } else { id });
        }
        self.pinned.len() > before
    }

    /// Whether a judge might compile other code than the analysis does.
    fn has_conditions(&self) -> bool {
        let units = self.code.living().map(|(_, unit)| &unit.mentions);
        units
            .chain([&self.code.own.mentions])
            .any(|code| code.has_open_attribute || code.has_open_macro)
    }

    /// The units that are needed in ways that the lints cannot see.
    fn protected(&self) -> BTreeSet<UnitId> {
        let units = &self.code.library.units;
        let name_of = |id: UnitId| {
            &units[if units[id].kind == Kind::MacroRule { units[id].parent } else { id }].name
        };

        // Code under a condition may be off here and on at the judge. All that it names must stay.
        let mut conditional = BTreeSet::new();
        let mut conditional_macros = BTreeSet::new();
        let mut needed: BTreeSet<_> = self.code.own.conditional.values().collect();
        let mut called: BTreeSet<_> = self.code.own.conditional.macros.iter().collect();
        let mut protected = BTreeSet::new();
        loop {
            let before = (protected.len(), conditional.len());
            for (id, unit) in self.code.living() {
                if unit.mentions.has_open_attribute
                    || conditional.contains(&unit.parent)
                    || conditional_macros.iter().any(|name: &&String| unit.mentions.has(name))
                {
                    conditional.insert(id);
                    conditional_macros.extend((unit.kind == Kind::MacroRule).then(|| name_of(id)));
                    let siblings = &units[self.code.library.module_of(id)].children;
                    protected.extend(siblings.iter().filter(|&&id| units[id].kind == Kind::Use));
                }
                let is_named = needed.contains(name_of(id))
                    || self.may_be_macro(id) && called.contains(name_of(id));
                if conditional.contains(&id) || is_named {
                    protected.insert(id);
                    needed.extend(unit.mentions.values());
                    called.extend(&unit.mentions.macros);
                }
            }
            if before == (protected.len(), conditional.len()) {
                break;
            }
        }

        // `use kit::unused;` in the task needs `unused` to exist. And an `impl Trait` in the task,
        // or inside a function, needs the trait to keep each method that it defines.
        let hidden = self.code.living().flat_map(|(_, unit)| &unit.mentions.defined);
        let defined: BTreeSet<_> = hidden.chain(&self.code.own.mentions.defined).collect();
        let must_exist = |id: UnitId| match units[units[id].parent].kind {
            Kind::Trait => defined.contains(&units[id].name),
            Kind::Module => {
                units[id].kind != Kind::Use && self.code.own.imports.contains(&units[id].name)
            }
            _ => false,
        };
        protected.extend(self.code.living().map(|(id, _)| id).filter(|&id| must_exist(id)));
        protected
    }
}
