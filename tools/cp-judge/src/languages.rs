//! The source files that the judge can run, and how it builds each.

use crate::Program;
use anyhow::{Context, Result};
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fmt, fs};

/// In a command, `SOURCE` is the file, `DIR` a scratch folder, and `PROGRAM` a path in that folder.
pub struct Language {
    extensions: &'static [&'static str],
    compile: &'static str,
    /// Added to `compile` for `--debug`.
    debug: &'static str,
    run: &'static str,
}

const LANGUAGES: [Language; 6] = [
    Language {
        extensions: &["rs"],
        compile: "rustc -O --edition=2021 --cfg=ONLINE_JUDGE --crate-name=program SOURCE -o PROGRAM",
        debug: "-Cdebug-assertions -Coverflow-checks",
        run: "PROGRAM",
    },
    Language {
        extensions: &["cpp", "cc", "cxx"],
        compile: "g++ -O2 -std=gnu++20 -DONLINE_JUDGE SOURCE -o PROGRAM",
        debug: "-D_GLIBCXX_ASSERTIONS",
        run: "PROGRAM",
    },
    Language {
        extensions: &["c"],
        compile: "gcc -O2 -DONLINE_JUDGE SOURCE -o PROGRAM -lm",
        debug: "",
        run: "PROGRAM",
    },
    Language {
        extensions: &["py"],
        // Without `-I`, a `token.py` in the current folder would be run in place of Python's own.
        compile: "python3 -I -Xpycache_prefix=DIR -m py_compile SOURCE",
        debug: "",
        run: "python3 -B SOURCE",
    },
    Language { extensions: &["js"], compile: "node --check SOURCE", debug: "", run: "node SOURCE" },
    Language {
        extensions: &["java"],
        // Without `-cp`, it would take classes from other sources in the current folder.
        compile: "javac -J-Duser.language=en -encoding UTF-8 -cp DIR -d DIR SOURCE",
        debug: "",
        // `NewRatio` lets one array fill most of the heap, and not just two thirds.
        run: "java -Xss256m -XX:+UseSerialGC -XX:NewRatio=7 -XX:-UsePerfData -DONLINE_JUDGE=true -cp DIR",
    },
];

/// The compiler ran, and rejected the file.
#[derive(Debug)]
pub struct CompileError(pub(crate) String);

/// One file to build.
pub struct Job<'a> {
    pub source: &'a Path,
    /// An empty folder that lasts as long as the program.
    pub dir: &'a Path,
    pub debug: bool,
    /// Builds a copy, so that the files beside it can neither help nor harm it.
    pub alone: bool,
}

impl Language {
    pub fn of(file: &Path) -> Option<&'static Self> {
        let ending = file.extension()?;
        let fits = |known: &&str| ending.eq_ignore_ascii_case(known);
        LANGUAGES.iter().find(|language| language.extensions.iter().any(fits))
    }

    pub fn build(&self, job: &Job) -> Result<Program> {
        if self.extensions == ["java"] {
            return self.build_java(job);
        }
        let name = format!("program.{}", self.extensions[0]);
        let source = if job.alone { job.copy_as(&name)? } else { job.source.into() };
        self.compile(job, &source)?;
        Ok(self.program(job, &source))
    }

    /// A Java file must be named after its public class. Most call that `Main`, and for the others
    /// javac says which name it wants.
    fn build_java(&self, job: &Job) -> Result<Program> {
        let mut source = job.copy_as("Main.java")?;
        if let Err(error) = self.compile(job, &source) {
            let said = error.to_string();
            let wanted = said.split_once("should be declared in a file named ");
            let Some(name) = wanted.and_then(|(_, rest)| rest.lines().next()) else {
                return Err(error);
            };
            fs::remove_file(source)?;
            source = job.copy_as(name)?;
            self.compile(job, &source)?;
        }
        let classes = classes_with_main(job.dir, "")?;
        let named_like = |file: &Path| {
            classes
                .iter()
                .find(|class| class.rsplit('.').next().map(OsStr::new) == file.file_stem())
        };
        let only = classes.first().filter(|_| classes.len() == 1);
        let Some(class) = named_like(&source).or(named_like(job.source)).or(only) else {
            return Err(job.rejected(
                "error: cannot tell which class has the main method; make that one public",
            ));
        };
        Ok(self.program(job, &source).arg(class))
    }

    fn compile(&self, job: &Job, source: &Path) -> Result<()> {
        let line = format!("{} {}", self.compile, if job.debug { self.debug } else { "" });
        let words = job.filled(&line, source);
        let (compiler, shown) = (words[0].display(), job.source.display());
        let output = Command::new(&words[0]).args(&words[1..]).output();
        let output =
            output.with_context(|| format!("cannot run {compiler}, which {shown} needs"))?;
        if output.status.success() {
            return Ok(());
        }
        // The user does not know of the copy.
        let name = job.source.file_name().unwrap_or_default().to_string_lossy();
        let said =
            String::from_utf8_lossy(&output.stderr).replace(&*source.to_string_lossy(), &name);
        Err(job.rejected(&said.lines().take(60).collect::<Vec<_>>().join("\n")))
    }

    fn program(&self, job: &Job, source: &Path) -> Program {
        let words = job.filled(self.run, source);
        words[1..].iter().fold(Program::new(&words[0]), Program::arg)
    }
}

impl Job<'_> {
    fn copy_as(&self, name: &str) -> Result<PathBuf> {
        let copy = self.dir.join(name);
        let bytes = cp_workspace::decoded(fs::read(self.source)?);
        // One comment in a Windows code page would stop javac.
        let for_java = name.ends_with(".java").then(|| String::from_utf8_lossy(&bytes));
        fs::write(&copy, for_java.as_ref().map_or(&bytes[..], |text| text.as_bytes()))?;
        Ok(copy)
    }

    fn filled(&self, command: &str, source: &Path) -> Vec<OsString> {
        let fill = |word: &str| match word.strip_suffix("DIR") {
            Some(start) => [start.as_ref(), self.dir.as_os_str()].join(OsStr::new("")),
            None if word == "SOURCE" => source.into(),
            None if word == "PROGRAM" => {
                self.dir.join("program").with_extension(env::consts::EXE_EXTENSION).into()
            }
            None => word.into(),
        };
        command.split_whitespace().map(fill).collect()
    }

    fn rejected(&self, said: &str) -> anyhow::Error {
        CompileError(format!("{} does not compile:\n{said}", self.source.display())).into()
    }
}

/// The full names of the compiled classes in `dir` that have a `main`. `package` is that folder's.
fn classes_with_main(dir: &Path, package: &str) -> Result<Vec<String>> {
    let mut classes = Vec::new();
    for entry in fs::read_dir(dir)? {
        let path = entry?.path();
        let name = format!("{package}{}", path.file_stem().unwrap_or_default().display());
        if path.is_dir() {
            classes.extend(classes_with_main(&path, &format!("{name}."))?);
            continue;
        }
        // A class file holds the name and the type of each method as text, after its length.
        let class = String::from_utf8_lossy(&fs::read(&path)?).into_owned();
        if class.contains("\u{4}main") && class.contains("([Ljava/lang/String;)V") {
            classes.push(name);
        }
    }
    Ok(classes)
}

impl CompileError {
    /// The compiler's first error, without its warnings or the code that it quotes.
    pub fn first_error(&self) -> &str {
        const SIGNS: [&str; 4] = ["error:", "Error:", "error[", "undefined reference"];
        let said = || self.0.lines().skip(1);
        // Code is quoted indented, or behind a bar.
        let is_error = |line: &&str| {
            !line.starts_with(' ')
                && !line.contains(" | ")
                && SIGNS.iter().any(|sign| line.contains(sign))
        };
        said().find(is_error).or(said().next()).unwrap_or(&self.0)
    }
}

impl fmt::Display for CompileError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for CompileError {}
