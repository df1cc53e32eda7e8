//! `cargo cp grade`: its table and its feedback.

use super::homework::hand_in;
use crate::support::{AMPLE, Project, Said};
use serde_json::{Value, json};

const DOUBLES: &str = "read n; echo $((2 * n))";
const NEGATES: &str = "read n; echo $((-n))";
/// Right only for the small cases. It prints the other cases' inputs on stderr.
const DOUBLES_SMALL: &str =
    "read n; [ $n -lt 10 ] || { echo Error: $n >&2; exit 1; }; echo $((2 * n))";

/// Tasks A, which has subtasks, and `negate`. Pupils write `.sh`, and `.lost` has no interpreter.
fn homework() -> Project {
    let project = Project::scratch();
    project.add_shell_language();
    project.write(
        "Cargo.toml",
        project.read("Cargo.toml") + r#"lost = { run = "lost-lang {source}" }"#,
    );
    for (task, factor) in [("a-double", 2), ("negate", -1)] {
        project.add_task(task, "fn main() {}");
        project.edit(&format!("crates/{task}/Cargo.toml"), "= 1000", "= 30000");
        project.add_sample(task, "1\n", &format!("{factor}\n"));
        for (name, n) in [("small/1", 1), ("small/deep/2", 3), ("small/3", 4), ("unseen", 987_654)]
        {
            project.write(format!("hidden/{task}/{name}.in"), n.to_string());
            project.write(format!("hidden/{task}/{name}.out"), (factor * n).to_string());
        }
    }
    project.set_keys(
        "a-double",
        r#"subtasks = [{ points = 30, cases = "small/*" }, { points = 70, cases = "*" }]"#,
    );
    project
}

fn grade(project: &Project, flags: &[&str]) -> Said {
    let args = [&["grade", "class", "--tasks=A,negate", "--cases=hidden"], flags].concat();
    Said::by(project.command(&args).current_dir(&project.root))
}

fn points(said: &Said) -> Value {
    let row = |row: Value| {
        json!([
            row["pupil"],
            row["tasks"]["a-double"]["points"],
            row["tasks"]["negate"]["points"],
            row["total"]
        ])
    };
    said.json().into_iter().map(row).collect()
}

#[test]
fn a_messy_class_needs_no_renaming() {
    let project = homework();
    hand_in(
        &project,
        &[
            ("ana_a.sh", DOUBLES_SMALL),
            ("Ana-NEGATE.sh", "read n; [ $n = 3 ] || echo -$n"),
            ("Ivo Ivić_12_assignsubmission_file_/zad1.sh", DOUBLES),
            ("Ivo Ivić_12_assignsubmission_file_/a/old.sh", DOUBLES_SMALL),
            ("Ivo Ivić_12_assignsubmission_file_/zad2.sh.txt", NEGATES),
            ("Ivo Ivić_13_assignsubmission_file_/a.sh", "if"),
            ("Ivo Ivić_13_assignsubmission_file_/other.sh", "echo 7"),
            ("Ivo Ivić_13_assignsubmission_file_/essay.doc", ""),
            ("=1+1/work.zip", ""),
            ("007/.hidden/a.sh", DOUBLES),
        ],
    );
    let said =
        grade(&project, &["--json", "--csv=class/marks.csv", "--separator=;", "--part-points"]);
    let expected = json!([
        ["007", 0, 0, 0],
        ["=1+1", null, null, null],
        ["Ana", 30, 66.67, 96.67],
        ["Ivo Ivić (12)", 100, 100, 200],
        ["Ivo Ivić (13)", 0, null, null],
    ]);
    assert_eq!(points(said.exits(0)), expected);
    let rows = said.json();
    assert!(rows[3]["tasks"]["a-double"]["file"].as_str().unwrap().ends_with("zad1.sh"));
    assert_eq!(rows[4]["tasks"]["a-double"]["verdict"], "CE");
    assert!(rows[4]["tasks"]["negate"]["file"].is_null());
    assert_eq!(rows[4]["unmatched"].as_array().unwrap().len(), 2);

    let csv = project.read("class/marks.csv");
    for line in [
        r#""'007";0;;;0;;;0;"#,
        r#""'=1+1";;"#,
        r#""Ana";30;"RE";"ana_a.sh";66,67;"WA";"Ana-NEGATE.sh";96,67;"#,
    ] {
        assert!(csv.contains(&format!("\r\n{line}")), "no {line} in {csv}");
    }
    let said = grade(&project, &["--csv=class/marks.csv", "--part-points"]);
    assert!(!said.exits(0).prints("an archive: unpack it").stdout.contains("marks"));
    assert!(project.read("class/marks.csv").contains(",66.67,"));
}

#[test]
fn feedback_hides_the_hidden_cases_and_spares_an_edited_file() {
    let project = homework();
    hand_in(
        &project,
        &[("ana/a.sh", DOUBLES_SMALL), ("ana/negate.sh", "echo 7"), ("ivo/a.sh", "if")],
    );
    grade(&project, &["--feedback=out"]).exits(0);
    let text = project.read("out/ana.txt");
    for part in [
        "ana: 30 of 200",
        "file: a.sh",
        "subtask 1: 30 of 30",
        "subtask 2: 0 of 70",
        "RE",
        "actual:   7",
    ] {
        assert!(text.contains(part), "no {part} in {text}");
    }
    assert!(!text.contains("987654") && !text.contains("unseen"), "{text}");
    assert!(project.read("out/ivo.txt").to_lowercase().contains("syntax error"));

    grade(&project, &["--feedback=out", "--reveal"]).exits(0);
    assert!(project.read("out/ana.txt").contains("Error: 987654"));
    project.write("out/ivo.txt", "See me.");
    assert_eq!(grade(&project, &["--feedback=out"]).exits(2).tells("ivo.txt").stdout, "");
    assert_eq!(project.read("out/ivo.txt"), "See me.");
}

#[test]
fn a_pupil_who_could_not_be_marked_has_no_points() {
    let project = homework();
    hand_in(&project, &[("ana/a.lost", ""), ("ana/negate.sh", NEGATES), ("ivo/zad1.lost", "")]);
    let said = grade(&project, &["--json"]);
    let expected = json!([["ana", null, 100, null], ["ivo", null, null, null]]);
    assert_eq!(points(said.exits(2).tells("cannot run lost-lang")), expected);
}

#[test]
fn bad_input_is_refused_before_any_program_runs_and_a_repeated_case_runs_once() {
    let project = homework();
    let log = project.temp_path("log");
    hand_in(&project, &[("ana/a.sh", &format!("echo >> {log}; {DOUBLES}"))]);
    grade(&project, &["--tasks=nothing"]).exits(2).tells("no task");
    project.cp(&["grade", "absent", "--tasks=A"]).exits(2).tells("absent");
    project.cp(&["mark", "A", "neg", "../class/ana"]).exits(2).tells("--tasks");
    project.cp(&["mark", "A", "../class"]).exits(2).tells(r#""small/*" matches no case"#);
    assert!(!std::fs::exists(&log).unwrap());

    for ending in ["in", "out"] {
        let link = project.root.join(format!("hidden/a-double/again.{ending}"));
        std::os::unix::fs::symlink(format!("unseen.{ending}"), link).unwrap();
    }
    let row = project
        .cp(&["mark", "A", "../class", "--cases=../hidden", "--json"])
        .exits(0)
        .json()
        .remove(0);
    assert_eq!([&row["passed"], &row["points"]], [5, 100]);
    assert_eq!(project.read(&log).len(), 4);
}

#[test]
fn the_manuals_tables_fit_honi_and_kattis_packages() {
    let manual = Project::ours().read("docs/gradebook.md");
    let tables = manual.split("```toml\n").skip(2).map(|block| block.split("```").next().unwrap());
    let layouts = [
        (["trol.dummy.in.1", "trol.in.1", "trol.in.2", "trol.in.3"], ".out", 33.33),
        (["x.dummy.in.1", "x.in.1a", "x.in.1b", "x.in.2a"], ".out", 20.0),
        (["sample/1.in", "secret/g1/1.in", "secret/g1/2.in", "secret/g2/3.in"], ".ans", 40.0),
    ];
    assert_eq!(tables.clone().count(), layouts.len());
    for (table, (inputs, ending, points)) in tables.zip(layouts) {
        let project = Project::with_echo_task();
        project.set_keys("echo", table);
        for (input, number) in inputs.into_iter().zip(["1", "2", "3", "40"]) {
            project.write(format!("data/{input}"), number);
            project.write(format!("data/{}", input.replace(".in", ending)), number);
        }
        project.write_script("crates/pupil", "#!/bin/sh\nhead -c 1");
        let said = project.cp(&["mark", "echo", "pupil", "--cases=../data", "--json", AMPLE]);
        assert_eq!(said.exits(0).json()[0]["points"].as_f64(), Some(points));
    }
}

#[test]
fn a_right_program_earns_nothing_for_passing_another_tasks_samples() {
    let project = homework();
    project.add_sample("negate", "0", "0");
    project.write("hidden/negate/zero.in", "0");
    project.write("hidden/negate/zero.out", "0");
    hand_in(&project, &[("ana/zad1.sh", DOUBLES)]);
    assert_eq!(points(grade(&project, &["--json"]).exits(0)), json!([["ana", 100, 0, 100]]));
}

#[test]
fn feedback_is_written_though_the_table_fails_and_a_leavers_file_is_named() {
    let project = homework();
    hand_in(&project, &[("ana/a.sh", DOUBLES), ("ivo/a.sh", DOUBLES)]);
    grade(&project, &["--feedback=out"]).exits(0);
    project.write("out/mine.txt", "");
    std::fs::remove_dir_all(project.root.join("class/ivo")).unwrap();
    // While the programs run, a folder appears at the spreadsheet's path.
    let table = project.root.join("marks.csv");
    hand_in(&project, &[("ana/a.sh", &format!("mkdir -p {table:?}; {DOUBLES_SMALL}"))]);
    let said = grade(&project, &["--feedback=out", "--csv=marks.csv"]);
    said.exits(2).tells("cannot write").tells("out/ivo.txt is left from a pupil");
    assert_eq!(said.stderr.matches("is left").count(), 1);
    assert!(project.read("out/ana.txt").starts_with("ana: 30 of 200"));
}

/// Excel keeps others from writing a table that it has open. Linux does the same for a program.
#[test]
#[cfg(target_os = "linux")]
fn a_table_that_is_in_use_is_found_out_before_the_work_starts() {
    let project = homework();
    hand_in(&project, &[("ana/a.sh", DOUBLES)]);
    let table = project.root.join("marks.csv");
    Said::by(std::process::Command::new("cp").arg("/bin/sh").arg(&table)).exits(0);
    let mut user =
        std::process::Command::new(table).stdin(std::process::Stdio::piped()).spawn().unwrap();
    let said = grade(&project, &["--csv=marks.csv", "--force"]);
    user.wait().unwrap();
    assert_eq!(said.exits(2).tells("if it is open in Excel").stdout, "");
}

#[test]
fn any_separator_can_have_decimal_commas() {
    let project = homework();
    hand_in(&project, &[("ana/negate.sh", "read n; [ $n = 3 ] || echo -$n")]);
    for (separator, cell) in [("tab", "\t66,67\t"), (",", r#","66,67","#)] {
        grade(
            &project,
            &["--csv=marks.csv", "--part-points", "--decimal-comma", "--separator", separator],
        )
        .exits(0);
        assert!(project.read("marks.csv").contains(cell));
    }
}

#[test]
fn grade_takes_other_limits() {
    let project = homework();
    hand_in(&project, &[("ana/negate.sh", "while :; do :; done")]);
    let rows = grade(&project, &["--json", "--time-limit=20", "--memory-limit=64"]).exits(0).json();
    assert_eq!(rows[0]["tasks"]["negate"]["verdict"], "TLE");
}
