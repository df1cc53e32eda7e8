//! Which task a file counts for, and what it earns there.

use super::homework::{L, T, grade, hand_in, homework};
use crate::support::{AMPLE, Project, Said, has};
use serde_json::{Value, json};

/// Right for L unless a side is 1, as it is in the sample and in one of the four other cases.
const PARTLY_L: &str = "read a b; [ $a = 1 -o $b = 1 ] && echo -1 || echo $((a * b - 1))";

/// Each pupil's points for each task.
fn points(said: &Said) -> Value {
    let row = |row: &Value| {
        let tasks = row["tasks"].as_object().unwrap().values();
        Value::from_iter(tasks.map(|task| task["points"].clone()))
    };
    said.json().iter().map(row).collect()
}

#[test]
fn a_file_counts_for_the_task_that_it_solves_or_names_or_earns_most_on() {
    let project = homework();
    let files = [
        ("1/t.sh", L),
        ("2/l.sh", PARTLY_L),
        ("3/zad1.sh", PARTLY_L),
        ("4/L/t.sh", PARTLY_L),
        ("5/L/old/T/zad1.sh", PARTLY_L),
        ("Marko T - zad1.sh", PARTLY_L),
    ];
    hand_in(&project, &files);
    let expected = json!([[100, 0], [75, 0], [75, 0], [0, 0], [0, 0], [75, 0]]);
    assert_eq!(points(grade(&project, "--json").exits(0)), expected);
}

#[test]
fn two_files_that_each_solve_two_tasks_count_for_one_each() {
    let project = homework();
    project.copy("tools/cp-cli/tests/programs/marking/few/uz-l-paper", "few/uz-t-last-digit");
    hand_in(&project, &[("ana/zad1.sh", L), ("ana/zad2.sh", L), ("ivo/zad1.sh", L)]);
    assert_eq!(points(grade(&project, "--json").exits(0)), json!([[100, 100], [100, 0]]));
}

#[test]
#[ignore = "it starts Python a hundred times or more"]
fn guesses_and_chance_earn_nothing_on_our_own_tasks() {
    if !has("python3") {
        return;
    }
    let project = Project::ours();
    let grade = |class: &str, tasks: &str, files: &[(&str, &str)]| {
        let (class, feedback) = (project.temp_path(class), project.temp_path("feedback"));
        for (name, text) in files {
            project.write(format!("{class}/ana/{name}"), text);
        }
        project.cp(&[
            "grade",
            &class,
            "--tasks",
            tasks,
            "--json",
            "--feedback",
            &feedback,
            "--force",
            AMPLE,
        ])
    };
    let said = grade("1", "B,U,K", &[("b.py", ""), ("u.py", "print('no')"), ("k.py", "print(0)")]);
    assert_eq!(points(said.exits(0)), json!([[0, 0, 0]]));
    for text in [said.stdout, project.read(project.temp_path("feedback/ana.txt"))] {
        assert_eq!(text.matches("have the same answer").count(), 3, "{text}");
    }
    let said = grade("2", "C,K", &[("c.py", "print(int(input()))"), ("C++/zad.py", "print()")]);
    let row = said.exits(0).json().remove(0);
    assert_eq!(row["tasks"]["uz-k-homework"], json!({"points": 0, "verdict": null, "file": null}));
    assert!(row["unmatched"][0].as_str().unwrap().ends_with("C++/zad.py"), "{row}");
}

#[test]
fn samples_earn_nothing_unless_there_are_no_other_cases() {
    let project = homework();
    for (name, input, answer) in
        [("5", "3 1", "2"), ("x.dummy", "4 1", "3"), ("Sample/1", "1 1", "0")]
    {
        project.write(format!("few/uz-l-paper/{name}.in"), input);
        project.write(format!("few/uz-l-paper/{name}.out"), answer);
    }
    hand_in(&project, &[("ana/l.sh", PARTLY_L), ("ivo/l.sh", "read a b; echo $((a - 1))")]);
    assert_eq!(points(grade(&project, "--json").exits(0)), json!([[75, 0], [0, 0]]));
    let on_samples = project.cp_at_the_top(&format!("grade class --tasks L,T --json {AMPLE}"));
    assert_eq!(points(on_samples.exits(0)), json!([[0, 0], [100, 0]]));
}

#[test]
fn a_task_needs_no_samples() {
    let project = homework();
    std::fs::remove_dir_all(project.root.join("samples")).unwrap();
    hand_in(&project, &[("ana/main.sh", T)]);
    assert_eq!(points(grade(&project, "--json").exits(0)), json!([[0, 100]]));
}

#[test]
fn a_program_that_earns_nothing_is_shown_on_a_sample() {
    let project = homework();
    let prompts = format!("printf 'Sides: '; {L}");
    hand_in(&project, &[("ana/zad1.sh", &prompts), ("ana/t.sh", T), ("ivo/l.sh", &prompts)]);
    grade(&project, "--feedback out").exits(0).prints("zad1.sh (earns nothing on any task)");
    for pupil in ["ana", "ivo"] {
        let text = project.read(format!("out/{pupil}.txt"));
        assert!(text.contains("actual:   Sides: 2\n") && text.contains("with no prompt"), "{text}");
        assert_eq!(text.matches("actual:").count(), 1, "{text}");
    }
}

#[test]
fn a_language_that_we_lack_leaves_the_open_tasks_blank() {
    let project = homework();
    hand_in(&project, &[("ana/t.go", ""), ("ivo/main.cs", "")]);
    assert_eq!(grade(&project, "").exits(2).tells("nothing was marked").stdout, "");
    hand_in(&project, &[("ana/l.sh", PARTLY_L)]);
    let said = grade(&project, "--json");
    assert_eq!(points(said.exits(0).prints("cp.languages")), json!([[75, null], [null, null]]));
    let said = project.cp_at_the_top(&format!("mark L class --json {AMPLE}"));
    let row = said.exits(0).json().remove(1);
    assert!(row["file"] == "class/ana/t.go" && row["points"].is_null(), "{row}");
}

#[test]
fn a_failing_file_is_reported_though_another_has_its_name_as_a_word() {
    let project = homework();
    hand_in(&project, &[("ana/L/main.sh", "echo"), ("ana/T/main.sh", &format!("{T} # main"))]);
    assert_eq!(
        grade(&project, "--json").exits(0).json()[0]["tasks"]["uz-l-paper"]["verdict"],
        "WA"
    );
}
