//! Writes the task's code and the living units as one file.

mod format;
mod imports;

use crate::model::draft::Kind;
use crate::model::graph::{CrateId, Graph, Naming};
use crate::model::library::{Library, ROOT, Unit, UnitId};
use crate::model::{Code, IMPORTS_MODULE, PRELUDE_2021, STUB, TaskSource};
use anyhow::Result;
use imports::{import, merge};
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

/// Every bundle that holds a library has a line that starts with this.
pub const END_OF_SOLUTION: &str = "// The solution ends here.";

const LINTS: &str = "#[warn(dead_code,unused_imports,unused_macro_rules)]";

/// How the libraries' code is laid out.
#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    Readable,
    Minified,
}

#[derive(Clone, Copy)]
enum Purpose<'a> {
    /// For the compiler: a unit a line, with lints on.
    /// The lints leave exported macros alone, so pruning has them imported instead.
    Analysis {
        pinned: &'a BTreeSet<UnitId>,
        roots: &'a BTreeSet<UnitId>,
        exports_macros: bool,
    },
    Submission {
        only_for: Option<&'a str>,
        form: Form,
    },
}

/// The file for the judge. `only_for` is a `cfg` condition that the target must meet.
pub fn submission(code: &Code, form: Form, only_for: Option<&str>) -> Result<File> {
    let mut file = Renderer::new(code, &code.own, Purpose::Submission { only_for, form }).file();
    if form == Form::Readable {
        // From the end, so that the earlier parts stay where they are.
        for (range, size_index) in std::mem::take(&mut file.parts).into_iter().rev() {
            let formatted = format::for_people(&file.text[range.clone()], &code.library.quoting)?;
            if let Some(index) = size_index {
                file.sizes[index].1 = file.sizes[index].1 - range.len() + formatted.len();
            }
            file.text.replace_range(range, &formatted);
        }
    }
    Ok(file)
}

/// The file for the compiler to report on.
pub fn analysis(code: &Code, with_task: bool) -> File {
    let (none, no_task) =
        (&BTreeSet::new(), &TaskSource { text: "fn main(){}".into(), ..TaskSource::default() });
    let own = if with_task { &code.own } else { no_task };
    Renderer::new(code, own, Purpose::Analysis { pinned: none, roots: none, exports_macros: true })
        .file()
}

/// The file for pruning, in which `pinned` units count as used, and `roots` are compiled even if
/// never called.
pub fn marked(code: &Code, pinned: &BTreeSet<UnitId>, roots: &BTreeSet<UnitId>) -> File {
    Renderer::new(code, &code.own, Purpose::Analysis { pinned, roots, exports_macros: false })
        .file()
}

#[derive(Default)]
pub struct File {
    pub text: String,
    /// The bytes of the task's own code, and then of each crate.
    pub sizes: Vec<(String, usize)>,
    /// The stretches of code that we wrote, each with its entry in `sizes` if it is a crate.
    parts: Vec<(Range<usize>, Option<usize>)>,
    units_by_line: BTreeMap<usize, UnitId>,
    starts: BTreeMap<UnitId, [usize; 2]>,
}

impl File {
    pub fn unit_on_line(&self, line: usize) -> Option<UnitId> {
        self.units_by_line.get(&line).copied()
    }

    /// Where a unit's head and its body start.
    pub fn starts_of(&self, id: UnitId) -> [usize; 2] {
        self.starts.get(&id).copied().unwrap_or([self.text.len(); 2])
    }

    pub fn task_bytes(&self) -> usize {
        self.sizes.first().map_or(0, |(_, bytes)| *bytes)
    }

    pub fn library_bytes(&self) -> usize {
        self.sizes.iter().skip(1).map(|(_, bytes)| bytes).sum()
    }
}

struct Renderer<'a> {
    graph: &'a Graph,
    own: &'a TaskSource,
    library: &'a Library,
    live: &'a [bool],
    naming: Naming,
    purpose: Purpose<'a>,
    file: File,
    line: usize,
}

impl<'a> Renderer<'a> {
    fn new(code: &'a Code, own: &'a TaskSource, purpose: Purpose<'a>) -> Self {
        Self {
            graph: code.graph,
            own,
            library: &code.library,
            live: &code.live,
            naming: code.naming,
            purpose,
            file: File::default(),
            line: 1,
        }
    }

    fn file(mut self) -> File {
        let only_for = match self.purpose {
            Purpose::Submission { only_for, .. } => only_for,
            Purpose::Analysis { .. } => None,
        };
        if let Some(condition) = only_for {
            self.push(&format!("// Pruned to fit: this file compiles only for {condition}.\n"));
        }
        self.push(&self.own.text);
        self.file.sizes.push((self.graph.task().package.clone(), self.file.text.len()));
        if self.own.stands_alone {
            return self.file;
        }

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
            let code_start = self.file.text.len();
            for &(id, _) in top_level.iter().filter(|(_, unit)| unit.krate == krate) {
                let is_analysis = matches!(self.purpose, Purpose::Analysis { .. });
                self.push(if is_analysis { LINTS } else { "#[allow(warnings)]" });
                self.unit(id);
            }
            self.file.parts.push((code_start..self.file.text.len(), Some(self.file.sizes.len())));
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
                imports.push(format!("crate::{} as {name}", self.graph.module_in(self.naming, id)));
            }
        }
        for (name, home) in &self.library.exported_macros {
            let new_name = self.graph.macro_name(self.naming, *home, name);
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
        let is_minified = matches!(self.purpose, Purpose::Submission { form: Form::Minified, .. });
        let form = if is_minified { ", minified" } else { "" };
        self.push(&format!("\n{END_OF_SOLUTION} Below is the library code that it uses{form}.\n"));
        let start = self.file.text.len();
        self.push(&format!("#[allow(unused_imports)]use self::{IMPORTS_MODULE}::*;"));
        self.push(&format!("#[allow(warnings)]mod {IMPORTS_MODULE}{{{imports}}}\n"));
        self.file.parts.push((start..self.file.text.len(), None));
    }

    fn unit(&mut self, id: UnitId) {
        let unit = &self.library.units[id];
        let Unit { head, name, .. } = unit;
        let imports_macros =
            matches!(self.purpose, Purpose::Analysis { exports_macros: false, .. });
        if let Purpose::Analysis { pinned, roots, .. } = self.purpose {
            self.push("\n");
            self.file.units_by_line.insert(self.line, id);
            if roots.contains(&id) {
                self.push(&format!("#[unsafe(export_name=\"root{id}\")]"));
            }
            // The lint never reports `fn _spare`, yet would report the `helper` that only it calls,
            // and dropping that would break it.
            if name.starts_with('_') && unit.kind != Kind::Use || pinned.contains(&id) {
                self.push("#[allow(dead_code)]");
            }
        }
        match unit.kind {
            // The lints never report a `pub use` as unused, but do report a `pub(crate) use`.
            Kind::Use => {
                let head = head
                    .strip_suffix("pub")
                    .map_or(head.clone(), |start| format!("{start}pub(crate)"));
                self.push(&format!("{head} use {};", import(unit).join("::")));
            }
            Kind::Macro { exported } => {
                let export = if exported && !imports_macros { "#[macro_export]" } else { "" };
                self.push(&format!("{head}{export}macro_rules!{name}"));
                self.children(id);
                if exported && imports_macros {
                    self.push(&format!("\n{head}pub(crate)use {name};"));
                }
            }
            Kind::Module | Kind::Trait | Kind::Impl => {
                self.file.starts.insert(id, [self.file.text.len(); 2]);
                self.push(head);
                self.children(id);
            }
            _ => {
                let (arrow, end) =
                    if unit.kind == Kind::MacroRule { ("=>", ";") } else { ("", "") };
                let start = self.file.text.len();
                self.push(&format!("{head}{arrow}"));
                self.file.starts.insert(id, [start, self.file.text.len()]);
                self.push(&format!("{}{end}", unit.body));
            }
        }
    }

    fn children(&mut self, id: UnitId) {
        self.push("{");
        let mut imports = BTreeMap::<&str, Vec<Vec<String>>>::new();
        for (child, unit) in self.live_children(id) {
            // Imports are merged at the end, but `use my_macro;` must stay just after its
            // definition.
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
