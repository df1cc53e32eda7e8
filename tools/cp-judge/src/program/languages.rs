//! The source files that the judge can run, and the commands for each.

use cp_workspace::cargo::RUST_STACK_ON_WINDOWS;
use std::path::Path;

/// A compiler runs in a scratch folder, and leaves `program` there. In a command, `SOURCE` is the
/// file, `BESIDE` the folder that it came from, and `DIR` the scratch folder.
pub struct Language {
    pub extensions: &'static [&'static str],
    /// Ways to start its compiler, the best first. The first that works here is used.
    pub compilers: &'static [&'static str],
    pub flags: &'static str,
    /// Flags that `--debug` may add, the strictest first. The first that works here is used.
    pub checks: &'static [&'static str],
    /// Windows fixes a program's stack when it is linked, at 1 MB unless this flag is given.
    pub stack_on_windows: &'static str,
    /// What the compiler gets on its stdin.
    pub script: &'static str,
    /// `PROGRAM` is what the compiler made, and `PRINTED` what it printed.
    pub run: &'static str,
    /// Whether a file is built where it is, so that `import five` finds the `five.py` beside it.
    pub prefers_original: bool,
    /// A right program, to show that the compiler works.
    pub tiny: &'static str,
}

const C: Language = Language {
    extensions: &["c"],
    compilers: &["gcc"],
    flags: "-O2 -DONLINE_JUDGE -iquote BESIDE SOURCE -o program -lm",
    // MinGW lacks the sanitizers' libraries, and can only stop the program. Without `-no-pie`, the
    // address sanitizer crashes at random on some kernels.
    checks: &[
        "-D_GLIBCXX_ASSERTIONS -g -no-pie -fsanitize=address,undefined -fno-sanitize-recover=all",
        "-D_GLIBCXX_ASSERTIONS -fsanitize=undefined -fsanitize-undefined-trap-on-error",
        "-D_GLIBCXX_ASSERTIONS",
    ],
    stack_on_windows: "-Wl,--stack,268435456",
    script: "",
    run: "PROGRAM",
    prefers_original: false,
    tiny: "#include <stdio.h>\nint main() { puts(\"\"); }",
};

const NODE: Language = Language {
    extensions: &["js"],
    compilers: &["node"],
    flags: "--check SOURCE",
    checks: &[""],
    stack_on_windows: "",
    run: "node SOURCE",
    prefers_original: true,
    tiny: "",
    ..C
};

pub const LANGUAGES: [Language; 7] = [
    Language {
        extensions: &["rs"],
        compilers: &["rustc"],
        flags: "-O --edition=2021 --cfg=ONLINE_JUDGE --crate-name=program SOURCE",
        checks: &["-Cdebug-assertions -Coverflow-checks"],
        stack_on_windows: RUST_STACK_ON_WINDOWS,
        prefers_original: true,
        tiny: "fn main() {}",
        ..C
    },
    C,
    Language {
        extensions: &["cpp", "cc", "cxx", "c++"],
        compilers: &[
            "g++ -std=gnu++20",
            "g++ -std=gnu++2a",
            "g++ -std=gnu++17",
            "g++ -std=gnu++14",
            "g++ -std=gnu++11",
        ],
        ..C
    },
    Language {
        extensions: &["pas", "pp"],
        compilers: &["fpc"],
        flags: "-O2 -l- -v0e -dONLINE_JUDGE -FiBESIDE -FuBESIDE -FU. SOURCE",
        checks: &["-Cr -Co -Sa -gl"],
        // About the largest stack that fpc accepts.
        stack_on_windows: "-Cs67000000",
        tiny: "begin end.",
        ..C
    },
    Language {
        extensions: &["py"],
        // On Windows, `python3` and often `python` only open the Store.
        compilers: if cfg!(windows) {
            &["py -3", "python", "python3"]
        } else {
            &["python3", "python"]
        },
        // Without `-I`, a `token.py` on Python's path would be run in place of its own.
        flags: "-I -Xutf8 - SOURCE",
        script: include_str!("check_syntax.py"),
        run: "PRINTED -B SOURCE",
        ..NODE
    },
    NODE,
    Language {
        extensions: &["java"],
        compilers: &["javac"],
        flags: "-J-Duser.language=en -J-Dfile.encoding=UTF-8 -encoding UTF-8 -cp . -d . SOURCE",
        // `NewRatio` lets one array fill most of the heap, and not just two thirds.
        run: "java -Xss256m -XX:+UseSerialGC -XX:NewRatio=7 -XX:-UsePerfData -DONLINE_JUDGE=true -cp DIR",
        prefers_original: false,
        tiny: "class Main { public static void main(String[] words) {} }",
        ..NODE
    },
];

impl Language {
    pub fn of(file: &Path) -> Option<&'static Self> {
        let ending = file.extension()?;
        let fits = |known: &&str| ending.eq_ignore_ascii_case(known);
        LANGUAGES.iter().find(|language| language.extensions.iter().any(fits))
    }
}
