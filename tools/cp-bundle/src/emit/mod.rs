//! Writes the task's code and the living units as one file.

mod imports;

use crate::graph::{CrateId, Graph};
use crate::library::{Kind, Library, ROOT, Unit, UnitId};
use crate::rewrite::{PRELUDE_2021, macro_name};
use crate::task_source::{IMPORTS_MODULE, TaskSource};
use imports::{import, merge};
use std::collections::{BTreeMap, BTreeSet};

/// The function that replaces an unreachable body.
pub const STUB: &str = "pruned_";

const LINTS: &str =
    "#[warn(dead_code,unused_imports,unused_macro_rules,rust_2024_incompatible_pat)]";

#[derive(Clone, Copy)]
pub enum Purpose<'a> {
    /// For the compiler: a unit a line, with lints on. `roots` are compiled even if never called.
    Analysis { roots: &'a BTreeSet<UnitId> },
    /// For the judge. `only_for` is a `cfg` condition that the target must meet.
    Submission { only_for: Option<&'a str> },
}

#[derive(Default)]
pub struct File {
    pub text: String,
    /// The bytes of the task's own code, and then of each crate.
    pub sizes: Vec<(String, usize)>,
    units_by_line: BTreeMap<usize, UnitId>,
    body_starts: BTreeMap<UnitId, usize>,
}

impl File {
    pub fn unit_on_line(&self, line: usize) -> Option<UnitId> {
        self.units_by_line.get(&line).copied()
    }

    pub fn body_start(&self, id: UnitId) -> Option<usize> {
        self.body_starts.get(&id).copied()
    }

    pub fn library_bytes(&self) -> usize {
        self.sizes.iter().skip(1).map(|(_, bytes)| bytes).sum()
    }
}

pub struct Renderer<'a> {
    graph: &'a Graph,
    own: &'a TaskSource,
    library: &'a Library,
    live: &'a [bool],
    purpose: Purpose<'a>,
    file: File,
    line: usize,
}

impl<'a> Renderer<'a> {
    pub fn new(
        graph: &'a Graph,
        own: &'a TaskSource,
        library: &'a Library,
        live: &'a [bool],
        purpose: Purpose<'a>,
    ) -> Self {
        Self { graph, own, library, live, purpose, file: File::default(), line: 1 }
    }

    pub fn file(mut self) -> File {
        let only_for = match self.purpose {
            Purpose::Submission { only_for } => only_for,
            Purpose::Analysis { .. } => None,
        };
        if let Some(condition) = only_for {
            self.push(&format!("// Pruned to fit: this file compiles only for {condition}.\n"));
        }
        self.push(&self.own.text);
        self.file.sizes.push((self.graph.task().package.clone(), self.file.text.len()));

        let top_level: Vec<_> = self.live_children(ROOT).collect();
        let crates: BTreeSet<_> = top_level.iter().map(|(_, unit)| unit.krate).collect();
        self.imports_module(&crates);
        if let Some(condition) = only_for {
            self.push(&format!(
                "#[cfg(not(all({condition})))]compile_error!({:?});\n",
                format!("this file was pruned for {condition}")
            ));
        }
        if self.library.living(self.live).any(|(_, unit)| unit.mentions.has(STUB)) {
            // An assembler error, unlike a Rust one, is raised only if the function is reachable.
            let body = r#"unsafe{std::arch::asm!(".error \"pruned code is reachable\"",options(noreturn))}"#;
            self.push(&format!("#[allow(dead_code)]fn {STUB}()->!{{{body}}}\n"));
        }
        for &krate in crates.iter().rev() {
            let start = self.file.text.len();
            self.push(&format!("// {}\n", self.graph.crates[krate].notice));
            for &(id, _) in top_level.iter().filter(|(_, unit)| unit.krate == krate) {
                let is_analysis = matches!(self.purpose, Purpose::Analysis { .. });
                self.push(if is_analysis { LINTS } else { "#[allow(warnings)]" });
                self.unit(id);
            }
            self.push("\n");
            self.file
                .sizes
                .push((self.graph.crates[krate].package.clone(), self.file.text.len() - start));
        }
        self.file
    }

    /// The module from which the task's code gets the names of its crates.
    fn imports_module(&mut self, crates: &BTreeSet<CrateId>) {
        let mut imports = Vec::new();
        for (name, &id) in &self.own.crates {
            if self.graph.crates[id].provided {
                let lib_name = &self.graph.crates[id].lib_name;
                imports.extend((name != lib_name).then(|| format!("::{lib_name} as {name}")));
            } else if crates.contains(&id) {
                imports.push(format!("crate::{} as {name}", self.graph.module(id)));
            }
        }
        for (name, home) in &self.library.exported_macros {
            let new_name = macro_name(self.graph, *home, name);
            if self.own.macro_sources.contains(home)
                && self.live_children(ROOT).any(|(_, u)| u.name == new_name)
            {
                imports.push(format!("crate::{new_name} as {name}"));
            }
        }
        let prelude = PRELUDE_2021.iter().filter(|[_, name, method]| {
            self.own.mentions.has(name) || self.own.mentions.has(method)
        });
        imports.extend(prelude.map(|[module, name, _]| format!("std::{module}::{name}")));
        let imports: String = imports.iter().map(|path| format!("pub(crate)use {path};")).collect();
        self.push(
            "\n// The solution ends here. Below is the library code that it uses, minified.\n",
        );
        self.push(&format!("#[allow(unused_imports)]use self::{IMPORTS_MODULE}::*;"));
        self.push(&format!("#[allow(warnings)]mod {IMPORTS_MODULE}{{{imports}}}\n"));
    }

    fn unit(&mut self, id: UnitId) {
        let unit = &self.library.units[id];
        let Unit { head, name, .. } = unit;
        let is_analysis = matches!(self.purpose, Purpose::Analysis { .. });
        if let Purpose::Analysis { roots } = self.purpose {
            self.push("\n");
            self.file.units_by_line.insert(self.line, id);
            if roots.contains(&id) {
                self.push(&format!("#[unsafe(export_name=\"root{id}\")]"));
            }
            // The lint never reports such a name, yet would report what only it uses.
            if name.starts_with('_') && unit.kind != Kind::Use {
                self.push("#[allow(dead_code)]");
            }
        }
        match unit.kind {
            // The lints leave public imports and exported macros alone.
            Kind::Use => {
                let head = head
                    .strip_suffix("pub")
                    .map_or(head.clone(), |start| format!("{start}pub(crate)"));
                self.push(&format!("{head} use {};", import(unit).join("::")));
            }
            Kind::Macro { exported } => {
                let export = if exported && !is_analysis { "#[macro_export]" } else { "" };
                self.push(&format!("{head}{export}macro_rules!{name}"));
                self.children(id);
                if exported && is_analysis {
                    self.push(&format!("\n{head}pub(crate)use {name};"));
                }
            }
            Kind::Module | Kind::Trait | Kind::Impl => {
                self.push(head);
                self.children(id);
            }
            _ => {
                let (arrow, end) =
                    if unit.kind == Kind::MacroRule { ("=>", ";") } else { ("", "") };
                self.push(&format!("{head}{arrow}"));
                self.file.body_starts.insert(id, self.file.text.len());
                self.push(&format!("{}{end}", unit.body));
            }
        }
    }

    fn children(&mut self, id: UnitId) {
        self.push("{");
        let mut imports = BTreeMap::<&str, Vec<Vec<String>>>::new();
        for (child, unit) in self.live_children(id) {
            // The import of a macro by its lone name must come after the definition.
            let can_move = unit.kind == Kind::Use && unit.body.contains("::");
            if can_move && matches!(self.purpose, Purpose::Submission { .. }) {
                imports.entry(&unit.head).or_default().push(import(unit));
            } else {
                self.unit(child);
            }
        }
        if self.library.units[id].kind == Kind::Module {
            for [module, name, method] in PRELUDE_2021 {
                let is_declared = self.live_children(id).any(|(_, unit)| unit.name == name);
                if !is_declared && self.uses(id, &[name, method]) {
                    imports
                        .entry("")
                        .or_default()
                        .push(["std", module, name].map(String::from).to_vec());
                }
            }
        }
        for (head, paths) in imports {
            let gap = if head.ends_with("pub") { " " } else { "" };
            for tree in merge(paths.iter().map(Vec::as_slice).collect()) {
                self.push(&format!("{head}{gap}use {tree};"));
            }
        }
        self.push("}");
    }

    /// Whether the code directly in a module mentions any of `names`.
    fn uses(&self, id: UnitId, names: &[&str]) -> bool {
        let mut code = self.live_children(id).filter(|(_, unit)| unit.kind != Kind::Module);
        code.any(|(id, unit)| {
            names.iter().any(|name| unit.mentions.has(name)) || self.uses(id, names)
        })
    }

    fn live_children(&self, id: UnitId) -> impl Iterator<Item = (UnitId, &'a Unit)> + use<'a> {
        let (units, live) = (&self.library.units, self.live);
        units[id].children.iter().filter(move |&&id| live[id]).map(|&id| (id, &units[id]))
    }

    fn push(&mut self, text: &str) {
        self.line += text.matches('\n').count();
        self.file.text.push_str(text);
    }
}
