//! What a program really runs, read from the compiler's unoptimised LLVM IR.

use super::FILE_NAME;
use crate::syntax::tokens::{is_word_character, with_words_replaced};
use std::collections::{BTreeMap, BTreeSet};

/// Every function instantiated from `main`, with its type arguments, and what it refers to, in
/// order.
///
/// Two files with the same calls resolve every method alike and infer the same types.
#[derive(Default, PartialEq)]
pub struct Calls(BTreeSet<Vec<String>>);

impl Calls {
    /// Adds one build's. A file has several if it asks whether it is at a judge.
    pub(super) fn add(&mut self, ir: &str) {
        let mut references = BTreeMap::new();
        for definition in ir.split("\ndefine ").skip(1) {
            let mut symbols =
                symbols(definition.split_once("\n}").map_or(definition, |(body, _)| body));
            references.extend(symbols.next().map(|name| (name, symbols.collect::<Vec<_>>())));
        }
        // Constants, statics and the tables of trait objects refer to functions too.
        for mut symbols in ir.lines().filter(|line| line.starts_with('@')).map(symbols) {
            references.extend(symbols.next().map(|name| (name, symbols.collect())));
        }
        let (mut open, mut seen) = (vec!["main"], BTreeSet::new());
        while let Some(symbol) = open.pop() {
            let Some(next) = references.get(symbol).filter(|_| seen.insert(symbol)) else {
                continue;
            };
            open.extend(next);
            // A name such as `alloc_5f2c` changes with the file's text, so only Rust's own are
            // compared.
            let named = [&symbol]
                .into_iter()
                .chain(next)
                .filter_map(|symbol| rustc_demangle::try_demangle(symbol).ok());
            self.0.insert(named.map(|name| format!("{name:#}")).collect());
        }
    }

    /// With each word replaced as `names` says.
    pub fn renamed(&self, names: &BTreeMap<String, String>) -> Self {
        let rename = |name: &String| with_words_replaced(name, names);
        Self(self.0.iter().map(|calls| calls.iter().map(rename).collect()).collect())
    }

    /// Whether a function called `name` drops a value whose destructor does more than free memory.
    pub fn drops_with_effect(&self, name: &str) -> bool {
        const OWNERS: [&str; 7] = [
            "<bundle::",
            "<core::cell::",
            "<std::sync::",
            "<std::io::",
            "<std::fs::",
            "::PeekMut<",
            "::Drain<",
        ];
        let is_drop = |name: &str| {
            name.contains("drop_in_place")
                || name.contains("drop_glue")
                || name.ends_with("Drop>::drop")
        };
        let functions = || self.0.iter().filter_map(|calls| calls.split_first());
        let destructors =
            functions().map(|(name, _)| name).filter(|name| name.ends_with("Drop>::drop"));
        let mut effects: BTreeSet<_> =
            destructors.filter(|name| OWNERS.iter().any(|owner| name.contains(owner))).collect();
        let reaches = |calls: &[String], effects: &BTreeSet<&String>| {
            calls.iter().any(|call| effects.contains(call))
        };
        while let Some((glue, _)) = functions().find(|(name, calls)| {
            is_drop(name) && !effects.contains(name) && reaches(calls, &effects)
        }) {
            effects.insert(glue);
        }
        functions().any(|(caller, calls)| {
            caller.contains(&format!("::{name}")) && reaches(calls, &effects)
        })
    }

    /// The functions that only one side has, or else those that call something else.
    pub fn differences<'a>(&'a self, other: &'a Self) -> Vec<&'a str> {
        let names =
            |calls: &'a Self| calls.0.iter().flatten().map(String::as_str).collect::<BTreeSet<_>>();
        let mut changed: Vec<_> =
            names(self).symmetric_difference(&names(other)).copied().collect();
        if changed.is_empty() {
            changed.extend(self.0.symmetric_difference(&other.0).flatten().map(String::as_str));
        }
        changed
    }
}

fn symbols(code: &str) -> impl Iterator<Item = &str> {
    code.split('@')
        .skip(1)
        .filter_map(|rest| rest.split(|c| !is_word_character(c) && c != '.').next())
}

/// The lines of the file on which a function is instantiated, by the debug information.
pub(super) fn instantiated_lines(ir: &str) -> BTreeSet<usize> {
    let our_file = format!(" = !DIFile(filename: \"{FILE_NAME}\"");
    let files: Vec<_> = ir.lines().filter_map(|line| Some(line.split_once(&our_file)?.0)).collect();
    let line_number = |entry: &str| {
        let field = |name| entry.rsplit_once(name)?.1.split(',').next();
        files.contains(&field(", file: ")?).then(|| field(", line: ")?.parse().ok())?
    };
    ir.lines().filter(|line| line.contains("!DISubprogram(")).filter_map(line_number).collect()
}

#[test]
fn only_what_main_reaches_counts() {
    // Each line is a function, or with `=` a constant, and what it refers to.
    let calls = |program: &str| {
        let symbol = |name: &str| match name {
            "main" | "table" => format!("@{name}"),
            _ => format!("@_RNvC6bundle{}{name}", name.len()),
        };
        let mut ir = String::new();
        for (name, rest) in program.split("; ").filter_map(|line| line.split_once([':', '='])) {
            let uses: Vec<_> = rest.split_whitespace().map(symbol).collect();
            ir += &match name {
                "table" => format!("\n@table = constant [{}]", uses.join(", ")),
                _ => format!("\ndefine void {}() {{\n call {}\n}}", symbol(name), uses.join(" ")),
            };
        }
        let mut calls = Calls::default();
        calls.add(&ir);
        calls
    };
    let before = calls("main: f table; f: g h; g:; h:; table= k; k:");
    let cases: [(&str, &[&str]); 4] = [
        ("main: f table; f: g h; g:; h:; table= k; k:; unused: g", &[]),
        ("main: f table; f: g; g:; h:; table= k; k:", &["bundle::h"]),
        ("main: f table; f: g h; g:; h:; table= z; z:", &["bundle::k", "bundle::z"]),
        ("main: f table; f: h g; g:; h:; table= k; k:", &["bundle::f", "bundle::g", "bundle::h"]),
    ];
    for (program, expected) in cases {
        let after = calls(program);
        let changed = BTreeSet::from_iter(before.differences(&after));
        assert_eq!(Vec::from_iter(changed), expected, "{program}");
    }
    let short = calls("main: A table; A: g h; g:; h:; table= k; k:");
    assert!(short.renamed(&[("A".into(), "f".into())].into()) == before);
}
