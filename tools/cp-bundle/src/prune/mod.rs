//! Drops what the task cannot reach: first by name, then by asking the compiler.
//!
//! Dropping by name cannot change what a name refers to. The compiler's rounds could, so their
//! result must make the same [calls](Calls) as the code that they started from.

mod branches;
mod dead_code;
mod instantiation;
mod names;
mod repair;

use crate::compiler::blame;
use crate::compiler::{Calls, Compiler};
use crate::emit::{self, File};
use crate::model::Code;
use crate::model::library::UnitId;
use crate::model::resolve::Links;
use anyhow::{Result, anyhow};
use std::collections::BTreeSet;

/// Restoring impls takes the compiler many rounds, which a file this large is not worth.
const MOST_BYTES_FOR_IMPLS: usize = 96 << 10;

struct Pruner<'a> {
    /// Its `live` follows `dropped`.
    code: Code<'a>,
    links: Vec<Links>,
    /// Mentioned by name, but found unused by the compiler.
    dropped: BTreeSet<UnitId>,
    /// Dropped once, and then found to be needed after all.
    restored: BTreeSet<UnitId>,
    /// Unused, but staying. The lints must count them as used, or would report all that they need.
    pinned: BTreeSet<UnitId>,
}

/// What code does before the compiler's rounds.
pub struct Baseline {
    pub calls: Calls,
    /// The units that the lints call unused, and the functions that are instantiated.
    unused: Vec<UnitId>,
    pub instantiated: BTreeSet<UnitId>,
}

/// Keeps the units whose names are mentioned.
pub fn by_name(code: Code) -> Code {
    Pruner::new(code).code
}

pub fn baseline(code: &Code, compiler: &Compiler) -> Result<Baseline> {
    let file = emit::marked(code, &BTreeSet::new(), &BTreeSet::new());
    let (report, calls, lines) = compiler.instantiate(&file.text, true)?;
    if !report.errors.is_empty() {
        return Err(blame::errors(code, &file, &report.errors, compiler.edition));
    }
    let instantiated = lines.into_iter().filter_map(|line| file.unit_on_line(line)).collect();
    Ok(Baseline { calls, unused: dead_code::unused(code, &file, &report.warnings), instantiated })
}

/// Pruning that holds for every target. `None` if the file is still over `hopeless_size` after the
/// first round, which is the one that removes the most.
pub fn unused<'a>(
    code: Code<'a>,
    baseline: &Baseline,
    compiler: &Compiler,
    hopeless_size: usize,
) -> Result<Option<Code<'a>>> {
    let mut pruner = Pruner::new(code);
    pruner.drop_unless_needed(baseline.unused.clone());
    let size = pruner.file().text.len();
    if size > hopeless_size {
        return Ok(None);
    }
    let impls_may_go = Some(&baseline.instantiated).filter(|_| size <= MOST_BYTES_FOR_IMPLS);
    pruner.drop_dead_code(compiler, Some(BTreeSet::new()), impls_may_go)?;
    pruner.prove(compiler, &baseline.calls).map(Some)
}

/// The stronger pruning, which holds for one kind of CPU.
pub fn uninstantiated<'a>(code: Code<'a>, calls: &Calls, compiler: &Compiler) -> Result<Code<'a>> {
    let mut pruner = Pruner::new(code);
    pruner.drop_uninstantiated(compiler)?;
    pruner.drop_dead_code(compiler, None, None)?;
    pruner.prove(compiler, calls)
}

impl<'a> Pruner<'a> {
    fn new(code: Code<'a>) -> Self {
        let links = code.library.links();
        let [dropped, restored, pinned] = Default::default();
        let mut pruner = Self { code, links, dropped, restored, pinned };
        pruner.refresh();
        pruner
    }

    fn refresh(&mut self) {
        self.code.live = self.live();
    }

    fn file(&self) -> File {
        emit::marked(&self.code, &self.pinned, &BTreeSet::new())
    }

    /// Restores what it takes for the code to make the `expected` calls.
    fn prove(mut self, compiler: &Compiler, expected: &Calls) -> Result<Code<'a>> {
        loop {
            let file = self.file();
            let (report, calls, _) = compiler.instantiate(&file.text, false)?;
            let changed = calls.differences(expected);
            if report.errors.is_empty() && changed.is_empty() {
                return Ok(self.code);
            }
            if !self.repair(&report.errors) && !self.restore_impls_named_in(&changed) {
                let fault = match changed.first() {
                    Some(function) if report.errors.is_empty() => {
                        anyhow!("pruning changes the calls of {function}")
                    }
                    _ => blame::errors(&self.code, &file, &report.errors, compiler.edition),
                };
                if !self.restore(self.dropped.clone()) {
                    return Err(fault);
                }
                self.code.notes.push(format!("unused code stays, as {fault}"));
            }
            self.drop_dead_code(compiler, None, None)?;
        }
    }
}
