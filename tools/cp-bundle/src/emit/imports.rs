//! Writes `use` declarations compactly.

use crate::model::library::Unit;
use std::collections::BTreeMap;

/// The segments of a `use`. The last has the `as`, if there is one.
pub fn import(unit: &Unit) -> Vec<String> {
    let mut segments: Vec<_> = unit.body.split("::").map(String::from).collect();
    if let Some(last) = segments.last_mut().filter(|last| **last != unit.name) {
        *last += &format!(" as {}", unit.name);
    }
    segments
}

/// Joins paths that start alike: `a::b` and `a::c` become `a::{b,c}`.
pub fn merge(paths: Vec<&[String]>) -> Vec<String> {
    let mut trees = Vec::new();
    let mut by_start = BTreeMap::<&str, Vec<&[String]>>::new();
    for path in paths {
        match path {
            [first, rest @ ..] if !rest.is_empty() => by_start.entry(first).or_default().push(rest),
            _ => trees.push(path.concat()),
        }
    }
    trees.extend(by_start.into_iter().map(|(first, rests)| match &merge(rests)[..] {
        [only] => format!("{first}::{only}"),
        several => format!("{first}::{{{}}}", several.join(",")),
    }));
    trees
}
