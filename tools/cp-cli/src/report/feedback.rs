//! What a pupil is told about their homework.
//!
//! A program's stderr, its exit code, a checker's message and the case's name can all give away a
//! hidden case. So the feedback gives only the verdict of a failure on a hidden case.

use cp_judge::class::gradebook::{Homework, JudgedFile, Row, ScoredSuite};
use cp_judge::class::pupil::Kind;
use cp_judge::suite::judging::Outcome;
use cp_judge::suite::scoring::Points;
use cp_judge::verdict::result::CaseResult;
use cp_workspace::describe::{count, one_line};
use cp_workspace::{Statement, Workspace};

pub struct Feedback<'a> {
    tasks: &'a [ScoredSuite],
    /// How each task reads its statement, if the statement is unclear.
    readings: Vec<Option<String>>,
    reveals: bool,
}

impl<'a> Feedback<'a> {
    pub fn new(workspace: &Workspace, homework: &'a Homework, reveals: bool) -> Self {
        let reading = |task: &ScoredSuite| Statement::of(workspace, &task.suite.task).ok()?.reading;
        Self {
            tasks: &homework.tasks,
            readings: homework.tasks.iter().map(reading).collect(),
            reveals,
        }
    }

    pub fn text(&self, row: &Row) -> String {
        let full = self.tasks.iter().map(|task| task.scoring.full()).sum();
        let mut text = format!("{}: {}\n", one_line(&row.pupil.name), out_of(row.total(), full));
        for (at, task) in self.tasks.iter().enumerate() {
            text += &format!(
                "\n{}: {}\n",
                task.suite.task.name,
                out_of(row.points(at), task.scoring.full())
            );
            if let Some(correction) = row.pupil.corrections.get(&at) {
                text += "  corrected by your teacher";
                text += if correction.comment.is_empty() { "\n" } else { ":\n" };
                text += &indented(&correction.comment);
            }
            match row.best(at) {
                Some(best) => text += &self.counted(at, best),
                None if row.judged_points[at].is_some() => {
                    text += "  none of your files counts for this task\n"
                }
                None if row.points(at).is_none() => text += "  your teacher will check this task\n",
                None => {}
            }
        }
        if row.other_files().next().is_some() {
            text += "\nFiles that were not counted:\n";
        }
        for judged in row.other_files() {
            let name = one_line(&judged.file.own_path.to_string_lossy());
            text += &format!("  {name}: {}", self.not_counted(row, judged));
        }
        text
    }

    /// About the file that counts for the task at this index.
    fn counted(&self, at: usize, judged: &JudgedFile) -> String {
        let ScoredSuite { suite, scoring, .. } = &self.tasks[at];
        let mut text = format!("  file: {}\n", one_line(&judged.file.own_path.to_string_lossy()));
        if let Some(Outcome::CompileError(error)) = &judged.outcome {
            return text + "  CE (it does not compile):\n" + &error.first_lines();
        }
        for (number, (earned, worth)) in (1..).zip(scoring.by_subtask(judged.results())) {
            text += &format!("  subtask {number}: {earned} of {worth}\n");
        }
        text += &format!("  passed {} of {}\n", judged.passed(), count(suite.cases.len(), "case"));
        let Some(outcome) = judged.outcome.as_ref().filter(|it| !it.is_accepted()) else {
            return text;
        };
        if !scoring.has_parts() && judged.points.is_zero() {
            text += "  a program must pass every case to earn the points\n";
        }
        if !(0..suite.cases.len()).all(|case| scoring.counts(case)) {
            text += "  the samples earn no points\n";
        }
        text + &self.first_failure(at, judged, outcome)
    }

    fn first_failure(&self, task: usize, judged: &JudgedFile, outcome: &Outcome) -> String {
        let Some((at, result)) = outcome.first_failure() else { return String::new() };
        let case = &self.tasks[task].suite.cases[at];
        let mut text = format!("  first failure: {}, on ", verdict(result));
        if case.is_sample() {
            return text + "a sample\n" + &in_full(result);
        }
        if self.reveals {
            text += &format!("case {}\n{}", one_line(&case.name), in_full(result));
        } else {
            text += "a hidden case\n";
        }
        if let Some(reading) = &self.readings[task]
            && self.tasks[task].may_rest_on_reading(outcome, at)
        {
            text += "  The original statement is unclear, which may be the cause. The cases assume this:\n";
            text += &indented(reading);
        }
        for (_, result) in &judged.failed_samples {
            text += &format!("  on a sample: {}\n{}", verdict(result), in_full(result));
        }
        text
    }

    /// Why a file gives no task its points.
    fn not_counted(&self, row: &Row, judged: &JudgedFile) -> String {
        match (&judged.outcome, judged.task) {
            _ if judged.kind == Kind::NotAProgram => "it is not a program\n".into(),
            _ if judged.kind != Kind::Program || judged.fault().is_some() => {
                "it could not be judged\n".into()
            }
            (_, Some(task)) => {
                format!(
                    "another file for {} is at least as good\n",
                    self.tasks[task].suite.task.name
                )
            }
            (Some(Outcome::CompileError(error)), _) => {
                "it does not compile\n".to_owned() + &error.first_lines()
            }
            _ => "it solves no task\n".to_owned() + &self.on_samples(row, judged),
        }
    }

    /// The file's task is not known, so it is shown on each task that the pupil has not solved.
    fn on_samples(&self, row: &Row, judged: &JudgedFile) -> String {
        let is_unsolved =
            |task: usize| row.judged_points[task] != Some(self.tasks[task].scoring.full());
        let mut shown: Vec<_> =
            judged.failed_samples.iter().filter(|(task, _)| is_unsolved(*task)).collect();
        if shown.is_empty() {
            shown.extend(judged.failed_samples.first());
        }
        let mut text = String::new();
        for (task, result) in shown {
            let name = &self.tasks[*task].suite.task.name;
            text += &format!("  on a sample of {name}: {}\n{}", verdict(result), in_full(result));
        }
        text
    }
}

fn out_of(points: Option<Points>, full: Points) -> String {
    points.map_or("not marked".into(), |points| format!("{points} of {full} points"))
}

fn indented(text: &str) -> String {
    text.lines().map(|line| format!("    {line}").trim_end().to_owned() + "\n").collect()
}

fn verdict(result: &CaseResult) -> String {
    format!("{} ({})", result.verdict.code(), result.verdict.meaning())
}

fn in_full(result: &CaseResult) -> String {
    result.failure.as_ref().map(|failure| failure.for_a_pupil()).unwrap_or_default()
}
