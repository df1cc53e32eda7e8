//! Writes `use` declarations.

use crate::model::library::Unit;
use std::collections::BTreeMap;

/// The path of a `use`, with its `as` if it has one.
pub fn import(unit: &Unit) -> String {
    let is_renamed = unit.body.rsplit("::").next() != Some(&unit.name);
    if is_renamed { format!("{} as {}", unit.body, unit.name) } else { unit.body.clone() }
}

/// Declares each `(visibility, path)`. `a::b` and `a::c` become `a::{b,c}`.
pub fn merged(imports: &[(&str, String)]) -> String {
    let mut by_parent = BTreeMap::<_, Vec<_>>::new();
    for (head, path) in imports {
        let (parent, name) = path.rsplit_once("::").unwrap_or_default();
        by_parent.entry((*head, parent)).or_default().push(name);
    }
    let declare = |((head, parent), mut names): ((&str, &str), Vec<&str>)| {
        names.sort_unstable();
        let gap = if head.ends_with("pub") { " " } else { "" };
        match names[..] {
            [name] => format!("{head}{gap}use {parent}::{name};"),
            _ => format!("{head}{gap}use {parent}::{{{}}};", names.join(",")),
        }
    };
    by_parent.into_iter().map(declare).collect()
}
