//! Writes tokens on one line, with no space that they do not need.

use crate::syntax::tokens::{attribute, is_punct, list, macro_call, walk};
use proc_macro2::{Delimiter, Group, Literal, Spacing, TokenStream, TokenTree};
use std::collections::{BTreeMap, BTreeSet};
use syn::Lit;

/// Whether two signs side by side would be read as one token, or would start a comment.
pub fn is_operator(first: char, second: char) -> bool {
    match second {
        '=' => "=!<>+-*/%^&|.".contains(first),
        '>' => "-=>".contains(first),
        '-' => first == '<',
        '*' => first == '/',
        _ => first == second && ":&|<./#".contains(first),
    }
}

/// The macros that can turn their arguments into text, so that names and spaces in them show.
#[derive(Clone)]
pub struct Quoting(BTreeSet<String>);

impl Quoting {
    /// `stringify!`, `dbg!`, those that derive `Debug`, and those that pass arguments on to them,
    /// given each rule's macro and body.
    pub fn among(rules: &[(String, TokenStream)]) -> Self {
        let (mut names, mut passes) =
            (BTreeSet::from(["stringify", "dbg"].map(String::from)), Vec::new());
        for (name, body) in rules {
            walk(body.clone(), &mut |_, rest| {
                // `#[$attribute]` may turn out to be `derive(Debug)`, which prints the fields' names.
                if attribute(rest)
                    .map(|(_, contents)| contents.to_string())
                    .is_some_and(|text| text.contains("Debug") || text.starts_with('$'))
                {
                    names.insert(name.clone());
                }
                let call =
                    macro_call(rest).filter(|(_, arguments)| arguments.to_string().contains('$'));
                passes.extend(call.map(|(callee, _)| (name, callee.to_string())));
            });
        }
        while let Some((name, _)) =
            passes.iter().find(|(name, callee)| names.contains(callee) && !names.contains(*name))
        {
            names.insert((*name).clone());
        }
        Self(names)
    }

    /// The same macros, under their old names or their `new` ones.
    pub fn renamed(&self, new: &BTreeMap<String, String>) -> Self {
        Self(self.0.iter().chain(self.0.iter().filter_map(|name| new.get(name))).cloned().collect())
    }

    /// The arguments of the call that `tokens` start with, if it is to one of these.
    pub fn arguments<'a>(&self, tokens: &'a [TokenTree]) -> Option<&'a Group> {
        macro_call(tokens).filter(|(name, _)| self.0.contains(&name.to_string())).map(|call| call.1)
    }
}

/// With `verbatim`, every comma stays, as it must in a macro.
pub fn minify(code: TokenStream, verbatim: bool, quoting: &Quoting) -> String {
    let mut writer = Writer { text: String::new(), last: Last::Bracket, quoting, is_quoted: false };
    writer.write(&list(code), verbatim);
    writer.text
}

/// On one line, but with a space wherever the source had any. No formatter lays out a macro's rule
/// as well as its author did.
pub fn as_written(code: TokenStream, quoting: &Quoting) -> String {
    let mut writer = Writer { text: String::new(), last: Last::Bracket, quoting, is_quoted: true };
    writer.write(&list(code), true);
    writer.text
}

#[derive(Clone, Copy, PartialEq)]
enum Last {
    Bracket,
    Word,
    Sign(char, Spacing),
}

struct Writer<'a> {
    text: String,
    last: Last,
    quoting: &'a Quoting,
    /// Then a space stays wherever the source had one.
    is_quoted: bool,
}

impl Writer<'_> {
    fn write(&mut self, tokens: &[TokenTree], verbatim: bool) {
        for (index, token) in tokens.iter().enumerate() {
            if self.is_quoted
                && index > 0
                && tokens[index - 1].span().end() != token.span().start()
                && is_from_source(token)
                && is_from_source(&tokens[index - 1])
            {
                self.push(true, "", Last::Bracket);
            }
            match token {
                TokenTree::Group(group) => {
                    let before = |back| &tokens[index.saturating_sub(back)..];
                    let is_macro = macro_call(before(2)).is_some()
                        || before(3)[0].to_string() == "macro_rules";
                    let was_quoted = self.is_quoted;
                    self.is_quoted |= self.quoting.arguments(before(2)).is_some();
                    self.group(group.delimiter(), list(group.stream()), verbatim || is_macro);
                    self.is_quoted = was_quoted;
                }
                TokenTree::Punct(sign) => {
                    let symbol = sign.as_char();
                    let needs_space = match self.last {
                        // The parser reads the `>>` of `Vec<Vec<u8>>` as two signs by itself.
                        Last::Sign(last @ ('<' | '>' | '|'), _) if last == symbol && !verbatim => {
                            false
                        }
                        Last::Sign(last, Spacing::Alone) => is_operator(last, symbol),
                        // `a#` and `a'` are reserved prefixes, and `1. ..` is not `1...`.
                        Last::Word => {
                            "#'".contains(symbol) || self.text.ends_with('.') && symbol == '.'
                        }
                        _ => false,
                    };
                    self.push(needs_space, &symbol.to_string(), Last::Sign(symbol, sign.spacing()));
                }
                TokenTree::Ident(name) => {
                    self.push(self.last == Last::Word, &name.to_string(), Last::Word)
                }
                TokenTree::Literal(literal) => {
                    let needs_space = matches!(self.last, Last::Word | Last::Sign('#', _));
                    self.push(needs_space, &on_one_line(literal), Last::Word);
                }
            }
        }
    }

    fn group(&mut self, delimiter: Delimiter, mut contents: Vec<TokenTree>, verbatim: bool) {
        let (open, close) = match delimiter {
            Delimiter::Parenthesis => ("(", ")"),
            Delimiter::Brace => ("{", "}"),
            Delimiter::Bracket => ("[", "]"),
            Delimiter::None => return self.write(&contents, verbatim),
        };
        // In round brackets, a last comma can be what makes a tuple.
        if !verbatim && open != "(" && is_punct(contents.last(), ',') {
            contents.pop();
        }
        let is_padded = self.is_quoted && open == "{" && !contents.is_empty();
        self.push(false, open, Last::Bracket);
        self.push(is_padded, "", Last::Bracket);
        self.write(&contents, verbatim);
        self.push(is_padded, close, Last::Bracket);
    }

    fn push(&mut self, needs_space: bool, text: &str, kind: Last) {
        self.text.extend(needs_space.then_some(' '));
        self.text.push_str(text);
        self.last = kind;
    }
}

fn is_from_source(token: &TokenTree) -> bool {
    !token.span().byte_range().is_empty()
}

fn on_one_line(literal: &Literal) -> String {
    let text = literal.to_string();
    match text.contains('\n').then(|| Lit::new(literal.clone())) {
        Some(Lit::Str(string)) => Literal::string(&string.value()).to_string(),
        Some(Lit::ByteStr(bytes)) => Literal::byte_string(&bytes.value()).to_string(),
        _ => text,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keeps_only_the_spaces_and_commas_that_matter() {
        let cases = [
            ("a / *b", "a/ *b"),
            ("a & &b && c < -d", "a& &b&&c< -d"),
            ("let t: ::m::T = (x, );", "let t: ::m::T=(x,);"),
            ("S { a: [1, 2, ], }", "S{a:[1,2]}"),
            ("f(a + b, stringify!(a + g(b,c)))", "f(a+b,stringify!(a + g(b,c)))"),
            ("m![a, ]", "m![a,]"),
            ("for x in 1. .. 2. { return 'é' }", "for x in 1. ..2.{return 'é'}"),
            ("f(\"ж\nя\", r \"x\")", "f(\"ж\\nя\",r \"x\")"),
        ];
        for (source, expected) in cases {
            assert_eq!(minify(source.parse().unwrap(), false, &Quoting::among(&[])), expected);
        }
    }
}
