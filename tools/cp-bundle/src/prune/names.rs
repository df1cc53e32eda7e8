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
}

impl<'a> Seen<'a> {
    fn add(&mut self, mentions: &'a Mentions) {
        self.items.extend(mentions.items.iter().map(String::as_str));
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
        let mut changed = true;
        while std::mem::take(&mut changed) {
            for (id, unit) in units.iter().enumerate() {
                if !live[id] && !self.dropped.contains(&id) && self.is_wanted(id, &live, &seen) {
                    (live[id], changed) = (true, true);
                    if unit.kind != Kind::Use || !unit.body.starts_with("std::") {
                        seen.add(&unit.mentions);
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
        let is_named = seen.items.contains(unit.name.as_str());
        let is_called = |id: UnitId| seen.members.contains(units[id].name.as_str());
        match (units[unit.parent].kind, unit.kind) {
            (Kind::Module, Kind::Opaque) => true,
            (_, Kind::Opaque | Kind::MacroRule) => live[unit.parent],
            (Kind::Trait, _) => live[unit.parent] && is_called(id),
            (Kind::Impl, _) => {
                live[unit.parent]
                    && match &self.links[unit.parent].implements {
                        None => is_called(id),
                        // It stays as long as its declaration does. One from outside the bundle always does.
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
            // A method call needs its trait, and an import of it, without naming either.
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
