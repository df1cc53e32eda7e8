//! Whose file is it? `grade` knows, or asks.

use super::homework::{L, T, grade, hand_in, homework, new_class, totals, with_list};
use crate::support::{Project, Said, has};
use serde_json::json;

/// A class in which the files, in turn, solve L and T.
fn class(project: &Project, files: &[&str]) {
    new_class(project, &Vec::from_iter(files.iter().copied().zip([L, T].into_iter().cycle())));
}

#[track_caller]
fn assert_asks(said: &Said, advice: &str) {
    assert_eq!(said.exits(2).tells("cannot tell whose").tells(advice).stdout, "");
}

#[test]
fn a_folder_a_moodle_name_or_a_plain_name_needs_no_list() {
    let project = homework();
    let rows: [(&[&str], _); 7] = [
        (&["Marko P - zad1.sh", "Marko L - zad2.sh"], json!([["Marko L", 100], ["Marko P", 100]])),
        (&["Ivic\u{301}_l.sh", "IVIĆ/zad2.sh"], json!([["IVIĆ", 200]])),
        (&["ana_l.sh", "ana_maria_uz-t.sh.txt"], json!([["ana", 100], ["ana_maria", 100]])),
        (&["Ana/L/main.sh", "Ana/T/main.sh"], json!([["Ana", 200]])),
        (
            &["Ana/zad1/main.sh", "Ana/zad2/main.sh", "Ivo/src/main.sh"],
            json!([["Ana", 200], ["Ivo", 100]]),
        ),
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
        said.tells(expected[0][0].as_str().unwrap());
    }
}

#[test]
fn any_other_class_is_asked_about_and_the_list_answers() {
    let project = homework();
    let (each, ana) = (json!([["Ana", 100], ["Ivo", 100]]), json!([["Ana", 200], ["Ivo", 0]]));
    let rows = [
        (["7b/Ana/l.sh", "7b/Ivo/t.sh"], &each),
        (["all/Ana/l.sh", "all/Ivo/t.sh"], &each),
        (["all/ana_l.sh", "all/ivo_t.sh"], &each),
        (["all/Ana.sh", "all/Ivo.sh"], &each),
        (["7a/Ana.sh", "7.b/Ivo.sh"], &each),
        (["L/Ana.sh", "T/Ivo.sh"], &each),
        (["task_L_ana.sh", "task_T_ivo.sh"], &each),
        (["zad1 - Ana.sh", "zad2 - Ivo.sh"], &each),
        (["ana_l(1).sh", "ivo_t (2).sh"], &each),
        (["ana_101_9001_l.sh", "ana_LATE_101_9002_t.sh"], &ana),
        (["dz1/Ana_1_assignsubmission_file/l.sh", "dz2/Ana_8_assignsubmission_file/t.sh"], &ana),
        (["Ana_1_assignsubmission_file/l.sh", "ana_t.sh"], &ana),
        (["ana_horvat1.sh", "ana_kovac2.sh"], &ana),
        (["Ana Horvat/l.sh", "horvat_ana_t.sh"], &ana),
    ];
    let log = project.temp_path("log");
    let spy = format!("echo > {log}");
    for (files, expected) in rows {
        new_class(&project, &files.map(|file| (file, &*spy)));
        assert_asks(grade(&project, "--json").tells(files[0]).tells(files[1]), "--pupils");
        assert!(!std::fs::exists(&log).unwrap());
        class(&project, &files);
        assert_eq!(totals(&with_list(&project, "Ana\nIvo")), *expected, "{files:?}");
    }
}

#[test]
fn a_document_can_show_that_a_folder_is_a_class() {
    let project = homework();
    for files in [["all/ana_l.sh", "all/ivo_t.docx"], ["all/Ana/l.sh", "all/Ivo/t.docx"]] {
        class(&project, &files);
        assert_asks(&grade(&project, ""), "may hold the work of several pupils");
    }
}

#[test]
fn with_one_task_a_name_is_enough_but_a_copy_number_is_asked_about() {
    let project = homework();
    let grade = || project.cp_at_the_top("grade class --tasks L --cases few --json");
    hand_in(&project, &[("Marko L.sh", L), ("pupil01.sh", L), ("notes.txt", "")]);
    assert_eq!(totals(grade().tells("notes.txt")), json!([["Marko L", 100], ["pupil01", 100]]));
    class(&project, &["main.sh", "main(1).sh"]);
    assert_asks(&grade(), "main(1).sh: a copy number");
}

#[test]
fn a_listed_pupil_gets_the_files_that_have_their_name() {
    let project = homework();
    let rows: [(&[&str], _, _); 9] = [
        (
            &["Marko/l.sh", "Marko/t.sh", "Marko T/l.sh"],
            "Marko\nMarko T",
            json!([["Marko", 200], ["Marko T", 100]]),
        ),
        (&["Kovac Ivo/l.sh"], "Ivo Kovač", json!([["Ivo Kovač", 100]])),
        (&["Kovač/l.sh"], "Kovać\nKovač", json!([["Kovać", 0], ["Kovač", 100]])),
        (&["ana_horvat1.sh", "HorvatAna2.sh"], "Ana Horvat", json!([["Ana Horvat", 200]])),
        (&["dz-ana/l.sh", "dz-ana2/t.sh"], "A = ana\nB = ana2", json!([["A", 100], ["B", 100]])),
        (
            &["l - Ana Marija.sh", "t - Ana.sh"],
            "Ana\nMarija Ana",
            json!([["Ana", 100], ["Marija Ana", 100]]),
        ),
        (&["Ana/zad_1_2_new.sh"], "Ana", json!([["Ana", 100]])),
        (&["Ana_1_assignsubmission_file/Ivo.sh"], "Ana\nIvo", json!([["Ana", 100], ["Ivo", 0]])),
        (
            &["Submitted files/Ana/Homework/Version 2/l.sh", "Working files/Ana/Homework/t.sh"],
            "Ana",
            json!([["Ana", 100]]),
        ),
    ];
    for (files, list, expected) in rows {
        class(&project, files);
        assert_eq!(totals(&with_list(&project, list)), expected, "{files:?}");
    }
}

#[test]
fn a_file_that_may_be_somebody_elses_is_asked_about() {
    let project = homework();
    let rows: [(&[&str], _, _); 10] = [
        (&["Ana Marija Kos zad1.sh"], "Ana Kos\nMarija Kos", "fits both Ana Kos and Marija Kos"),
        (&["Ana - Ivo.sh"], "Ana\nIvo", "fits both Ana and Ivo"),
        (&["Ana/l.sh", "Ana Babić/t.sh"], "Ana", r#"both "Ana Babić" and "Ana" fit Ana"#),
        (&["Ana/Horvat.sh"], "Ana Horvat", "fits nobody"),
        (&["ana_l.sh", "work.zip"], "Ana", "work.zip: it fits nobody"),
        (&["ana_l.sh", "anči.docx"], "Ana", "anči.docx: it fits nobody"),
        (&["ana_l.sh", "Petar/essay.docx"], "Ana", "essay.docx: it fits nobody"),
        (&["Petar_1_assignsubmission_file/ana.sh"], "Ana", "fits nobody"),
        (
            &["Ana_1_assignsubmission_file/l.sh", "Ana_2_assignsubmission_file/t.sh"],
            "Ana",
            "`Ana 1` and `Ana 2`",
        ),
        (
            &["horvatana_101_9001_l.sh", "horvatana_LATE_177_9002_t.sh"],
            "Ana Horvat",
            "`Ana Horvat 101` and `Ana Horvat 177`",
        ),
    ];
    for (files, list, advice) in rows {
        class(&project, files);
        assert_asks(&with_list(&project, list), advice);
    }
    let said = with_list(&project, "Ana Horvat 101\nAna Horvat 177");
    assert_eq!(totals(&said), json!([["Ana Horvat 101", 100], ["Ana Horvat 177", 100]]));
}

#[test]
fn the_suggested_lines_can_be_added_to_the_list_as_they_are() {
    let project = homework();
    let files =
        ["Karimov_Aziz_zad1.sh", "main - Aziz Karimov.sh", "Anči Horvat/l.sh", "petrovska_t.sh"];
    class(&project, &files);
    let list = "№;F.I.Sh.\n1;Karimov Aziz Olim o‘g‘li\n2;Ana Horvat\n3;Ива Петровска\n";
    let lines = "  Karimov Aziz Olim o‘g‘li = Karimov Aziz\n  Ana Horvat = Anči Horvat\n  \
                 Ива Петровска = petrovska\n";
    assert_asks(&with_list(&project, list), lines);
    let expected =
        json!([["Karimov Aziz Olim o‘g‘li", 200], ["Ana Horvat", 100], ["Ива Петровска", 100]]);
    assert_eq!(totals(&with_list(&project, format!("{list}{lines}"))), expected);
}

#[test]
fn only_pythons_own_parts_of_a_virtual_environment_are_ignored() {
    let project = homework();
    let files = [
        ("Ana/l.sh", L),
        ("Ivo/l.sh", L),
        ("Ivo/pyvenv.cfg", ""),
        ("Ivo/Lib/t.sh", T),
        ("venv/pyvenv.cfg", ""),
        ("venv/bin/t.sh", T),
    ];
    hand_in(&project, &files);
    assert_eq!(totals(&grade(&project, "--json")), json!([["Ana", 100], ["Ivo", 100]]));
}

#[test]
fn one_upload_is_built_together_under_its_own_names() {
    if !has("python3") {
        return;
    }
    let project = homework();
    let main = "import cuts\nprint(cuts.needed(*map(int, input().split())))";
    let module = "def needed(rows, columns): return rows * columns - 1";
    let prefixes = [
        ["Ana Horvat_1_assignsubmission_file_"; 2],
        ["horvatana_101_9001_", "horvatana_101_9002_"],
        ["dz_anahorvat_attempt_2027-01-02-10-11-12_"; 2],
    ];
    for [first, second] in prefixes {
        let names = [format!("{first}l.py"), format!("{second}cuts.py")];
        let other = "Ivo_2_assignsubmission_file_l.py";
        new_class(&project, &[(&names[0], main), (&names[1], module), (other, main)]);
        let said = with_list(&project, "Ana Horvat\nIvo");
        assert_eq!(totals(&said), json!([["Ana Horvat", 100], ["Ivo", 0]]), "{first}");
        let rows = project.cp_at_the_top("mark L class --cases few --json").exits(0).json();
        let mut verdicts = Vec::from_iter(rows.iter().map(|row| row["verdict"].as_str().unwrap()));
        verdicts.sort_unstable();
        assert_eq!(verdicts, ["AC", "RE"]);
    }
}

#[test]
fn a_further_word_of_a_longer_name_is_asked_about() {
    let project = homework();
    let list = "Ana Horvat\nAna Marija Horvat\nKarimov Olim\nKarimov Aziz Olim o‘g‘li\nĐuro Ivić";
    for file in ["zad1 - Ana M. Horvat.sh", "Karimov Aziz Olim/l.sh"] {
        class(&project, &[file]);
        assert_asks(&with_list(&project, list), "but may be");
    }
    class(&project, &["m - Ana Horvat.sh", "Djuro Ivic/t.sh"]);
    let totals = totals(&with_list(&project, list));
    assert_eq!([&totals[0][1], &totals[1][1], &totals[4][1]], [100, 0, 100]);
}

#[test]
fn a_fathers_name_is_not_a_classmates_name() {
    let project = homework();
    let list = "Karimov Aziz\nKarimov Shohruh";
    class(&project, &["Karimov Shohruh Aziz o'g'li_12_assignsubmission_file/l.sh"]);
    assert_eq!(
        totals(&with_list(&project, list)),
        json!([["Karimov Aziz", 0], ["Karimov Shohruh", 100]])
    );

    class(&project, &["l - Karimov Shoxrux Aziz o'g'li.sh"]);
    assert_asks(&with_list(&project, list), "Karimov Shohruh = Karimov Shoxrux Aziz o'g'li\n");
    class(&project, &["Каримов Шоҳруҳ Азиз ўғли/l.sh"]);
    assert_asks(&with_list(&project, "Каримов Азиз"), "fits nobody");

    class(&project, &["Karimov Aziz Olim o'g'li/l.sh"]);
    let said = with_list(&project, "Karimov Aziz Botir o‘g‘li\nKarimov Aziz Olim o‘g‘li");
    assert_eq!([&totals(&said)[0][1], &totals(&said)[1][1]], [0, 100]);
}

#[test]
fn the_advice_about_a_school_systems_name_works() {
    let project = homework();
    class(&project, &["Ana Marija Kos_1_assignsubmission_file/l.sh"]);
    assert_asks(&with_list(&project, "Ana Kos\nMarija Kos"), "as a spelling of the right pupil");
    let said = with_list(&project, "Ana Kos = Ana Marija Kos\nMarija Kos");
    assert_eq!(totals(&said), json!([["Ana Kos", 100], ["Marija Kos", 0]]));

    class(&project, &["Ana_1_assignsubmission_file/l.sh", "Ana_8_assignsubmission_file/t.sh"]);
    assert_asks(&with_list(&project, "Ana"), "put each download in its own folder");
    class(&project, &["Ana_1_assignsubmission_file/l.sh", "late/Ana_8_assignsubmission_file/t.sh"]);
    assert_eq!(totals(&with_list(&project, "Ana")), json!([["Ana", 200]]));
}
