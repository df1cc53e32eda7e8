//! `cargo cp grade`

use crate::options::{self, Marking};
use crate::report::console::{self, Progress, say};
use crate::report::feedback::Feedback;
use crate::report::grades::Gradebook;
use crate::report::marks;
use crate::status::Status;
use anyhow::{Result, anyhow, ensure};
use cp_judge::suite::session::Options;
use cp_judge::work::class::{Pupil, pupils_in};
use cp_judge::work::gradebook::Homework;
use cp_workspace::describe::count;
use cp_workspace::{OutputFile, Workspace};
use std::collections::HashSet;
use std::path::PathBuf;

/// Give a class points for a whole homework, and write each pupil's feedback
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cargo cp grade class --tasks F,T,pairs
  cargo cp grade class --tasks F,T --cases hidden --csv marks.csv --feedback feedback")]
pub struct Args {
    /// A folder with a folder for each pupil, or with files such as ana_f.py
    class: PathBuf,
    /// The homework's tasks, with commas between
    #[arg(long, value_name = "TASKS", required = true, value_delimiter = ',')]
    tasks: Vec<String>,
    #[command(flatten)]
    marking: Marking,
    /// Write DIR/<pupil>.txt for each pupil
    #[arg(long, value_name = "DIR")]
    feedback: Option<PathBuf>,
    /// Let the feedback show the hidden case that a program first failed on
    #[arg(long, requires = "feedback")]
    reveal: bool,
}

pub fn run(workspace: Workspace, args: Args) -> Result<Status> {
    let session = &options::session(workspace, Options::default())?;
    let (workspace, marking) = (&*session.workspace, &args.marking);
    let queries: Vec<_> =
        args.tasks.iter().map(|it| it.trim().to_owned()).filter(|it| !it.is_empty()).collect();
    ensure!(!queries.is_empty(), "--tasks names no task");
    let (tasks, mut status) = options::tasks(workspace, &queries)?;
    if status != Status::Success {
        return Ok(status);
    }
    if let Some(dir) = &marking.cases {
        ensure!(dir.exists(), "there is no folder {}", dir.display());
    }
    let teachers = [&marking.cases, &marking.csv, &args.feedback].map(Option::as_deref);
    let pupils =
        pupils_in(&args.class, workspace, &tasks, &Vec::from_iter(teachers.into_iter().flatten()))?;
    let (csv, letters) = (marking.csv_file(workspace)?, args.feedback_files(workspace, &pupils)?);

    let homework = Progress::during("making the cases", || {
        Homework::new(session, &tasks, marking.cases.as_deref())
    })?;
    console::tell(format!("grading {}", count(pupils.len(), "pupil")));
    for paper in &homework.papers {
        console::tell(format!("  {} on {}", paper.exam.task.name, marks::cases_of(paper)));
    }
    let progress = Progress::start("compiling");
    let rows = homework.grade(session, &pupils, &|done, all| progress.count(done, all, "pupil"));
    drop(progress);

    let book = Gradebook { papers: &homework.papers, rows: &rows };
    if marking.json {
        book.json().for_each(|row| say!("{row}"))
    } else {
        say!("{}", book.text())
    }
    for row in &rows {
        for fault in &row.faults {
            status = Status::SetUpError.report(anyhow!("{}: {fault}", row.pupil));
        }
    }
    csv.map(|csv| csv.write(book.csv(marking.separator()).as_bytes())).transpose()?;
    let feedback = Feedback::new(workspace, &homework.papers, args.reveal);
    for (file, row) in letters.iter().zip(&rows) {
        file.write(feedback.text(row).as_bytes())?;
    }
    Ok(status)
}

impl Args {
    fn feedback_files(&self, workspace: &Workspace, pupils: &[Pupil]) -> Result<Vec<OutputFile>> {
        let (Some(dir), mut taken) = (&self.feedback, HashSet::new()) else {
            return Ok(Vec::new());
        };
        ensure!(!dir.is_file(), "{} is not a folder", dir.display());
        let file = |pupil: &Pupil| {
            // `Ana.txt` and `ana.txt` are one file on Windows and macOS.
            let mut name = pupil.name.clone();
            while !taken.insert(name.to_lowercase()) {
                name += "_";
            }
            OutputFile::new(workspace, &dir.join(name + ".txt"), self.marking.force)
        };
        pupils.iter().map(file).collect()
    }
}
