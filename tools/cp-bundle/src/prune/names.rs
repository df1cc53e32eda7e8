//! Reachability by name: a unit lives if living code mentions its name, whatever that refers to.

use super::Pruner;
use crate::model::draft::Kind;
use crate::model::library::{ROOT, UnitId};
use crate::model::mentions::Mentions;
use std::collections::HashSet;

#[derive(Default)]
struct Seen<'a> {
    items: HashSet<&'a str>,
    members: HashSet<&'a str>,
    macros: HashSet<&'a str>,
}

impl<'a> Seen<'a> {
    fn add(&mut self, mentions: &'a Mentions) {
        self.items.extend(mentions.items.iter().map(String::as_str));
        self.macros.extend(mentions.macros.iter().map(String::as_str));
        self.members.extend(mentions.members.iter().map(String::as_str));
    }
}

impl Pruner<'_> {
    /// For each unit, whether it goes into the file.
    pub(super) fn live(&self) -> Vec<bool> {
        let units = &self.code.library.units;
        let mut live = vec![false; units.len()];
        let mut seen = Seen::default();
        seen.add(&self.code.own.mentions);
        let graph = self.code.graph;
        let crate_modules: Vec<_> = (0..graph.crates.len()).map(|id| graph.module(id)).collect();
        // For each module, whether anything in it or below it lives.
        let mut is_inhabited = vec![false; units.len()];
        let mut changed = true;
        while std::mem::take(&mut changed) {
            for (id, unit) in units.iter().enumerate() {
                // A crate's impls and macro calls need no name to stay, so a crate that nothing
                // names would stay in part, and might block the bundle.
                let module = self.code.library.module_of(id);
                let is_in_reach =
                    module == ROOT || seen.items.contains(&*crate_modules[unit.krate]);
                // Nor may `use rayon::prelude::*` name that crate from a module that nothing uses.
                let serves_code = unit.kind != Kind::Use
                    || is_inhabited[module]
                    || seen.items.contains(&*units[module].name);
                let may_live =
                    !live[id] && is_in_reach && serves_code && !self.dropped.contains(&id);
                if may_live && self.is_wanted(id, &live, &seen) {
                    (live[id], changed) = (true, true);
                    // `use std::fmt::Result` must not keep a library's own `Result` or `fmt`.
                    if unit.kind != Kind::Use || !unit.body.starts_with("std::") {
                        seen.add(&unit.mentions);
                    }
                    let mut home = module;
                    while !std::mem::replace(&mut is_inhabited[home], true) {
                        home = units[home].parent;
                    }
                }
            }
        }
        self.tidy(&mut live);
        live
    }

    fn is_wanted(&self, id: UnitId, live: &[bool], seen: &Seen) -> bool {
        let units = &self.code.library.units;
        let (unit, links) = (&units[id], &self.links[id]);
        let is_named = seen.items.contains(&*unit.name)
            || self.may_be_macro(id) && seen.macros.contains(&*unit.name);
        let is_called = |id: UnitId| seen.members.contains(units[id].name.as_str());
        match (units[unit.parent].kind, unit.kind) {
            (Kind::Module, Kind::Opaque) => true,
            (_, Kind::Opaque | Kind::MacroRule) => live[unit.parent],
            (Kind::Trait, _) => live[unit.parent] && is_called(id),
            (Kind::Impl, _) => {
                live[unit.parent]
                    && match &self.links[unit.parent].implements {
                        None => is_called(id),
                        // A trait's method stays while the trait declares it. `Display::fmt` always
                        // does.
                        Some((_, traits)) => {
                            let declared = traits.iter().flat_map(|&id| &units[id].children);
                            let mut declared =
                                declared.filter(|&&id| units[id].name == unit.name).peekable();
                            declared.peek().is_none() || declared.any(|&id| live[id])
                        }
                    }
            }
            (_, Kind::Impl) => {
                links.subjects.iter().all(|choices| choices.iter().any(|&id| live[id]))
                    && (links.implements.is_some()
                        || unit
                            .children
                            .iter()
                            .any(|&id| units[id].kind == Kind::Opaque || is_called(id)))
            }
            // `list.sorted()` needs `Itertools`, and its import, without naming either.
            (_, Kind::Trait) => is_named || unit.children.iter().any(|&id| is_called(id)),
            (_, Kind::Use) if !links.variants.is_empty() => {
                links.variants.iter().any(|name| seen.items.contains(name.as_str()))
            }
            (_, Kind::Use) => {
                let is_live_trait = |&id: &UnitId| live[id] && units[id].kind == Kind::Trait;
                let last = unit.body.rsplit("::").next().unwrap_or_default();
                let may_be_foreign_trait =
                    links.definitions.is_empty() && last.starts_with(char::is_uppercase);
                is_named
                    || unit.name == "*"
                    || may_be_foreign_trait
                    || links.definitions.iter().any(is_live_trait)
            }
            _ => is_named,
        }
    }

    /// An import that leads out of the libraries could be anything.
    pub(super) fn may_be_macro(&self, id: UnitId) -> bool {
        let definitions = &self.links[id].definitions;
        match self.code.library.units[id].kind {
            Kind::Use => definitions.is_empty() || definitions.iter().any(|&id| self.is_macro(id)),
            _ => self.is_macro(id),
        }
    }

    fn is_macro(&self, id: UnitId) -> bool {
        matches!(self.code.library.units[id].kind, Kind::Macro { .. } | Kind::MacroRule)
    }

    /// Makes the result hang together: every unit has its module, and every import its target.
    fn tidy(&self, live: &mut [bool]) {
        let units = &self.code.library.units;
        for (id, unit) in units.iter().enumerate().rev() {
            if live[id] && units[unit.parent].kind == Kind::Module {
                live[unit.parent] = true;
            }
        }
        let is_spare = |id: UnitId, live: &[bool]| {
            let (unit, links) = (&units[id], &self.links[id]);
            let any_live = |ids: &[UnitId]| ids.iter().any(|&id| live[id]);
            match unit.kind {
                Kind::Use => !links.targets.is_empty() && !any_live(&links.targets),
                Kind::Impl => links.implements.is_none() && !any_live(&unit.children),
                Kind::Macro { .. } => !any_live(&unit.children),
                // The task may import a crate or a module that it does not use.
                Kind::Module => {
                    let is_imported =
                        unit.parent == ROOT || self.code.own.imports.contains(&unit.name);
                    !is_imported && !any_live(&unit.children) && !self.restored.contains(&id)
                }
                _ => false,
            }
        };
        let mut changed = true;
        while std::mem::take(&mut changed) {
            for id in (0..units.len()).rev() {
                if live[id] && is_spare(id, live) {
                    (live[id], changed) = (false, true);
                }
            }
        }
    }
}
