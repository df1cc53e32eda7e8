//! The source files that the judge can run, and the commands for each.

use super::command;
use anyhow::{Context, Result, bail, ensure};
use cp_workspace::cargo::RUST_STACK_ON_WINDOWS;
use cp_workspace::text::decoded;
use serde::Deserialize;
use serde_json::Value;
use std::collections::BTreeMap;
use std::path::Path;

/// How one language is built and run. [`command`] says what its commands may hold.
#[derive(Clone, Default)]
pub struct Language {
    pub extensions: Vec<String>,
    /// Commands that build it, the best first. The first that works here is used.
    pub builds: Vec<String>,
    /// Flags that `--debug` may add, the strictest first. The first that works here is used.
    pub checks: &'static [&'static str],
    /// What the compiler gets on its stdin.
    pub script: &'static str,
    pub run: String,
    /// Whether a file is built where it is, so that `import five` finds the `five.py` beside it.
    pub prefers_original: bool,
    /// Whether its compiler takes several files, of which one has `main`.
    pub has_parts: bool,
    /// A right program that prints `ok`, to show that the commands work.
    pub tiny: Option<&'static str>,
    pub is_users: bool,
}

/// A file's language is the first one that has the file's extension.
pub struct Languages(Vec<Language>);

/// An entry of `[workspace.metadata.cp.languages]`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct UsersRow {
    build: Option<String>,
    run: Option<String>,
}

fn ours() -> Vec<Language> {
    let row = |extensions: &[&str], compilers: &[&str], flags: &str, tiny| Language {
        extensions: extensions.iter().map(|&extension| extension.into()).collect(),
        builds: compilers.iter().map(|compiler| format!("{compiler} {flags}")).collect(),
        run: "{program}".into(),
        tiny: Some(tiny),
        ..Language::default()
    };
    // Windows fixes a program's stack when it is linked, at 1 MB unless it is told otherwise.
    let on_windows = |flags| if cfg!(windows) { flags } else { "" };
    let gcc = |extensions, compilers, leniency: &str| {
        // Without `-static`, a program may load another MinGW's DLLs.
        let windows = on_windows("-static -Wl,--stack,268435456");
        let flags = format!(
            "-O2 {leniency} -Wreturn-type -Wuninitialized -DONLINE_JUDGE -iquote {{beside}} {{source}} \
             -o {{program}} -lm {windows}"
        );
        let tiny = "#include <stdio.h>\nint main() { puts(\"ok\"); }";
        Language { checks: GCC_CHECKS, has_parts: true, ..row(extensions, compilers, &flags, tiny) }
    };
    // Warnings would come before an error, and push it off the screen.
    let rustc =
        "rustc -O -Awarnings --edition=2021 --cfg=ONLINE_JUDGE --crate-name=program {source}";
    let fpc = "fpc -O2 -l- -v0e -dONLINE_JUDGE -Fi{beside} -Fu{beside} -FU.";
    // On Windows, `python3` and often `python` only open the Store.
    let pythons: &[_] =
        if cfg!(windows) { &["py -3", "python", "python3"] } else { &["python3", "python"] };
    let javac = "-J-Duser.language=en -J-Dfile.encoding=UTF-8 -encoding UTF-8 -cp {dir} -d {dir} \
                 -sourcepath {beside} {source}";
    let tiny_java =
        r#"class Main { public static void main(String[] a) { System.out.print("ok"); } }"#;
    vec![
        Language {
            checks: &["-Cdebug-assertions -Coverflow-checks"],
            prefers_original: true,
            ..row(&["rs"], &[rustc], on_windows(RUST_STACK_ON_WINDOWS), r#"fn main() { print!("ok") }"#)
        },
        // GCC 15 would otherwise take C23, in which much older C does not compile.
        gcc(&["c"], &["gcc -std=gnu17", "gcc -std=gnu11"], OLD_C),
        gcc(&["cpp", "cc", "cxx", "c++"], &["g++ -std=gnu++20", "g++ -std=gnu++2a", "g++ -std=gnu++17", "g++ -std=gnu++14", "g++ -std=gnu++11"], ""),
        Language {
            checks: &["-Cr -Co -Sa -gl"],
            // That is about the largest stack that fpc accepts.
            ..row(&["pas", "pp"], &[fpc], &format!("{} {{source}}", on_windows("-Cs67000000")), "begin write('ok') end.")
        },
        Language {
            script: include_str!("check_syntax.py"),
            run: "{printed} -B {source}".into(),
            prefers_original: true,
            // Without `-I`, a `token.py` on Python's path would be run in place of its own.
            ..row(&["py"], pythons, "-I -Xutf8 - {source}", "print('ok')")
        },
        Language {
            run: "node {source}".into(),
            prefers_original: true,
            ..row(&["js"], &["node"], "--check {source}", "console.log('ok')")
        },
        Language {
            // `NewRatio` lets one array fill most of the heap, and not just two thirds.
            run: "java -Xss256m -XX:+UseSerialGC -XX:NewRatio=7 -XX:-UsePerfData -DONLINE_JUDGE=true \
                  -cp {dir} {class}".into(),
            has_parts: true,
            ..row(&["java"], &["javac"], javac, tiny_java)
        },
    ]
}

/// New compilers reject habits of old C, such as an implicit `int`. GCC accepts them again with
/// `-fpermissive`. Clang ignores that flag, and needs each habit named.
const OLD_C: &str = "-fpermissive -Wno-implicit-int -Wno-implicit-function-declaration \
    -Wno-int-conversion -Wno-incompatible-pointer-types -Wno-error=return-type -Wno-return-mismatch";

/// MinGW lacks the sanitizers' libraries, and can only stop the program. Without `-no-pie`, the
/// address sanitizer crashes at random on some kernels. Under `-O2`, failed checks share their code,
/// and a report may name the wrong line.
const GCC_CHECKS: &[&str] = &[
    "-D_GLIBCXX_ASSERTIONS -Og -g -no-pie -fsanitize=address,undefined -fno-sanitize-recover=all",
    "-D_GLIBCXX_ASSERTIONS -fsanitize=undefined -fsanitize-undefined-trap-on-error",
    "-D_GLIBCXX_ASSERTIONS",
];

impl Languages {
    /// The user's `rows`, if there are any, and then the built-in languages.
    pub fn with(rows: &Value) -> Result<Self> {
        const PLACE: &str = "in [workspace.metadata.cp.languages]";
        let rows: Option<BTreeMap<String, UsersRow>> =
            Deserialize::deserialize(rows).context(PLACE)?;
        let (ours, mut named, mut other_extensions) = (ours(), Vec::new(), Vec::new());
        for (key, row) in rows.unwrap_or_default() {
            let extension = key.trim_start_matches('.').to_lowercase();
            let replaced = ours.iter().find(|language| language.extensions.contains(&extension));
            let language =
                row.language(extension, replaced).with_context(|| format!("{PLACE}, {key}"))?;
            // A row for `cpp` is for `cc` too, unless that has its own.
            other_extensions.extend(
                replaced
                    .map(|it| Language { extensions: it.extensions.clone(), ..language.clone() }),
            );
            named.push(language);
        }
        Ok(Self([named, other_extensions, ours].concat()))
    }

    /// Notepad saves `x.py` as `x.py.txt`, which counts too.
    pub fn of(&self, file: &Path) -> Option<&Language> {
        let extension = without_txt(file).extension()?;
        self.0
            .iter()
            .find(|it| it.extensions.iter().any(|known| extension.eq_ignore_ascii_case(known)))
    }

    pub fn extensions(&self) -> Vec<&str> {
        let mut extensions: Vec<_> =
            self.0.iter().map(|language| &*language.extensions[0]).collect();
        extensions.sort_unstable();
        extensions.dedup();
        extensions
    }
}

impl UsersRow {
    fn language(self, extension: String, replaced: Option<&Language>) -> Result<Language> {
        let run = self.run.unwrap_or("{program}".into());
        self.build.iter().chain([&run]).try_for_each(|line| command::check(line))?;
        match &self.build {
            Some(build) => ensure!(build.contains("{source}"), "`build` must name {{source}}"),
            None if run.contains("{source}") => {}
            None => bail!("give it a `build`, or a `run` that names {{source}}"),
        }
        Ok(Language {
            prefers_original: extension != "java",
            extensions: vec![extension],
            builds: self.build.into_iter().collect(),
            run,
            has_parts: replaced.is_some_and(|it| it.has_parts),
            tiny: replaced.and_then(|it| it.tiny),
            is_users: true,
            ..Language::default()
        })
    }
}

impl Language {
    pub fn is_c_or_cpp(&self) -> bool {
        self.has_extension("c") || self.has_extension("cpp")
    }

    pub fn has_extension(&self, extension: &str) -> bool {
        self.extensions.iter().any(|own| own == extension)
    }

    /// Whether a program needs its sources when it runs.
    pub fn is_interpreted(&self) -> bool {
        self.run.contains("{source}") || self.run.contains("{beside}")
    }

    /// A file's bytes as its compiler wants them, however it was saved.
    pub fn text_of(&self, saved: Vec<u8>) -> Vec<u8> {
        let text = decoded(saved);
        // One comment in a Windows code page would stop javac.
        if self.has_extension("java") {
            String::from_utf8_lossy(&text).as_bytes().into()
        } else {
            text
        }
    }
}

/// A file's name, without a `.txt` that follows another extension.
pub fn without_txt(file: &Path) -> &Path {
    let (name, stem) =
        (file.file_name().unwrap_or_default(), Path::new(file.file_stem().unwrap_or_default()));
    let is_txt = file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("txt"));
    if is_txt && stem.extension().is_some() { stem } else { name.as_ref() }
}

/// A file's extension, in lower case. Notepad's `x.py.txt` has `py`.
pub fn extension(file: &Path) -> String {
    without_txt(file).extension().unwrap_or_default().to_string_lossy().to_lowercase()
}
