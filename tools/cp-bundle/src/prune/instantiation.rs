//! The stronger pruning: keeps only the functions that the compiler generates code for.
//!
//! Names and lints cannot tell which of a type's hundreds of operator impls are used. Debug
//! information can: it has an entry, with a line number, for every function instantiated from
//! `main`. Impls with no such function are dropped, and restored if type checking needs them. Other
//! unused bodies become a call to `STUB`, which cannot be compiled to machine code. So any build of
//! the file, by any compiler, is itself the proof that no removed body can be reached.

use super::Pruner;
use super::branches::with_opaque_conditions;
use crate::library::{Kind, Unit, UnitId};
use crate::render::{Purpose, STUB};
use crate::resolve::impl_header;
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
    pub fn drop_uninstantiated(&mut self) -> Result<()> {
        self.fix_rejected_patterns()?;
        let live = self.live();
        let ids = || (0..live.len()).filter(|&id| live[id]);
        // Only a function with no type parameters can be compiled without a caller.
        let is_root = |&id: &UnitId| {
            let unit = &self.library.units[id];
            self.is_interchangeable(id)
                && !is_generic(&self.library.units[unit.parent])
                && !is_generic(unit)
        };
        let roots: BTreeSet<_> = ids().filter(is_root).collect();
        let file = self.render(&live, Purpose::Analysis { roots: &roots });
        let lines = self.compiler.instantiated_lines(&with_opaque_conditions(&file.text)?)?;
        let used: BTreeSet<_> =
            lines.into_iter().filter_map(|line| file.unit_on_line(line)).collect();

        for id in ids().filter(|id| !used.contains(id)) {
            let unit = &self.library.units[id];
            let is_optional = self.is_interchangeable(id) && !ESSENTIAL.contains(&&*unit.name);
            if is_optional || self.is_unused_impl(id, &used) {
                self.dropped.insert(id);
            } else if unit.kind == Kind::Function && !unit.body.is_empty() && can_be_emptied(unit) {
                let head = unit.head.clone();
                self.library.units[id].set_text(head, format!("{{crate::{STUB}()}}"));
            }
        }
        Ok(())
    }

    fn is_interchangeable(&self, id: UnitId) -> bool {
        let unit = &self.library.units[id];
        let implements = self.links[unit.parent].implements.as_ref();
        unit.kind == Kind::Function
            && implements
                .is_some_and(|(name, ours)| ours.is_empty() && INTERCHANGEABLE.contains(&&**name))
    }

    fn is_unused_impl(&self, id: UnitId, used: &BTreeSet<UnitId>) -> bool {
        let units = &self.library.units;
        let Some((_, library_traits)) = &self.links[id].implements else { return false };
        // An impl with no function leaves no trace when it is used. Those that an error could not
        // name again, such as `Copy` and blanket impls, must stay.
        let is_traceable = units[id].children.iter().any(|&id| units[id].kind == Kind::Function)
            || (!library_traits.is_empty() && !is_generic(&units[id]));
        is_traceable && !units[id].children.iter().any(|id| used.contains(id))
    }
}

/// Whether an impl or a function has type or const parameters.
fn is_generic(unit: &Unit) -> bool {
    let generics =
        impl_header(unit).map(|header| header.generics).or_else(|| Some(signature(unit)?.generics));
    generics.is_none_or(|generics| generics.params.len() > generics.lifetimes().count())
}

/// A `const fn` may run in the compiler alone, and an `impl Trait` result gets its type from the body.
fn can_be_emptied(unit: &Unit) -> bool {
    signature(unit).is_some_and(|syn::Signature { constness, output, .. }| {
        constness.is_none() && !quote::quote!(#output).to_string().contains("impl ")
    })
}

fn signature(unit: &Unit) -> Option<syn::Signature> {
    Some(syn::parse_str::<syn::ImplItemFn>(&format!("{}{{}}", unit.head)).ok()?.sig)
}
