//! A user's own compilers, and ours when they are broken.

use crate::support::{AMPLE, Project, Said, has};

fn with_rows(rows: &str) -> Project {
    let project = Project::with_echo_task();
    let manifest = project.read("Cargo.toml");
    project.write("Cargo.toml", format!("{manifest}[workspace.metadata.cp.languages]\n{rows}"));
    project
}

#[test]
fn a_row_adds_a_language_and_a_path_stays_one_argument() {
    let project = with_rows(
        "shell = { run = \"sh {source}\" }\ncopy = { build = \"./install {source} {program}\" }",
    );
    project.write_script(
        "install",
        "#!/bin/sh\n! grep error \"$1\" >&2 && cp \"$1\" \"$2\" && chmod +x \"$2\"",
    );
    for name in ["a; touch ran $(b).shell", "it's {program}.copy"] {
        project.write(format!("crates/{name}"), "#!/bin/sh\ncat");
        project.test_echo(name, &[]).exits(0);
        project.cp(&["mark", "echo", name, AMPLE]).exits(0).prints("AC");
    }
    project.write("crates/bad.copy", "error: no");
    project.cp(&["mark", "echo", "bad.copy"]).exits(0).prints("CE").prints("error: no");
    assert!(!project.entries("crates").contains(&"ran".into()));
}

#[test]
fn a_row_replaces_one_of_ours_under_all_its_extensions() {
    if has("g++") {
        let project = with_rows("cpp = { build = \"g++ -DFIVE=5 {source} -o {program}\" }");
        project.write("crates/a.cc", "#include <cstdio>\nint main() { printf(\"%d\", FIVE); }");
        project.test_echo("a.cc", &[]).exits(0);
    }
}

#[test]
fn a_row_that_cannot_work_is_nobodys_ce() {
    for (row, cause) in [
        ("c = { build = \"no-such-gcc {source} -o {program}\" }", "cannot run no-such-gcc"),
        ("c = { run = \"no-such-tcc {source}\" }", "cannot run no-such-tcc"),
        ("c = { build = \"false {source}\" }", "even a tiny right program"),
        ("c = { build = \"gcc {source} -o {exe}\" }", "unknown placeholder"),
        ("c = { build = \"gcc {source} && true\" }", "needs a shell"),
        ("c = { build = \"/home/g'ayrat/gcc {source}\" }", "an unclosed quote"),
        ("c = { biuld = \"gcc {source}\" }", "biuld"),
    ] {
        let project = with_rows(row);
        project.write("crates/a.c", "int main() {}");
        assert!(!project.cp(&["mark", "echo", "a.c"]).exits(2).tells(cause).stdout.contains("CE"));
    }
}

#[test]
fn a_java_that_is_older_than_its_javac_is_nobodys_re() {
    if has("javac") {
        let project = Project::with_echo_task();
        project
            .write_script("bin/java", "#!/bin/sh\necho UnsupportedClassVersionError >&2; exit 1");
        project.write("crates/A.java", "class A { public static void main(String[] a) {} }");
        let path = format!("{}/bin:{}", project.root.display(), std::env::var("PATH").unwrap());
        let said = Said::by(project.command(&["mark", "echo", "A.java"]).env("PATH", path));
        assert!(!said.exits(2).tells("UnsupportedClassVersionError").stdout.contains("RE"));
    }
}

/// The GCC at hand may be older, so a script makes it insist as GCC 14 does.
#[test]
fn old_c_builds_on_a_strict_gcc() {
    if has("gcc") {
        let project = Project::with_echo_task();
        let strict =
            r#"case "$*" in *-fpermissive*) ;; *) set -- -Werror=implicit-int "$@" ;; esac"#;
        project.write_script(
            "bin/gcc",
            &format!("#!/bin/sh\n{strict}\nPATH=${{PATH#*:}} exec gcc \"$@\""),
        );
        project.write("crates/old.c", "main() { puts(\"5\"); }");
        let path = format!("{}/bin:{}", project.root.display(), std::env::var("PATH").unwrap());
        Said::by(project.command(&["test", "echo", "--command=old.c", AMPLE]).env("PATH", path))
            .exits(0);
    }
}

/// On macOS, `gcc` is clang.
#[test]
fn old_c_builds_with_clang_and_its_warnings_are_shown() {
    if has("clang") {
        let project = Project::with_echo_task();
        project.write_script("bin/gcc", "#!/bin/sh\nPATH=${PATH#*:} exec clang \"$@\"");
        let path = format!("{}/bin:{}", project.root.display(), std::env::var("PATH").unwrap());
        let test = |source: &str| {
            project.write("crates/old.c", source);
            Said::by(
                project.command(&["test", "echo", "--command=old.c", AMPLE]).env("PATH", &path),
            )
        };
        test("f(x) { return; }\nmain() { int *p = 5; f(p); puts(\"5\"); }").exits(0);
        test("main() {\nint n;\nprintf(\"x%d\", n);\n}")
            .exits(1)
            .prints("line 3 of old.c: `n` is used");
    }
}

#[test]
fn a_warning_is_shown_only_with_a_failure_and_never_hides_an_error() {
    if has("gcc") {
        let project = Project::with_echo_task();
        let test = |rest: &str| {
            project.write(
                "crates/a.c",
                format!("int five() {{ puts(\"5\"); }}\nmain() {{ five(); {rest} }}"),
            );
            project.test_echo("a.c", &[])
        };
        assert!(!test("").exits(0).stdout.contains("warns"));
        test("puts(\"6\");").exits(1).prints("line 1 of a.c: `five` has no `return`");
        assert!(!test("x = 1;").exits(1).tells("undeclared").stderr.contains("warning"));
    }
}
