//! Lays minified code out for people.

use crate::syntax::edits::{Edits, edited};
use crate::syntax::minify::Quoting;
use crate::syntax::tokens::{self, is_punct, lex, macro_call};
use anyhow::{Result, ensure};
use proc_macro2::{TokenStream, TokenTree};
use std::ops::Range;

/// What the formatter would spoil is swapped for a placeholder while it works.
pub fn for_people(code: &str, quoting: &Quoting) -> Result<String> {
    let mut hidden = Edits::new();
    tokens::replace(lex(code)?, &mut |_, rest| {
        let (length, range) = fragile(rest, quoting)?;
        hidden.push((range, format!("hidden_from_formatter_{}_", hidden.len())));
        Some((length, TokenStream::new()))
    });
    let formatted =
        prettyplease::unparse(&syn::parse_file(&edited(code.to_owned(), hidden.clone()))?);
    let formatted =
        hidden.into_iter().fold(formatted, |text, (range, name)| text.replace(&name, &code[range]));
    ensure!(words(&formatted)? == words(code)?, "formatting would change the code");
    Ok(formatted)
}

/// If `rest` starts with something to hide: how many tokens that is, and which bytes.
fn fragile(rest: &[TokenTree], quoting: &Quoting) -> Option<(usize, Range<usize>)> {
    // `1. ..2.` would lose its space, and no longer parse.
    if let [TokenTree::Literal(number), TokenTree::Punct(dot), ..] = rest
        && number.to_string().ends_with('.')
        && dot.as_char() == '.'
    {
        return Some((1, number.span().byte_range().start..dot.span().byte_range().start));
    }
    let (name, arguments) = macro_call(rest)?;
    // `thread_local!(static A: u8 = 0)` would lose its `static`, as no semicolon ends it.
    let is_cut_short =
        name == "thread_local" && !is_punct(arguments.stream().into_iter().last().as_ref(), ';');
    // New spaces in `stringify!(a+b)` would change what the program prints.
    let is_quoted = quoting.arguments(rest).is_some();
    let with_brackets = arguments.span().byte_range();
    (is_cut_short || is_quoted).then(|| (3, with_brackets.start + 1..with_brackets.end - 1))
}

/// The names and the literals, in order. Formatting may add or drop only signs, and an empty
/// `where`.
fn words(code: &str) -> Result<Vec<String>> {
    let mut words = Vec::new();
    tokens::walk(lex(code)?, &mut |_, rest| {
        // `a.0 .1` and `a.0.1` are the same, though they are not the same tokens.
        if matches!(rest[0], TokenTree::Ident(_) | TokenTree::Literal(_)) {
            words.extend(rest[0].to_string().split('.').map(String::from));
        }
    });
    words.retain(|word| word != "where");
    Ok(words)
}

#[test]
fn formatting_changes_only_the_layout() {
    let cases = [
        ("fn f(){g(a+b,stringify!(a+ b))}", "fn f() {\n    g(a + b, stringify!(a+ b))\n}\n"),
        ("const R:F=1. ..2.;", "const R: F = 1. ..2.;\n"),
        ("thread_local!(static A:u8=0);", "thread_local!(static A:u8=0);\n"),
    ];
    for (code, expected) in cases {
        assert_eq!(for_people(code, &Quoting::among(&[])).unwrap(), expected);
    }
}
