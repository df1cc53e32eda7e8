//! Writes the task's code and the living units as one file.

mod format;
mod glue;
mod imports;

use crate::model::draft::Kind;
use crate::model::graph::Naming;
use crate::model::library::{ROOT, Unit, UnitId};
use crate::model::{Code, PRELUDE_2021, STUB, TaskSource};
use crate::syntax::tokens::with_words_replaced;
use anyhow::Result;
use imports::{import, merged};
use std::collections::{BTreeMap, BTreeSet};

const END_OF_SOLUTION: &str = "// The solution ends here.";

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
    Submission,
}

/// The file for the judge. `only_for` is a `cfg` condition that the target must meet.
pub fn submission(code: &Code, form: Form, only_for: Option<&str>) -> Result<File> {
    let is_plain = form == Form::Readable && glue::can_be_plain(code);
    let naming = if is_plain { Naming::Plain } else { code.naming };
    let names = if is_plain { code.root_names(naming) } else { BTreeMap::new() };
    let laid_out = |text: &str| match form {
        Form::Readable => {
            format::for_people(&with_words_replaced(text, &names), &code.library.quoting)
        }
        Form::Minified => Ok(text.to_owned()),
    };
    let (task, glue) = glue::task_and_glue(code, &code.own, naming);
    let mut file = File::default();
    if let Some(condition) = only_for {
        file.text += &format!("// Pruned to fit: this file compiles only for {condition}.\n");
    }
    file.add(&code.graph.task().package, &task);
    if code.own.stands_alone {
        file.text += &format!("\n{END_OF_SOLUTION} It uses no library code.\n");
        return Ok(file);
    }
    let how = if form == Form::Minified { ", minified" } else { "" };
    file.text += &format!("\n{END_OF_SOLUTION} Below is the library code that it uses{how}.\n");
    file.text += &laid_out(&glue)?;
    if let Some(condition) = only_for {
        let message = format!("this file was pruned for {condition}");
        file.text += &format!("#[cfg(not(all({condition})))]compile_error!({message:?});\n");
    }
    file.text += &stub(code);
    for (id, krate) in code.graph.crates.iter().enumerate().rev() {
        let mut renderer = Renderer::new(code, Purpose::Submission);
        for (root, unit) in renderer.live_children(ROOT).filter(|(_, unit)| unit.krate == id) {
            renderer.push(if unit.kind == Kind::Module { "#[allow(warnings)]" } else { "" });
            renderer.unit(root);
        }
        if !renderer.file.text.is_empty() {
            let text = laid_out(&renderer.file.text)?;
            file.add(&krate.package, &format!("\n// {}\n{}\n", krate.notice, text.trim_end()));
        }
    }
    Ok(file)
}

/// The file for the compiler to report on.
pub fn analysis(code: &Code, with_task: bool) -> File {
    let (none, no_task) =
        (&BTreeSet::new(), &TaskSource { text: "fn main(){}".into(), ..TaskSource::default() });
    let purpose = Purpose::Analysis { pinned: none, roots: none, exports_macros: true };
    Renderer::new(code, purpose).file(if with_task { &code.own } else { no_task })
}

/// The file for pruning, in which `pinned` units count as used, and `roots` are compiled even if
/// never called.
pub fn marked(code: &Code, pinned: &BTreeSet<UnitId>, roots: &BTreeSet<UnitId>) -> File {
    Renderer::new(code, Purpose::Analysis { pinned, roots, exports_macros: false }).file(&code.own)
}

/// The function that stands in for removed bodies, if there are any.
fn stub(code: &Code) -> String {
    // An assembler error, unlike a Rust one, is raised only if the function is reachable.
    let body =
        r#"unsafe{std::arch::asm!(".error \"pruned code is reachable\"",options(noreturn))}"#;
    let is_called = code.living().any(|(_, unit)| unit.mentions.has(STUB));
    if is_called { format!("#[allow(dead_code)]fn {STUB}()->!{{{body}}}\n") } else { String::new() }
}

#[derive(Default)]
pub struct File {
    pub text: String,
    /// The bytes of the task's own code, and then of each crate.
    pub sizes: Vec<(String, usize)>,
    units_by_line: BTreeMap<usize, UnitId>,
    starts: BTreeMap<UnitId, [usize; 2]>,
}

impl File {
    fn add(&mut self, package: &str, text: &str) {
        self.text += text;
        self.sizes.push((package.to_owned(), text.len()));
    }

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
    code: &'a Code<'a>,
    purpose: Purpose<'a>,
    file: File,
    line: usize,
}

impl<'a> Renderer<'a> {
    fn new(code: &'a Code, purpose: Purpose<'a>) -> Self {
        Self { code, purpose, file: File::default(), line: 1 }
    }

    fn file(mut self, own: &TaskSource) -> File {
        let (task, glue) = glue::task_and_glue(self.code, own, self.code.naming);
        self.file.add(&self.code.graph.task().package, &task);
        self.line += task.matches('\n').count();
        if !own.stands_alone {
            self.push(&format!("\n{glue}{}", stub(self.code)));
            for (id, _) in self.live_children(ROOT) {
                self.push(LINTS);
                self.unit(id);
            }
        }
        self.file
    }

    fn unit(&mut self, id: UnitId) {
        let unit = &self.code.library.units[id];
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
                self.push(&format!("{head} use {};", import(unit)));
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
        // Imports go first, but `use my_macro;` must stay just after its definition.
        let can_move = |unit: &Unit| unit.kind == Kind::Use && unit.body.contains("::");
        let (moved, others): (Vec<_>, Vec<_>) = self
            .live_children(id)
            .partition(|(_, unit)| can_move(unit) && matches!(self.purpose, Purpose::Submission));
        let mut imports: Vec<_> =
            moved.iter().map(|(_, unit)| (&*unit.head, import(unit))).collect();
        if self.code.library.units[id].kind == Kind::Module {
            for [module, name, method] in PRELUDE_2021 {
                let is_declared = self.live_children(id).any(|(_, unit)| unit.name == name);
                if !is_declared && self.uses(id, &[name, method]) {
                    imports.push(("", format!("std::{module}::{name}")));
                }
            }
        }
        self.push(&format!("{{{}", merged(&imports)));
        others.into_iter().for_each(|(child, _)| self.unit(child));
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
        let (units, live) = (&self.code.library.units, &self.code.live);
        units[id].children.iter().filter(move |&&id| live[id]).map(|&id| (id, &units[id]))
    }

    fn push(&mut self, text: &str) {
        self.line += text.matches('\n').count();
        self.file.text.push_str(text);
    }
}
