//! The stronger pruning: keeps only the functions that the compiler generates code for.
//!
//! Names and lints cannot tell which of a type's hundreds of operator impls are used. Debug
//! information can: it has an entry, with a line number, for every function instantiated from
//! `main`. Impls with no such function are dropped, and restored if type checking needs them. Other
//! unused bodies become a call to `STUB`, which cannot be compiled to machine code. So any build of
//! the file, by any compiler, is itself the proof that no removed body can be reached.

use super::Pruner;
use super::branches::with_opaque_conditions;
use crate::compiler::Compiler;
use crate::compiler::blame;
use crate::emit;
use crate::model::STUB;
use crate::model::draft::Kind;
use crate::model::library::{Unit, UnitId};
use crate::model::resolve::impl_header;
use anyhow::Result;
use std::collections::BTreeSet;

/// The standard library picks among these traits' methods as it likes, and other versions pick
/// otherwise: `max` may call `cmp` or `lt`. So their methods count as used, where that can be
/// arranged. Otherwise an unused one gives way to its default.
const INTERCHANGEABLE: [&str; 7] = [
    "Clone",
    "PartialEq",
    "PartialOrd",
    "Ord",
    "Iterator",
    "DoubleEndedIterator",
    "ExactSizeIterator",
];

/// Those traits' methods that have no default that does the same job.
const ESSENTIAL: [&str; 8] =
    ["clone", "eq", "partial_cmp", "cmp", "next", "next_back", "size_hint", "len"];

impl Pruner<'_> {
    /// Leaves impls for `drop_dead_code` to restore.
    pub(super) fn drop_uninstantiated(&mut self, compiler: &Compiler) -> Result<()> {
        let live = self.code.live.clone();
        let ids = || (0..live.len()).filter(|&id| live[id]);
        // Only a function with no type parameters can be compiled without a caller.
        let is_root = |&id: &UnitId| {
            let unit = &self.code.library.units[id];
            self.is_interchangeable(id)
                && !is_generic(&self.code.library.units[unit.parent])
                && !is_generic(unit)
        };
        let roots: BTreeSet<_> = ids().filter(is_root).collect();
        let file = emit::marked(&self.code, &BTreeSet::new(), &roots);
        let (report, _, lines) =
            compiler.instantiate(&with_opaque_conditions(&file.text)?, true)?;
        if !report.errors.is_empty() {
            return Err(blame::errors(&self.code, &file, &report.errors, compiler.edition));
        }
        let used: BTreeSet<_> =
            lines.into_iter().filter_map(|line| file.unit_on_line(line)).collect();

        for id in ids().filter(|id| !used.contains(id)) {
            let unit = &self.code.library.units[id];
            let is_optional = self.is_interchangeable(id) && !ESSENTIAL.contains(&&*unit.name);
            if is_optional || self.is_unused_impl(id, &used) {
                self.dropped.insert(id);
            } else if unit.can_be_emptied() {
                let head = unit.head.clone();
                self.code.library.units[id].set_text(head, format!("{{crate::{STUB}()}}"))?;
                self.code.library.units[id].objection = None;
            }
        }
        self.refresh();
        Ok(())
    }

    fn is_interchangeable(&self, id: UnitId) -> bool {
        let unit = &self.code.library.units[id];
        let implements = self.links[unit.parent].implements.as_ref();
        unit.kind == Kind::Function
            && implements
                .is_some_and(|(name, ours)| ours.is_empty() && INTERCHANGEABLE.contains(&&**name))
    }

    pub(super) fn is_unused_impl(&self, id: UnitId, used: &BTreeSet<UnitId>) -> bool {
        let units = &self.code.library.units;
        // Without an `impl Drop` that never runs, `needs_drop::<Guard>()` would turn false.
        let implements = self.links[id].implements.as_ref().filter(|(name, _)| name != "Drop");
        let Some((_, library_traits)) = implements else { return false };
        // `impl Copy for Point {}` has no function, so it looks unused even when it is needed. Such
        // an impl may go only if an error would name it, so that it can be restored.
        let is_traceable = units[id].children.iter().any(|&id| units[id].kind == Kind::Function)
            || (!library_traits.is_empty() && !is_generic(&units[id]));
        // A constant leaves no trace either: without its impl, `T::MAX` might quietly be another
        // trait's.
        let holders = library_traits.iter().chain([&id]).flat_map(|&id| &units[id].children);
        let has_constant =
            { holders }.any(|&id| self.code.live[id] && units[id].kind == Kind::Value);
        is_traceable && !has_constant && !units[id].children.iter().any(|id| used.contains(id))
    }
}

/// Whether an impl or a function has type or const parameters.
fn is_generic(unit: &Unit) -> bool {
    let generics = impl_header(unit)
        .map(|header| header.generics)
        .or_else(|| Some(unit.signature()?.generics));
    generics.is_none_or(|generics| generics.params.len() > generics.lifetimes().count())
}
