//! Lays minified code out for people.

use crate::syntax::edits::{Edits, edited, indented};
use crate::syntax::expand;
use crate::syntax::minify::Quoting;
use crate::syntax::tokens::{self, is_punct, lex, macro_call};
use anyhow::{Result, ensure};
use proc_macro2::{TokenStream, TokenTree};
use std::mem::{discriminant, take};
use std::ops::Range;
use syn::Item;

const LONGEST_MACRO_LINE: usize = 120;

/// What the formatter would spoil is swapped for a placeholder while it works.
pub fn for_people(code: &str, quoting: &Quoting) -> Result<String> {
    let mut hidden = Edits::new();
    tokens::replace(lex(code)?, &mut |_, rest| {
        let (length, range) = fragile(rest, quoting)?;
        hidden.push((range, format!("hidden_from_formatter_{}_", hidden.len())));
        Some((length, TokenStream::new()))
    });
    let shown = edited(code.to_owned(), hidden.clone());
    let formatted = items(syn::parse_file(&shown)?.items, &shown);
    let formatted =
        hidden.into_iter().fold(formatted, |text, (range, name)| text.replace(&name, &code[range]));
    ensure!(words(&formatted)? == words(code)?, "formatting would change the code");
    Ok(formatted)
}

/// Puts a blank line between items, but not between one-line items of a kind, such as imports.
fn items(items: Vec<Item>, source: &str) -> String {
    let (mut text, mut previous) = (String::new(), None);
    for next in items {
        let (kind, next) = (discriminant(&next), item(next, source));
        let is_short = next.lines().count() == 1;
        if !text.is_empty() && (!is_short || previous != Some(kind)) {
            text.push('\n');
        }
        previous = is_short.then_some(kind);
        text += &next;
    }
    text
}

fn item(mut item: Item, source: &str) -> String {
    let inside = match &mut item {
        Item::Mod(syn::ItemMod { content: Some((_, inner)), .. }) => {
            Some(items(take(inner), source))
        }
        Item::Macro(syn::ItemMacro { ident: Some(_), mac, .. }) => {
            rules(mac.tokens.clone(), source).inspect(|_| mac.tokens = TokenStream::new())
        }
        _ => None,
    };
    let has_methods = matches!(item, Item::Impl(_) | Item::Trait(_));
    let text =
        prettyplease::unparse(&syn::File { shebang: None, attrs: Vec::new(), items: vec![item] });
    match inside {
        Some(inside) => {
            format!("{}\n{}}}\n", text.trim_end_matches(['}', '\n']), indented(&inside))
        }
        None if has_methods => text.replace("\n    }\n    ", "\n    }\n\n    "),
        None => text,
    }
}

/// A macro's rules as they are in `source`, a statement a line. `None` if a line gets too long.
fn rules(definition: TokenStream, source: &str) -> Option<String> {
    let mut text = String::new();
    for (matcher, body) in expand::rules(definition) {
        let tokens = tokens::list(body.stream());
        let statement = |tokens: &[TokenTree]| {
            let [first, last] = [0, tokens.len() - 1].map(|at| tokens[at].span().byte_range());
            format!("\n    {}", &source[first.start..last.end])
        };
        let lines: String =
            tokens.split_inclusive(|it| is_punct(Some(it), ';')).map(statement).collect();
        let end = if lines.is_empty() { "" } else { "\n" };
        text += &format!("{} => {{{lines}{end}}};\n", &source[matcher.span().byte_range()]);
    }
    text.lines().all(|line| line.len() <= LONGEST_MACRO_LINE).then_some(text)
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
