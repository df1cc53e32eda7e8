//! The stronger pruning: keeps only the functions that the compiler generates code for.
//!
//! Names and lints cannot tell which of a type's hundreds of operator impls are used. Debug
//! information can: it has an entry, with a line number, for every function instantiated from
//! `main`. Impls with no such function are dropped, and restored if type checking needs them. Other
//! unused bodies become a call to `STUB`, which cannot be compiled to machine code. So any build of
//! the file, by any compiler, is itself the proof that no removed body can be reached.

use super::Pruner;
use crate::library::{Kind, UnitId};
use crate::render::{Purpose, STUB};
use anyhow::Result;
use std::collections::BTreeSet;

/// The standard library picks among these traits' methods as it likes, and other versions pick
/// otherwise: `max` may call `cmp` or `lt`. So all of their methods count as used.
const INTERCHANGEABLE: [&str; 7] = [
    "Clone",
    "PartialEq",
    "PartialOrd",
    "Ord",
    "Iterator",
    "DoubleEndedIterator",
    "ExactSizeIterator",
];

impl Pruner<'_> {
    /// Leaves impls for `drop_dead_code` to restore.
    pub fn drop_uninstantiated(&mut self) -> Result<()> {
        let live = self.live();
        let ids = || (0..live.len()).filter(|&id| live[id]);
        let is_root = |&id: &UnitId| {
            let unit = &self.library.units[id];
            let implements = self.links[unit.parent].implements.as_ref();
            unit.kind == Kind::Function
                && implements.is_some_and(|(name, _)| INTERCHANGEABLE.contains(&&**name))
        };
        let roots: BTreeSet<_> = ids().filter(is_root).collect();
        let file = self.render(&live, Purpose::Analysis { roots: &roots });
        let lines = self.compiler.instantiated_lines(&file.text)?;
        let mut used: BTreeSet<_> =
            lines.into_iter().filter_map(|line| file.unit_on_line(line)).collect();
        used.extend(roots);

        for id in ids().filter(|id| !used.contains(id)) {
            let unit = &self.library.units[id];
            let is_function = |id: &&UnitId| self.library.units[**id].kind == Kind::Function;
            let functions: Vec<_> = unit.children.iter().filter(is_function).collect();
            if self.links[id].implements.is_some() {
                // One with no function, such as a blanket impl, leaves no trace when it is used.
                if !functions.is_empty() && !functions.iter().any(|id| used.contains(id)) {
                    self.dropped.insert(id);
                }
            } else if unit.kind == Kind::Function
                && !unit.body.is_empty()
                && can_be_emptied(&unit.head)
            {
                let head = unit.head.clone();
                self.library.units[id].set_text(head, format!("{{crate::{STUB}()}}"));
            }
        }
        Ok(())
    }
}

/// A `const fn` may run in the compiler alone, and an `impl Trait` result gets its type from the body.
fn can_be_emptied(head: &str) -> bool {
    syn::parse_str::<syn::ImplItemFn>(&format!("{head}{{}}")).is_ok_and(|function| {
        let output = &function.sig.output;
        function.sig.constness.is_none() && !quote::quote!(#output).to_string().contains("impl ")
    })
}
