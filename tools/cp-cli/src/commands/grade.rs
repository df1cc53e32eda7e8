//! `cargo cp grade`

use crate::options::{self, LimitArgs, Marking};
use crate::report::console::{self, Progress, say};
use crate::report::feedback::Feedback;
use crate::report::grades::Gradebook;
use crate::report::marks;
use crate::status::Status;
use anyhow::{Result, anyhow, ensure};
use cp_judge::class::corrections;
use cp_judge::class::gradebook::Homework;
use cp_judge::class::pupil::Pupil;
use cp_judge::class::reader::{self, Class};
use cp_judge::suite::scoring::Sharing;
use cp_workspace::describe::{count, first_few, one_line};
use cp_workspace::{OutputFile, Workspace};
use std::collections::HashSet;
use std::path::{Path, PathBuf};

/// Give a class points for a whole homework, and write each pupil's feedback
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cargo cp grade class --tasks F,T,pairs
  cargo cp grade class --tasks F,T --pupils 7b.txt --part-points --corrections corrections.csv
  cargo cp grade class --tasks F,T --cases hidden --csv marks.csv --feedback feedback")]
pub struct Args {
    /// The folder with the pupils' work, such as an unpacked download from Moodle
    class: PathBuf,
    /// The homework's tasks, separated by commas
    #[arg(long, value_name = "TASKS", required = true, value_delimiter = ',')]
    tasks: Vec<String>,
    /// The class's list: a register saved as CSV, or a name on each line. A line such as
    /// "Ana Horvat = ahorvat, Ана" gives other spellings
    #[arg(long, value_name = "FILE")]
    pupils: Option<PathBuf>,
    /// Share each task's 100 points among the cases that are not samples [default: all or nothing]
    #[arg(long)]
    part_points: bool,
    /// A CSV file with the columns pupil, task, points and comment. Its points replace the judge's
    #[arg(long, value_name = "FILE")]
    corrections: Option<PathBuf>,
    #[command(flatten)]
    marking: Marking,
    #[command(flatten)]
    limits: LimitArgs,
    /// Write DIR/<pupil>.txt for each pupil
    #[arg(long, value_name = "DIR")]
    feedback: Option<PathBuf>,
    /// Let the feedback show the hidden case that a program first failed on
    #[arg(long, requires = "feedback")]
    reveal: bool,
}

pub fn run(workspace: Workspace, args: Args) -> Result<Status> {
    let session = &options::session(workspace, args.limits.options())?;
    let (workspace, marking) = (&*session.workspace, &args.marking);
    let queries: Vec<_> =
        args.tasks.iter().map(|it| it.trim().to_owned()).filter(|it| !it.is_empty()).collect();
    ensure!(!queries.is_empty(), "--tasks names no task");
    let (tasks, mut status) = options::tasks(workspace, &queries)?;
    if status != Status::Success {
        return Ok(status);
    }
    let Class { mut pupils, ignored } = reader::for_grading(
        session,
        &args.class,
        &tasks,
        args.pupils.as_deref(),
        &args.own_paths(),
    )?;
    let names: Vec<_> = pupils.iter().map(|pupil| one_line(&pupil.name)).collect();
    let separator = if names.concat().contains(',') { "; " } else { ", " };
    console::tell(format!("grading {}: {}", count(pupils.len(), "pupil"), names.join(separator)));
    if !ignored.is_empty() {
        let files = first_few(ignored.iter().map(|file| file.display().to_string()).collect());
        console::note(format!("ignored, as they are not programs and fit no pupil: {files}"));
    }
    if let Some(path) = &args.corrections {
        corrections::read(path, workspace, &tasks, &mut pupils)?;
    }
    let csv = marking.csv_file(workspace)?;
    let feedback_files = match &args.feedback {
        Some(dir) => feedback_files(workspace, dir, &pupils, marking.force)?,
        None => Vec::new(),
    };
    let outputs: Vec<_> = csv.iter().chain(&feedback_files).collect();
    args.check_inputs_are_kept(&outputs)?;

    let sharing = if args.part_points { Sharing::PartPoints } else { Sharing::AllOrNothing };
    let homework = &Progress::during("making the cases", || {
        Homework::new(session, &tasks, marking.cases.as_deref(), sharing)
    })?;
    for task in &homework.tasks {
        console::tell(format!("  {} on {}", task.suite.task.name, marks::cases_of(&task.suite)));
    }
    let progress = Progress::start("compiling");
    let rows = &homework.grade(session, &pupils, &|done, all| progress.count(done, all, "pupil"));
    drop(progress);

    let book = Gradebook { homework, rows };
    if marking.json {
        book.json().for_each(|row| say!("{row}"))
    } else {
        say!("{}", book.text())
    }
    if rows.iter().any(|row| row.total().is_none()) {
        console::note(
            "some points are blank; \"Blank points\" in docs/gradebook.md says how to fill them in",
        );
    }
    for row in rows {
        for fault in &row.faults {
            status = Status::SetUpError.report(anyhow!("{}: {fault}", row.pupil.name));
        }
    }
    // If one file cannot be written, the others still are.
    let feedback = Feedback::new(workspace, homework, args.reveal);
    let table = csv.iter().map(|file| (file, book.csv(marking.csv_style())));
    let texts = feedback_files.iter().zip(rows).map(|(file, row)| (file, feedback.text(row)));
    for (file, text) in table.chain(texts) {
        if let Err(error) = file.write(text.as_bytes()) {
            status = Status::SetUpError.report(error);
        }
    }
    if let Some(dir) = &args.feedback {
        for file in OutputFile::left_over(workspace, dir, &outputs) {
            console::warning(format!(
                "{} is left from a pupil who is not in this class",
                file.display()
            ));
        }
    }
    Ok(status)
}

impl Args {
    /// The teacher's own files and folders, which are no pupil's work even if they are in the class.
    fn own_paths(&self) -> Vec<&Path> {
        let Self { marking, feedback, pupils, corrections, .. } = self;
        let paths = [&marking.cases, &marking.csv, feedback, pupils, corrections];
        paths.into_iter().flatten().map(PathBuf::as_path).collect()
    }

    /// Not even `--force` replaces the list or the corrections.
    fn check_inputs_are_kept(&self, outputs: &[&OutputFile]) -> Result<()> {
        for input in self.pupils.iter().chain(&self.corrections) {
            let real_path = input.canonicalize().ok();
            ensure!(
                outputs.iter().all(|output| Some(&output.path) != real_path.as_ref()),
                "cannot write {}, because this command reads it; choose another name",
                input.display()
            );
        }
        Ok(())
    }
}

fn feedback_files(
    workspace: &Workspace,
    dir: &Path,
    pupils: &[Pupil],
    force: bool,
) -> Result<Vec<OutputFile>> {
    ensure!(!dir.is_file(), "{} is not a folder", dir.display());
    let mut taken = HashSet::new();
    let mut files = Vec::new();
    for pupil in pupils {
        // A name from the list may hold anything, and must not lead out of the folder.
        let mut name =
            pupil.name.replace(|c: char| c.is_control() || r#"/\:*?"<>|"#.contains(c), "_");
        // `Ana.txt` and `ana.txt` are one file on Windows and macOS.
        while !taken.insert(name.to_lowercase()) {
            name += "_";
        }
        files.push(OutputFile::new(workspace, &dir.join(name + ".txt"), force)?);
    }
    Ok(files)
}
