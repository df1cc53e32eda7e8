//! The two warnings of GCC and clang that often explain a failure: a missing `return`, and a
//! variable that is used before it is set.

/// A line of the compiler's output, such as `a.cpp:6:18: warning: ...`.
struct Diagnostic<'a> {
    file: &'a str,
    line: usize,
    is_warning: bool,
    message: &'a str,
}

/// A sentence for each such warning in `output`. `users_name` gives the name by which the user knows
/// a file, or `None` for a file of the system's.
pub fn likely_causes(output: &str, users_name: impl Fn(&str) -> Option<String>) -> Vec<String> {
    let (mut causes, mut function, mut unplaced) = (Vec::new(), None, None);
    for line in output.lines() {
        let Some(diagnostic) = Diagnostic::parse(line) else {
            if line.contains("In ") && line.contains("function") {
                function = function_in(line);
            }
            continue;
        };
        if diagnostic.is_warning {
            unplaced = cause_in(diagnostic.message, function);
        }
        // For `cout << sum`, GCC may warn inside its own header, and then add a note at the user's line.
        if let Some(file) = users_name(diagnostic.file)
            && let Some(cause) = unplaced.take()
        {
            let cause =
                format!("The compiler warns about line {} of {file}: {cause}.", diagnostic.line);
            if !causes.contains(&cause) {
                causes.push(cause);
            }
        }
    }
    causes
}

impl<'a> Diagnostic<'a> {
    fn parse(text: &'a str) -> Option<Self> {
        let warning = text.split_once(": warning: ");
        let (place, message) = warning.or_else(|| text.split_once(": note: "))?;
        let (file_and_line, _column) = place.rsplit_once(':')?;
        let (file, line) = file_and_line.rsplit_once(':')?;
        Some(Self { file, line: line.parse().ok()?, is_warning: warning.is_some(), message })
    }
}

fn cause_in(message: &str, function: Option<&str>) -> Option<String> {
    const NO_RETURN: [&str; 3] =
        ["no return statement", "control reaches end", "does not return a value"];
    if NO_RETURN.iter().any(|sign| message.contains(sign)) {
        let function = function.map_or("a function".into(), |name| format!("`{name}`"));
        Some(format!("{function} has no `return` at its end"))
    } else if message.ends_with("uninitialized]") {
        let variable = quoted(message).map_or("a variable".into(), |name| format!("`{name}`"));
        let is_certain = message.ends_with("[-Wuninitialized]");
        Some(format!(
            "{variable} {} used before it is set",
            if is_certain { "is" } else { "may be" }
        ))
    } else {
        None
    }
}

/// From GCC's `In function 'int last_digit(long, long)':`. Clang prints no such line.
fn function_in(heading: &str) -> Option<&str> {
    let (_, signature) = heading.rsplit_once("function")?;
    quoted(signature)?.split('(').next()?.rsplit([' ', '*', '&']).next()
}

fn quoted(text: &str) -> Option<&str> {
    text.split(['\'', '‘', '’']).nth(1)
}

#[test]
fn a_warning_is_placed_in_the_users_file() {
    let output = "\
u.cpp: In member function ‘int* A::get(int)’:
u.cpp:3:46: warning: control reaches end of non-void function [-Wreturn-type]
C:/gcc/ostream:221:25: warning: ‘d’ may be used uninitialized [-Wmaybe-uninitialized]
u.cpp: In function ‘int main()’:
u.cpp:6:8: note: ‘d’ was declared here
u.cpp:7:1: warning: variable 's' is uninitialized when used here [-Wuninitialized]
u.cpp:2:1: note: initialize the variable 's' to silence this warning
u.cpp:8:1: warning: return type defaults to ‘int’ [-Wreturn-type]";
    assert_eq!(
        likely_causes(output, |file| (file == "u.cpp").then(|| file.into())),
        [
            "The compiler warns about line 3 of u.cpp: `A::get` has no `return` at its end.",
            "The compiler warns about line 6 of u.cpp: `d` may be used before it is set.",
            "The compiler warns about line 7 of u.cpp: `s` is used before it is set.",
        ]
    );
}
