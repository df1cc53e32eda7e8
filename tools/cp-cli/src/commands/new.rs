//! `cargo cp new` and `cargo cp import`

use crate::report::console::{self, say};
use crate::status::Status;
use anyhow::{Context, Result};
use cp_scaffold::Listener;
use cp_workspace::Workspace;
use cp_workspace::describe::count;
use std::fs;
use std::path::PathBuf;

/// Start a new, empty task
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  cargo cp new two-sum")]
pub struct NewArgs {
    /// The new task's name: lower-case letters, digits, - and _
    name: String,
}

/// Start a task, with its limits and samples, from the browser extension Competitive Companion
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cargo cp import problem.json
  cargo cp import --listen --prefix r9")]
pub struct ImportArgs {
    /// Files that hold the JSON which the extension sends
    #[arg(required_unless_present = "listen")]
    files: Vec<PathBuf>,
    /// Start each task's name with this and a hyphen, so that a contest's tasks sort together
    #[arg(long, value_name = "WORD")]
    prefix: Option<String>,
    /// Wait for the extension's button in the browser, until Ctrl-C
    #[arg(long, conflicts_with = "files")]
    listen: bool,
    /// The port to listen on, on this machine only
    #[arg(long, value_name = "N", default_value_t = 10043, conflicts_with = "files")]
    port: u16,
}

pub fn create(workspace: &Workspace, NewArgs { name }: NewArgs) -> Result<Status> {
    warn_of_the_template(workspace);
    cp_scaffold::create(&workspace.root, &name)?;
    say!(
        "created {name}. Next:
  1. Set its limits in crates/{name}/Cargo.toml.
  2. Put the samples in samples/{name}/, as 1.in and 1.out, and so on.
  3. Solve it in crates/{name}/src/main.rs, and run: cargo cp test {name}
  4. Make the file to submit: cargo cp bundle {name} -o submit.rs
docs/own-task.md shows how to add a statement, more cases and a checker."
    );
    Ok(Status::Success)
}

pub fn import(workspace: &Workspace, args: ImportArgs) -> Result<Status> {
    warn_of_the_template(workspace);
    let (mut status, prefix) = (Status::Success, args.prefix.as_deref());
    for file in &args.files {
        let imported = fs::read(file)
            .map_err(Into::into)
            .and_then(|json| import_one(workspace, &json, prefix));
        if let Err(error) = imported.with_context(|| format!("cannot import {}", file.display())) {
            status = Status::SetUpError.report(error);
        }
    }
    if args.listen {
        let listener = Listener::bind(args.port)?;
        let address = listener.address()?;
        console::tell(format!(
            "listening on {address}; press the extension's button, and Ctrl-C when done"
        ));
        listener.serve(|body| {
            body.and_then(|json| import_one(workspace, &json, prefix))
                .inspect_err(console::error)
                .is_ok()
        });
    }
    Ok(status)
}

fn import_one(workspace: &Workspace, json: &[u8], prefix: Option<&str>) -> Result<()> {
    let imported = cp_scaffold::import(&workspace.root, json, prefix)?;
    let (name, samples) = (imported.name, count(imported.samples, "sample"));
    if imported.is_new {
        say!("created {name} with {samples}; solve it in crates/{name}/src/main.rs");
        imported.notes.iter().for_each(console::note);
    } else if imported.notes.is_empty() {
        say!("crates/{name} already holds this task, with all its samples");
    } else {
        say!("crates/{name} already holds this task:\n  {}", imported.notes.join("\n  "));
    }
    Ok(())
}

fn warn_of_the_template(workspace: &Workspace) {
    for part in cp_scaffold::unused_in_template(&workspace.root) {
        console::warning(format!("`{part}` in the template's Cargo.toml is not used"));
    }
}
