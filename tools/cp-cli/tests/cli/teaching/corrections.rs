//! `grade --corrections`: the teacher has the last word.

use super::homework::{L, T, T_SLIP, grade, hand_in, homework, points};
use crate::support::{Project, Said};
use serde_json::json;

fn class() -> Project {
    let project = homework();
    hand_in(&project, &[("Ana Kos/l.sh", L), ("Ana Kos/t.sh", T_SLIP), ("007/t.docx", "")]);
    project
}

fn corrected(project: &Project, corrections: &str, flags: &str) -> Said {
    project.write("class/fix.csv", corrections);
    grade(project, &format!("--corrections class/fix.csv {flags}"))
}

#[test]
fn corrections_replace_the_points_in_every_form_that_the_spreadsheet_is_written() {
    let project = class();
    let files = [
        "pupil,task,points,comment\nAna Kos,T,62.5,\n007,L,0,\n007,t,100,",
        "pupil,task,points\n\"Ana Kos\",uz-t,\"62,5\"\n007,L,0\n007,T,100",
        "\u{FEFF}\"Task\";\"Pupil\";\"Points\";\"Comment\"\r\nuz-t-last-digit;kos ana;62,5;a, b, c\r\n\
         ;;;\r\nL;\"'007\";0;\r\nT;\"'007\";100;\r\n",
        "pupil\ttask\tpoints\tcomment\nAna Kos\tT\t62,5\t\n007\tL\t0\t\n007\tT\t100\t",
    ];
    for file in files {
        assert_eq!(points(&corrected(&project, file, "--json")), json!([[0, 100], [100, 62.5]]));
    }
}

#[test]
fn a_correction_is_shown_with_its_comment_and_survives_a_late_submission() {
    let project = class();
    let file = "pupil;task;points;comment\nAna Kos;T;80;\"Check exponent 0.\nWell done!\"\n";
    let flags = "--csv marks.csv --feedback out";
    corrected(&project, file, flags).exits(0).prints("corrected from 0: Check exponent 0.");
    assert!(project.read("marks.csv").contains("corrected from 0: Check exponent 0."));
    let feedback = project.read("out/Ana Kos.txt");
    let expected =
        "80 of 100 points\n  corrected by your teacher:\n    Check exponent 0.\n    Well done!\n";
    assert!(
        feedback.starts_with("Ana Kos: 180 of 200") && feedback.contains(expected),
        "{feedback}"
    );

    hand_in(&project, &[("Ivo/t.sh", T)]);
    let said = grade(&project, "--corrections class/fix.csv --json");
    assert_eq!(points(&said), json!([[null, null], [100, 80], [0, 100]]));
    let tasks = &said.json()[1]["tasks"];
    assert_eq!(
        [&tasks["uz-l-paper"]["corrected"], &tasks["uz-t-last-digit"]["corrected"]],
        [false, true]
    );

    grade(&project, "--corrections class/fix.csv --csv class/fix.csv --force")
        .exits(2)
        .tells("reads it");
    assert_eq!(project.read("class/fix.csv"), file);
}

#[test]
fn a_bad_row_stops_the_command_before_any_program_runs() {
    let project = class();
    let log = project.temp_path("log");
    hand_in(&project, &[("Ivo/l.sh", &format!("echo > {log}"))]);
    let rows = [
        ("Ana,L,5,", r#"line 2: "Ana" is not one pupil"#),
        ("Ivo,F,5,", r#"line 2: "F" is not a task"#),
        ("Ivo,,5,", r#"line 2: "" is not a task"#),
        ("Ivo,L,five,", "must be a number"),
        ("Ivo,L,,late", "must be a number"),
        ("Ivo,L,-5,", "must be a number"),
        ("Ivo,L,NaN,", "must be a number"),
        ("Ivo,L,62,5", "put that cell in double quotes"),
        ("Ivo,L,62,5,good", "put that cell in double quotes"),
        ("Ivo,L,5,\"late\nIvo,T,5,", "quote is not closed"),
        ("Ivo,L,5,\nivo,uz-l,6,", "line 3: Ivo already has a row for uz-l-paper"),
    ];
    for (row, cause) in rows {
        let said = corrected(&project, &format!("pupil,task,points,comment\n{row}"), "");
        assert_eq!(said.exits(2).tells("fix.csv").tells(cause).stdout, "");
    }
    corrected(&project, "Ivo,L,5,", "").exits(2).tells("titles pupil, task and points");
    assert!(!std::fs::exists(&log).unwrap());
}
