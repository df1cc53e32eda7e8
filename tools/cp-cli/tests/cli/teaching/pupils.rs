//! Whose file is it? `grade` knows, or asks.

use super::homework::{L, T, grade, hand_in, homework};
use crate::support::{Project, Said};
use serde_json::{Value, json};

/// A class in which the files, in turn, solve L and T.
fn class(project: &Project, files: &[&str]) {
    let _ = std::fs::remove_dir_all(project.root.join("class"));
    hand_in(project, &Vec::from_iter(files.iter().copied().zip([L, T].into_iter().cycle())));
}

fn totals(said: &Said) -> Value {
    said.exits(0).json().iter().map(|row| json!([row["pupil"], row["total"]])).collect()
}

fn with_list(project: &Project, list: impl AsRef<[u8]>) -> Said {
    project.write("class/pupils.txt", list);
    grade(project, "--json --pupils class/pupils.txt")
}

#[test]
fn a_folder_or_a_plain_name_needs_no_list() {
    let project = homework();
    let rows: [(&[&str], _); 6] = [
        (&["Marko P - zad1.sh", "Marko L - zad2.sh"], json!([["Marko L", 100], ["Marko P", 100]])),
        (&["Ana Horvat - zad1.sh", "Ana Horvat - zad2(1).sh"], json!([["Ana Horvat", 200]])),
        (&["Ivic\u{301}_l (2).sh", "IVIĆ/zad2.sh"], json!([["IVIĆ", 200]])),
        (&["ana_l.sh", "ana_maria_uz-t.sh.txt"], json!([["ana", 100], ["ana_maria", 100]])),
        (
            &["7b/Ana_1_assignsubmission_file/l.sh", "7b/Ivo_2_assignsubmission_file/t.sh"],
            json!([["Ana", 100], ["Ivo", 100]]),
        ),
        (
            &["Ana_1_assignsubmission_file_a.sh", "Ana_2_assignsubmission_file_b.sh"],
            json!([["Ana (1)", 100], ["Ana (2)", 100]]),
        ),
    ];
    for (files, expected) in rows {
        class(&project, files);
        let said = grade(&project, "--json");
        assert_eq!(totals(&said), expected);
        let first_line = said.stderr.lines().next().unwrap();
        assert!(first_line.contains(expected[0][0].as_str().unwrap()), "{first_line}");
    }
}

#[test]
fn any_other_name_is_asked_about_and_the_list_answers() {
    let project = homework();
    let log = project.temp_path("log");
    let rows: [(&[&str], _, _); 8] = [
        (&["task_L_ana.sh", "task_T_ivo.sh"], "Ana\nIvo", json!([["Ana", 100], ["Ivo", 100]])),
        (
            &["ana_horvat1.sh", "ana_kovac2.sh"],
            "Ana Horvat\nAna Kovač = Ana Kovac",
            json!([["Ana Horvat", 100], ["Ana Kovač", 100]]),
        ),
        (
            &["zad1 - Ana Horvat.sh", "zad2 - Ana Horvat.sh"],
            "Ana Horvat",
            json!([["Ana Horvat", 200]]),
        ),
        (&["a (2).sh", "a (3).sh"], "Ana = a", json!([["Ana", 200]])),
        // Canvas, Blackboard and Google Forms.
        (
            &["horvatana_101_9001_l.sh", "horvatana_LATE_101_9002_t.sh"],
            "Ana Horvat",
            json!([["Ana Horvat", 200]]),
        ),
        (
            &[
                "hw_ahorvat_attempt_2027-01-02-10-11-12_l.sh",
                "hw_ana2_attempt_2027-01-02-10-11-13_t.sh",
            ],
            "Ana Horvat = ahorvat, Ана\nAna Ilić = ana2",
            json!([["Ana Horvat", 100], ["Ana Ilić", 100]]),
        ),
        (
            &["l - Ana Marija.sh", "t - Ana.sh"],
            "Ana\nMarija Ana",
            json!([["Ana", 100], ["Marija Ana", 100]]),
        ),
        (
            &["pupil_1_l.sh", "pupil_12_t.sh"],
            "pupil1\npupil12",
            json!([["pupil1", 100], ["pupil12", 100]]),
        ),
    ];
    for (files, list, expected) in rows {
        class(&project, files);
        project.write("class/other/l.sh", format!("echo > {log}"));
        let said = grade(&project, "--json");
        said.exits(2).tells(files[0]).tells(files[1]).tells("--pupils").tells("Ana Horvat = ");
        assert!(said.stdout.is_empty() && !std::fs::exists(&log).unwrap());
        class(&project, files);
        assert_eq!(totals(&with_list(&project, list)), expected);
    }
}

#[test]
fn the_list_finds_a_name_at_any_depth_and_gives_everyone_a_row() {
    let project = homework();
    // Teams, GitHub Classroom, and a folder for each task.
    let files = [
        "Submitted files/Horvat Ana/Homework/Version 2/ana_l.sh",
        "homework-gayrat/t.sh",
        "L/G'ayrat.sh",
        "T/Marko L.sh",
    ];
    class(&project, &files);
    project.write("class/receipt.txt", "");
    let list = "\u{FEFF}Ana Horvat\r\n\r\nGʻayrat \r\nMarko L\r\nAna\r\n../Ivo";
    let said = with_list(&project, Vec::from_iter(list.encode_utf16().flat_map(u16::to_le_bytes)));
    let expected =
        json!([["Ana Horvat", 100], ["Gʻayrat", 200], ["Marko L", 100], ["Ana", 0], ["../Ivo", 0]]);
    assert_eq!(totals(said.tells("no pupil's: receipt.txt\n")), expected);

    grade(&project, "--pupils class/pupils.txt --feedback out").exits(0);
    assert!(project.read("out/.._Ivo.txt").starts_with("../Ivo: 0 of 200"));
}

#[test]
fn a_file_that_fits_no_listed_pupil_or_two_is_asked_about() {
    let project = homework();
    let rows: [(&[&str], _); 4] = [
        (&["ana_l.sh", "anamarija_t.sh"], "anamarija_t.sh: its path has no pupil's name"),
        (&["ana_l.sh", "work.zip"], "work.zip: its path has no pupil's name"),
        (&["Ana i Ivo Ivić.sh"], "it fits both Ana and Ivo Ivić"),
        (
            &["Ana_1_assignsubmission_file/l.sh", "Ana_2_assignsubmission_file/t.sh"],
            "list `Ana 1` and `Ana 2`",
        ),
    ];
    for (files, cause) in rows {
        class(&project, files);
        assert_eq!(with_list(&project, "Ana\nIvo Ivić").exits(2).tells(cause).stdout, "");
    }
    assert_eq!(
        totals(&with_list(&project, "Ana 1\nAna 2")),
        json!([["Ana 1", 100], ["Ana 2", 100]])
    );
    with_list(&project, b"Ivi\xE6").exits(2).tells("save it as UTF-8");
    with_list(&project, "Ana\nana").exits(2).tells("line 2: ana is listed twice");
}

#[test]
fn with_one_task_a_name_is_enough() {
    let project = homework();
    hand_in(&project, &[("Marko P.sh", L), ("pupil01.sh", L), ("notes.txt", "")]);
    let said = project.cp_at_the_top("grade class --tasks L --cases few --json");
    assert_eq!(totals(&said), json!([["Marko P", 100], ["pupil01", 100]]));
}

#[test]
fn moodles_files_without_folders_are_built_together() {
    let project = homework();
    let main = r#". "$(dirname "$0")/cuts.sh""#;
    let files = [
        ("Ana_1_assignsubmission_file_l.sh", main),
        (
            "Ana_1_assignsubmission_file_cuts.sh",
            "read a b; cuts=$((a * b - 1)); [ ${0##*/} = cuts.sh ] || echo $cuts",
        ),
        ("Ivo_2_assignsubmission_file_l.sh", main),
    ];
    hand_in(&project, &files);
    let said = grade(&project, "--json");
    assert_eq!(totals(&said), json!([["Ana", 100], ["Ivo", 0]]));
    let marked = project.cp_at_the_top("mark L class --cases few --json").exits(0).json();
    assert_eq!(
        json!(Vec::from_iter(marked.iter().map(|row| &row["verdict"]))),
        json!(["AC", "RE"])
    );
}
