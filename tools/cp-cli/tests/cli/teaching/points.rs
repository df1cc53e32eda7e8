//! Which task a file counts for, and what it earns there.

use super::homework::{L, L_SLIP, T, T_SLIP, grade, hand_in, homework, new_class, points};
use crate::support::{AMPLE, Project, has};
use serde_json::{Value, json};

/// Right for two of the four cases of L, and wrong for its sample.
const HALF_OF_L: &str = "read a b; [ $b -lt 4 -o $a = 1 ] && echo -1 || echo $((a * b - 1))";

/// Ivo's points for each task: by default, and with `--part-points`.
fn ivos_points(project: &Project, files: &[(&str, &str)], flags: &str) -> Value {
    new_class(project, files);
    project.write("list.txt", "Ivo");
    let run = |more| {
        let line = format!("grade class --pupils list.txt --json {AMPLE} {flags} {more}");
        points(&project.cp_at_the_top(&line))[0].clone()
    };
    json!([run(""), run("--part-points")])
}

#[test]
fn a_file_counts_for_the_task_that_it_solves_or_whose_samples_it_passes_or_that_it_names() {
    let project = homework();
    let rows = [
        ("Ivo/t.sh", L, json!([[100, 0], [100, 0]])),
        ("Ivo/zad2.sh", T_SLIP, json!([[0, 0], [0, 75]])),
        ("Ivo/t.sh", L_SLIP, json!([[0, 0], [75, 0]])),
        ("Ivo/l.sh", HALF_OF_L, json!([[0, 0], [50, 0]])),
        ("Ivo - L.sh", HALF_OF_L, json!([[0, 0], [50, 0]])),
        ("Ivo/uz-l/main.sh", HALF_OF_L, json!([[0, 0], [50, 0]])),
        ("L/Ivo.sh", HALF_OF_L, json!([[0, 0], [50, 0]])),
        ("Ivo/zad1.sh", HALF_OF_L, json!([[0, 0], [null, null]])),
        ("Ivo/old l.sh", HALF_OF_L, json!([[0, 0], [null, null]])),
        ("7-T/Ivo.sh", HALF_OF_L, json!([[0, 0], [null, null]])),
        // It earns points on L, and passes T's sample by chance.
        ("Ivo/l.sh", "echo 8", json!([[0, 0], [null, 0]])),
    ];
    for (name, text, expected) in rows {
        assert_eq!(
            ivos_points(&project, &[(name, text)], "--tasks L,T --cases few"),
            expected,
            "{name}"
        );
    }
}

#[test]
fn a_worse_attempt_does_not_hide_a_better_program_that_counts_for_no_task() {
    let project = homework();
    let with = |first: &str| {
        let files = [("Ivo/l.sh", first), ("Ivo/second.sh", HALF_OF_L)];
        ivos_points(&project, &files, "--tasks L,T --cases few")[1][0].clone()
    };
    assert_eq!(with("echo -1"), Value::Null);
    assert_eq!(with(L_SLIP), 75);
}

#[test]
fn a_classs_name_is_not_a_task() {
    let project = homework();
    project.add_task("uz-b-house-number", "fn main() {}");
    project.add_sample("uz-b-house-number", "202", "151 201");
    let b = "read n; echo $((n / 2 + (n / 100 - 1) * 50)) $((n / 2 + n / 100 * 50))";
    let files = [("7-B/Ivo/zad1.sh", b), ("7-B/Ivo/zad2.sh", T_SLIP)];
    assert_eq!(
        ivos_points(&project, &files, "--tasks B,T --cases few"),
        json!([[100, 0], [100, 75]])
    );
}

#[test]
fn with_one_task_every_file_is_for_it_and_a_single_case_earns_its_share() {
    let points = ivos_points(&homework(), &[("Ivo/t.sh", "echo 19")], "--tasks L --cases few");
    assert_eq!(points, json!([[0], [25]]));
}

#[test]
fn a_task_is_blank_beside_a_file_that_could_not_be_judged() {
    let project = homework();
    let names = [
        "Ivo/zad2.txt",
        "Ivo_1_assignsubmission_onlinetext/onlinetext.html",
        "Ivo/work.zip",
        "Ivo/l.go",
    ];
    for name in names {
        let points =
            ivos_points(&project, &[("Ivo/l.sh", L), (name, T)], "--tasks L,T --cases few");
        assert_eq!(points, json!([[100, null], [100, null]]), "{name}");
    }
    // A task that has a program is blank only beside something that may be a better program for it.
    for (name, expected) in [
        ("notes.txt", json!(75)),
        ("l.in", json!(75)),
        ("t.docx", json!(75)),
        ("L.docx", json!(null)),
        ("t.go", json!(75)),
        ("new.zip", json!(null)),
        ("onlinetext.html", json!(null)),
    ] {
        new_class(&project, &[("Ivo/l.sh", L_SLIP), (&format!("Ivo/{name}"), "")]);
        assert_eq!(points(&grade(&project, "--json --part-points")), json!([[expected, null]]));
    }
}

#[test]
fn with_one_task_a_document_needs_the_tasks_name_to_make_a_failure_blank() {
    let project = homework();
    for (name, expected) in [("input.txt", json!([[0], [75]])), ("l.txt", json!([[null], [null]]))]
    {
        let files = [("Ivo/first.sh", L_SLIP), (&format!("Ivo/{name}"), L)];
        assert_eq!(ivos_points(&project, &files, "--tasks L --cases few"), expected, "{name}");
    }
}

#[test]
fn a_cargo_project_that_does_not_compile_alone_is_blank() {
    let project = homework();
    let main = r#"fn main() {
        let line = std::io::stdin().lines().next().unwrap().unwrap();
        if let Some((a, b)) = line.split_once(' ') && let Ok(b) = b.parse() {
            println!("{}", a.parse::<u64>().unwrap().pow(b) % 10);
        }
    }"#;
    let manifest = "[package]\nname = \"t\"\nedition = \"2024\"";
    let files = [("Ivo/t/Cargo.toml", manifest), ("Ivo/t/src/main.rs", main)];
    assert_eq!(ivos_points(&project, &files, "--tasks T --cases few"), json!([[null], [null]]));
    let said = project.cp_at_the_top("mark T class/Ivo/t --cases few --json");
    assert!(said.exits(0).prints("Cargo project").json().iter().all(|row| row["points"].is_null()));
}

#[test]
fn a_case_is_a_sample_only_by_its_input() {
    let project = homework();
    for (name, input, answer) in [("again", "3 1", "2"), ("unlike-samples", "777 2", "1553")] {
        project.write(format!("few/uz-l-paper/{name}.in"), input);
        project.write(format!("few/uz-l-paper/{name}.out"), answer);
    }
    let files = [("Ivo/l.sh", "read a b; [ $a = 777 ] || echo $((a * b - 1))")];
    let points = ivos_points(&project, &files, "--tasks L --cases few --feedback out");
    assert_eq!(points, json!([[0], [80]]));
    let feedback = project.read("out/Ivo.txt");
    assert!(feedback.contains("a hidden case") && !feedback.contains("777"), "{feedback}");

    project.set_keys("uz-l-paper", r#"subtasks = [{ points = 5, cases = "?" }]"#);
    grade(&project, "").exits(2).tells(r#""unlike-samples" is in no subtask"#);
}

#[test]
fn samples_earn_part_points_only_if_there_are_no_other_cases() {
    let project = homework();
    project.write("samples/uz-l-paper/2.in", "1 9");
    project.write("samples/uz-l-paper/2.out", "8");
    assert_eq!(ivos_points(&project, &[("Ivo/l.sh", L_SLIP)], "--tasks L"), json!([[0], [50]]));
    let points = ivos_points(&project, &[("Ivo/l.sh", L_SLIP)], "--tasks L --cases few");
    assert_eq!(points, json!([[0], [100]]));
}

#[test]
fn two_files_that_each_solve_two_tasks_count_for_one_each() {
    let project = homework();
    project.copy("tools/cp-cli/tests/programs/marking/few/uz-l-paper", "few/uz-t-last-digit");
    hand_in(&project, &[("ana/zad1.sh", L), ("ana/zad2.sh", L), ("ivo/zad1.sh", L)]);
    assert_eq!(points(&grade(&project, "--json")), json!([[100, 100], [100, 0]]));
}

#[test]
#[ignore = "it starts Python hundreds of times"]
fn guesses_and_chance_earn_nothing_by_default_on_the_full_sets() {
    if !has("python3") {
        return;
    }
    let project =
        Project::with_tools(&["uz-f-tuit-cup", "uz-l-paper", "uz-t-last-digit", "uz-u-bee"]);
    let l_slip = "rows, columns = map(int, input().split())\nprint(rows * columns)";
    let points = ivos_points(&project, &[("Ivo/zad1.py", l_slip)], "--tasks L,T");
    assert_eq!(points, json!([[0, 0], [null, null]]));
    let guesses =
        [("U", "print('yes' if int(input()) < 3 else 'no')"), ("F", "print(input().split()[1])")];
    for (task, guess) in guesses {
        let points = ivos_points(&project, &[("Ivo/main.py", guess)], &format!("--tasks {task}"));
        let share = points[1][0].as_f64().unwrap();
        assert!(points[0][0] == 0 && 0.0 < share && share < 100.0, "{points}");
    }
}

#[test]
fn a_task_needs_no_samples() {
    let project = homework();
    std::fs::remove_dir_all(project.root.join("samples")).unwrap();
    hand_in(&project, &[("ana/main.sh", T)]);
    assert_eq!(points(&grade(&project, "--json")), json!([[0, 100]]));
}

#[test]
fn a_near_miss_is_shown_in_the_row_and_in_the_feedback() {
    let project = homework();
    let prompts = format!("printf 'Sides: '; {L}");
    hand_in(&project, &[("ana/zad1.sh", &prompts), ("ana/t.sh", T), ("ivo/l.sh", &prompts)]);
    let said = grade(&project, "--feedback out");
    assert_eq!(said.exits(0).stdout.matches("with no prompt").count(), 2);
    for pupil in ["ana", "ivo"] {
        let text = project.read(format!("out/{pupil}.txt"));
        assert!(text.contains("actual:   Sides: 2\n") && text.contains("with no prompt"), "{text}");
        assert_eq!(text.matches("actual:").count(), 1, "{text}");
    }
}

#[test]
fn every_file_is_in_its_pupils_row_with_its_path() {
    let project = homework();
    let files = [
        ("ana/L/main.sh", L_SLIP),
        ("ana/T/main.sh", T),
        ("ana/old/main.sh", T_SLIP),
        ("ana/x.sh", "echo"),
        ("ana/notes.txt", ""),
    ];
    hand_in(&project, &files);
    hand_in(&project, &[("ivo/l.sh", L)]);
    let (text, json) = (grade(&project, "--csv marks.csv"), grade(&project, "--json"));
    for (path, _) in files {
        text.exits(0).prints(path);
        assert!(project.read("marks.csv").contains(path), "{path}");
        assert!(
            json.json()[0]["files"].as_array().unwrap().contains(&json!(format!("class/{path}")))
        );
    }
    text.prints("3/4");
    assert!(project.read("marks.csv").contains("3 of 4"));
    assert_eq!(json.json()[0]["tasks"]["uz-l-paper"]["passed"], 3);
}

#[test]
fn a_class_with_no_program_in_a_known_language_is_refused() {
    let project = homework();
    hand_in(&project, &[("ana/t.go", ""), ("ivo/main.cs", "")]);
    assert_eq!(grade(&project, "").exits(2).tells("nothing was marked").stdout, "");
    hand_in(&project, &[("ana/l.sh", L)]);
    assert_eq!(
        points(grade(&project, "--json").prints("cp.languages")),
        json!([[100, null], [null, null]])
    );
    let said = project.cp_at_the_top(&format!("mark L class --json {AMPLE}"));
    let row = said.exits(0).json().remove(1);
    assert!(row["file"] == "class/ana/t.go" && row["points"].is_null(), "{row}");
}
