//! `cargo cp mark`

use crate::support::{AMPLE, Project, has};
use serde_json::json;

fn class() -> Project {
    let project = Project::with_echo_task();
    project.write("samples/echo/2.in", "6\n");
    project.write("samples/echo/2.out", "6\n");
    project.write_script("crates/Ўткир, \"A\"", "#!/bin/sh\ncat");
    project.write_script("crates/=1+1", "#!/bin/sh\necho 5");
    project.write("crates/bad.rs", "fn unused() {}\nfn main() { nonsense() }");
    project.write_script("crates/essay.txt", "touch ran");
    project
}

const FILES: [&str; 4] = ["bad.rs", "essay.txt", "=1+1", "Ўткир, \"A\""];

#[test]
fn every_file_gets_a_row_whatever_it_is() {
    let project = class();
    let mark = |flags: &[&str]| project.cp(&[&["mark", "echo", AMPLE], &FILES[..], flags].concat());
    let said = mark(&["--json", "--csv=marks.csv"]);
    let rows = said.exits(0).tells("4 pupils on 2 cases: the samples").json();
    let summary =
        rows.iter().map(|row| json!([row["verdict"], row["passed"], row["first_failure"]]));
    let expected = json!([["CE", 0, null], [null, null, null], ["WA", 1, "2"], ["AC", 2, null]]);
    assert_eq!(json!(Vec::from_iter(summary)), expected);
    mark(&[]).exits(0).prints("cannot find function `nonsense`").prints("not a program");

    let csv = project.read("crates/marks.csv");
    let lines: Vec<_> = csv.split("\r\n").collect();
    assert!(lines[0].starts_with("\u{FEFF}\"file\"") && lines[0].ends_with(r#""case 1","case 2""#));
    assert!(
        lines[3].starts_with(r#""'=1+1","WA",1,2,"case 2","#) && lines[3].ends_with(r#""AC","WA""#)
    );
    assert!(lines[4].starts_with(r#""Ўткир, ""A""","AC",2,2,,"#), "{csv}");

    assert_eq!(mark(&["--csv=marks.csv", "absent.rs"]).exits(2).tells("absent.rs").stdout, "");
    mark(&["--checker=exit 3; :"]).exits(2).tells("the checker failed").prints("CE");
}

#[test]
fn the_csv_replaces_only_an_earlier_table() {
    let project = class();
    project.write("crates/grades.csv", "name,grade\nAli,5\n");
    project.write("cases/input.csv", "5");
    project.write("cases/output.csv", "5");
    std::os::unix::fs::symlink("bad.rs", project.root.join("crates/link.csv")).unwrap();
    for path in ["bad.rs", "grades.csv", "link.csv", "../samples/echo/1.out", "../cases/output.csv"]
    {
        let before = project.read(format!("crates/{path}"));
        project
            .cp(&["mark", "echo", "=1+1", "--cases=../cases", "--csv", path])
            .exits(2)
            .tells("cannot write");
        assert_eq!(project.read(format!("crates/{path}")), before);
    }

    let mark = |flags: &[&str]| {
        project.cp(&[&["mark", "echo", "=1+1", "--csv=marks.csv", AMPLE], flags].concat())
    };
    mark(&[]).exits(0);
    mark(&[]).exits(0);
    project.edit("crates/marks.csv", "\r\n", ",my notes\r\n");
    assert_eq!(mark(&[]).exits(2).tells("--force").stdout, "");
    assert!(project.read("crates/marks.csv").contains("my notes"));
    mark(&["--force"]).exits(0);
    assert!(!project.read("crates/marks.csv").contains("my notes"));
}

#[test]
fn the_time_limit_is_the_tasks_own() {
    if !has("python3") {
        return;
    }
    let project = class();
    // The first, lenient try allows 1 s. The program counts CPU time, which a busy machine does
    // not change.
    let late = "import time\nwhile time.process_time() < 0.7: pass\nprint(input())";
    project.write("crates/late.py", late);
    let said = project.cp(&[
        "mark",
        "echo",
        "late.py",
        "--cases=../samples/echo/1.in",
        "--time-limit=500",
        "--json",
    ]);
    assert_eq!(said.exits(0).json()[0]["verdict"], "TLE");
}

#[test]
fn one_students_file_cannot_change_anothers_mark() {
    if has("python3") {
        let project = class();
        project.write("crates/fractions.py", "print('mine')");
        project.write("crates/ali.py", "import fractions\nprint(fractions.Fraction(input()))");
        let rows = project
            .cp(&["mark", "echo", "ali.py", "fractions.py", "--json", AMPLE])
            .exits(0)
            .json();
        assert_eq!([&rows[0]["verdict"], &rows[1]["verdict"]], ["AC", "WA"]);
    }
}

#[test]
fn a_folder_is_a_pupil_and_a_crash_has_its_reason() {
    if !has("python3") || !has("javac") {
        return;
    }
    let project = Project::with_misjudged();
    project.write("crates/class/__MACOSX/c.py", "");
    project.write("crates/class/one_101_assignsubmission_file_/._c.py", "");
    project.write_script("crates/class/zero", "#!/bin/sh\nexit 7");
    let pupils: Vec<_> =
        project.entries("crates/class").iter().map(|it| format!("class/{it}")).collect();
    let mark = |flags: &[&str]| {
        let pupils = pupils.iter().map(String::as_str).collect();
        project.cp(&[vec!["mark", "echo", AMPLE], pupils, flags.into()].concat())
    };
    let rows = mark(&["--json", "--csv=marks.csv", "--separator=;"]).exits(0).json();
    let verdicts = json!(Vec::from_iter(rows.iter().map(|row| &row["verdict"])));
    assert_eq!(verdicts, json!([null, "AC", "RE", "AC", "RE", "AC", "RE"]));
    assert_eq!(rows[5]["file"], "class/two_102_assignsubmission_file_/work/src/Main.java");
    assert_eq!(rows[6]["message"], "the program exited with code 7");
    let csv = project.read("crates/marks.csv");
    assert!(csv.contains(r#";"RE";0;1;"case 1";"#) && csv.contains(r#";"EOFError: "#), "{csv}");
    mark(&["--csv=marks.csv"]).exits(0).prints("EOFError").prints("no program in this folder");
    project.cp(&["mark", "echo", &pupils[1]]).exits(2).tells("nothing was marked");
}
