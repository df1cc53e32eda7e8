//! Builds the crates that a judge has installed, so that a file which imports them can be checked.

use crate::model::graph::Graph;
use anyhow::Result;
use cp_workspace::libraries::Libraries;
use std::path::Path;

/// The flags that offer those crates to `rustc`. Cargo builds them, with the task, in `target_dir`.
pub fn flags(rustc: &Path, graph: &Graph, target_dir: &Path) -> Result<Vec<String>> {
    let needed = graph.needed(|krate| !krate.provided).into_iter().map(|id| &graph.crates[id]);
    let provided: Vec<_> = needed.filter(|krate| krate.provided).collect();
    if provided.is_empty() {
        return Ok(Vec::new());
    }
    let libraries = Libraries::build(&graph.task().manifest_dir, rustc, target_dir)?;
    let mut flags = libraries.search_flags();
    for krate in provided {
        flags.extend(libraries.flags_for(&krate.lib_name, |it| it.root_file == krate.root_file)?);
    }
    Ok(flags)
}
