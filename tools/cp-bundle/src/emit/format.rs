//! Lays minified code out for people.

use crate::syntax::edits::{Edits, edited};
use crate::syntax::minify::Quoting;
use crate::syntax::tokens::{self, lex};
use anyhow::{Context, Result};
use proc_macro2::TokenStream;

/// New spaces in `stringify!(a+b)` would change what the program prints. So the arguments of a macro
/// that quotes are swapped for a placeholder while the rest is formatted.
pub fn for_people(code: &str, quoting: &Quoting) -> Result<String> {
    let placeholder = |index: usize| format!("quoted_by_macro_{index}_");
    let mut hidden = Edits::new();
    tokens::replace(lex(code)?, &mut |_, rest| {
        let with_brackets = quoting.arguments(rest)?.span().byte_range();
        hidden.push((with_brackets.start + 1..with_brackets.end - 1, placeholder(hidden.len())));
        Some((3, TokenStream::new()))
    });
    let items = syn::parse_file(&edited(code.to_owned(), hidden.clone()));
    let formatted = prettyplease::unparse(&items.context("cannot format the code; try --minify")?);
    Ok(hidden.into_iter().fold(formatted, |text, (range, name)| text.replace(&name, &code[range])))
}

#[test]
fn what_a_macro_quotes_keeps_its_spaces() {
    let formatted = for_people("fn f(){g(a+b,stringify!(a+ b))}", &Quoting::among(&[])).unwrap();
    assert_eq!(formatted, "fn f() {\n    g(a + b, stringify!(a+ b))\n}\n");
}
