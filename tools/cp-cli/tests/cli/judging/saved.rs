//! A right program gets the same verdict however its files were saved, and in any locale.

use crate::support::{AMPLE, Project, Said, has};

#[test]
fn test_and_mark_build_a_file_alike() {
    let project = Project::with_misjudged();
    let utf16 = |text: &str| -> Vec<u8> {
        format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
    };
    project.write("crates/wide.py", utf16("print(input())\r\n"));
    project.write("crates/wide.rs", utf16("fn main() { print!(\"5\") }"));
    project.write("crates/ўн/a.c++", utf16("#include <cstdio>\nint main() { puts(\"5\"); }"));
    project.write("crates/named.py", b"# coding: cp1251\n# \xE0\nprint(5)");
    let rows = [
        ("gcc", "programs/SOL.C", "AC"),
        ("fpc", "programs/echo.pas", "AC"),
        ("python3", "programs/blank_line.py", "AC"),
        ("python3", "programs/comment.py", "CE"),
        ("python3", "named.py", "AC"),
        ("python3", "wide.py", "AC"),
        ("rustc", "wide.rs", "AC"),
        ("g++", "ўн/a.c++", "AC"),
    ];
    for (_, file, verdict) in rows.into_iter().filter(|row| has(row.0)) {
        let row = project.cp(&["mark", "echo", file, "--json", AMPLE]).exits(0).json().remove(0);
        assert_eq!(row["verdict"], verdict, "{row}");
        let said = project.test_echo(file, &[]);
        said.exits((verdict == "CE").into());
        assert_eq!(said.stderr.contains("save it as UTF-8"), verdict == "CE");
    }
}

#[test]
fn a_source_finds_the_files_beside_it() {
    let project = Project::with_misjudged();
    let rows = [
        (
            "gcc",
            "a.c",
            "#include \"../five.h\"\nint main() { five(); }",
            "../five.h",
            "#include <stdio.h>\nvoid five() { puts(\"5\"); }",
        ),
        (
            "rustc",
            "a.rs",
            "mod five; fn main() { print!(\"{}\", five::N) }",
            "five.rs",
            "pub const N: u8 = 5;",
        ),
        ("python3", "a.py", "import five", "five.py", "print(5)"),
    ];
    for (_, name, source, other, text) in rows.into_iter().filter(|row| has(row.0)) {
        project.write(format!("crates/ўн/{name}"), source);
        project.write(format!("crates/ўн/{other}"), text);
        project.test_echo(&format!("ўн/{name}"), &[]).exits(0);
    }
}

#[test]
fn programs_and_checkers_get_clean_text() {
    let project = Project::with_echo_task();
    for input in ["abcde\r\n", "abcde\r", "\u{FEFF}abcde", "abcde\r\n\x1A"] {
        project.add_sample("echo", input, "5\r\n");
        let checker = "--checker=cmp $2 $3; exit; :";
        project.test_echo("read line && echo ${#line}", &[checker]).exits(0);
    }
}

#[test]
fn the_users_locale_changes_nothing() {
    let project = Project::with_misjudged();
    let test = |file: &str| {
        let mut command = project.command(&["test", "echo", "--command", file, AMPLE]);
        command.env("JAVA_TOOL_OPTIONS", "-Duser.language=hr").env("LC_ALL", "C");
        Said::by(command.env("PYTHONIOENCODING", "cp1251")).exits(0);
    };
    if has("javac") {
        test("programs/Decimal.java");
    }
    project.add_sample("echo", "Ўш", "2 Ўш");
    project.write("crates/a.py", "word = input()\nprint(len(word), word)");
    project.write(
        "crates/a.java",
        "class A { public static void main(String[] a) { String word = \
         new java.util.Scanner(System.in).next(); System.out.println(word.length() + \" \" + word); } }",
    );
    for (_, file) in [("python3", "a.py"), ("javac", "a.java")].into_iter().filter(|row| has(row.0))
    {
        test(file);
    }
}

#[test]
fn a_folder_that_is_named_for_another_task_is_left_out() {
    let project = Project::ours();
    for (name, text) in
        [("uz-c/1.in", "5"), ("uz-c/1.out", "5"), ("uz-l/1.in", "2 3"), ("uz-l/1.out", "5")]
    {
        project.write(project.temp_path(name), text);
    }
    let cases = ["--cases", &project.temp_path(""), AMPLE];
    project.cp(&[&["test", "uz-c"], &cases[..]].concat()).exits(0).prints("1 of 1 case");
    project.cp(&[&["test", "uz-c", "uz-l"], &cases[..]].concat()).exits(0).prints("2 of 2 cases");
}
