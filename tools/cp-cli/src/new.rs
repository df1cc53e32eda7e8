//! `cargo cp new` and `cargo cp import`

use crate::{Status, references, show};
use anstream::{eprintln, println};
use anyhow::{Context, Result};
use cp_judge::Workspace;
use cp_scaffold::{Listener, NewTask};
use std::fs;
use std::path::PathBuf;

/// Start a task
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  cargo cp new two-sum")]
pub struct NewArgs {
    /// Lower-case letters, digits, - and _
    name: String,
}

/// Start a task, with its limits and samples, from Competitive Companion
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cargo cp import problem.json
  cargo cp import --listen")]
pub struct ImportArgs {
    /// A file with the extension's JSON
    #[arg(required_unless_present = "listen")]
    file: Option<PathBuf>,
    /// Take tasks from the browser until Ctrl-C
    #[arg(long, conflicts_with = "file")]
    listen: bool,
    /// The port to listen on, on this machine only
    #[arg(long, value_name = "N", default_value_t = 10043, conflicts_with = "file")]
    port: u16,
}

pub fn create(workspace: &Workspace, NewArgs { name }: NewArgs) -> Result<Status> {
    NewTask::titled(&name).create(&workspace.root, &name)?;
    println!(
        "created {name}. Next:
  1. Set its limits in crates/{name}/Cargo.toml.
  2. Put the samples in samples/{name}/, as 1.in and 1.out, and so on.
  3. Solve it in crates/{name}/src/main.rs, and run: cargo cp test {name}
  4. To add a reference, copy tests/references/uz_u_bee.rs to
     {} and adapt it. Then run: cargo cp stress {name}
  5. Make the file to submit: cargo cp bundle {name} -o submit.rs",
        references::path_for(&name),
    );
    Ok(Status::Success)
}

pub fn import(workspace: &Workspace, args: ImportArgs) -> Result<Status> {
    if let Some(file) = args.file {
        let json = fs::read(&file).with_context(|| format!("cannot read {}", file.display()))?;
        import_one(workspace, &json)
            .with_context(|| format!("cannot import {}", file.display()))?;
    } else {
        let listener = Listener::bind(args.port)?;
        eprintln!(
            "listening on {}; press the extension's button, and Ctrl-C when done",
            listener.address()?
        );
        listener.serve(|body| {
            body.and_then(|json| import_one(workspace, &json)).inspect_err(show::error).is_ok()
        });
    }
    Ok(Status::Success)
}

fn import_one(workspace: &Workspace, json: &[u8]) -> Result<()> {
    let imported = cp_scaffold::import(&workspace.root, json)?;
    let (name, samples) = (imported.name, show::count(imported.samples, "sample"));
    println!("created {name} with {samples}; solve it in crates/{name}/src/main.rs");
    imported.notes.iter().for_each(show::note);
    Ok(())
}
