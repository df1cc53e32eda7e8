//! What lets the task's code go on calling its crates by their names.

use crate::model::graph::Naming;
use crate::model::library::ROOT;
use crate::model::{Code, IMPORTS_MODULE, PRELUDE_2021, TaskSource};
use std::collections::BTreeSet;

/// Whether each crate's module can simply have the crate's name.
pub fn can_be_plain(code: &Code) -> bool {
    let (names, own) = (code.root_names(Naming::Plain), &code.own);
    let mut roots = code.living().filter(|(id, unit)| unit.parent == ROOT && *id != ROOT);
    let is_unique = BTreeSet::from_iter(names.values()).len() == names.len();
    is_unique
        && roots.all(|(_, unit)| {
            let name = &names[&unit.name];
            let means_this_crate = own.crates.get(name) == Some(&unit.krate);
            !own.bound.contains(name) && (means_this_crate || !own.mentions.has(name))
        })
}

/// The task's text, and the module that it imports the names from. That is empty if the names
/// already stand in the file's root.
pub fn task_and_glue(code: &Code, own: &TaskSource, naming: Naming) -> (String, String) {
    let graph = code.graph;
    let is_live = |name: String| code.living().any(|(_, it)| it.parent == ROOT && it.name == name);
    let (mut plain, mut imports) = (Vec::new(), Vec::new());
    for (name, &id) in &own.crates {
        let (krate, module) = (&graph.crates[id], graph.module_in(naming, id));
        if krate.provided && *name != krate.lib_name {
            imports.push(format!("::{} as {name}", krate.lib_name));
        } else if is_live(graph.module_in(code.naming, id)) {
            plain.extend((module == *name).then_some(name.as_str()));
            imports.push(format!("crate::{module} as {name}"));
        }
    }
    for (name, home) in &code.library.exported_macros {
        if own.macro_sources.contains(home) && is_live(graph.macro_name(code.naming, *home, name)) {
            imports.push(format!("crate::{} as {name}", graph.macro_name(naming, *home, name)));
        }
    }
    for [module, name, method] in PRELUDE_2021 {
        if own.mentions.has(name) || own.mentions.has(method) {
            imports.push(format!("std::{module}::{name}"));
        }
    }
    if naming == Naming::Plain && plain.len() == imports.len() {
        let through_glue = format!("crate::{IMPORTS_MODULE}::");
        let text = own
            .text
            .replace(&format!("{through_glue}*"), &format!("crate::{{{}}}", plain.join(", ")));
        return (text.replace(&through_glue, "crate::"), String::new());
    }
    let imports: String = imports.iter().map(|path| format!("pub(crate)use {path};")).collect();
    let glue = format!(
        "#[allow(unused_imports)]use self::{IMPORTS_MODULE}::*;\
         #[allow(warnings)]mod {IMPORTS_MODULE}{{{imports}}}\n"
    );
    (own.text.clone(), glue)
}
