//! Drops what does not change how a release build behaves: docs, lints, hints, debug assertions.

use crate::syntax::tokens::{self, attribute, is_punct, list, macro_call};
use proc_macro2::{Delimiter, TokenStream, TokenTree};

const DROPPED: &str = "doc warn deny forbid must_use deprecated non_exhaustive rustfmt clippy \
                       diagnostic path macro_export";

/// These lints stop the build unless they are allowed by name.
const DENIED_BY_DEFAULT: &str = "overflowing_literals arithmetic_overflow unconditional_panic \
                                 static_mut_refs invalid_reference_casting";

/// `is_debug_only` tells the macros whose calls may go.
pub fn strip(code: TokenStream, is_debug_only: &dyn Fn(&str) -> bool) -> TokenStream {
    tokens::replace(code, &mut |before, rest| {
        if let Some((name, _)) = macro_call(rest) {
            let is_statement = is_punct(rest.get(3), ';') && starts_statement(before);
            if is_debug_only(&name.to_string()) && is_statement {
                return Some((4, TokenStream::new()));
            }
            // A macro that matches `#[$doc:meta]` fails without one, so its arguments stay whole.
            return Some((3, rest[..3].iter().cloned().collect()));
        }
        let (length, contents) = attribute(rest)?;
        let name = list(contents.clone()).first()?.to_string();
        let is_dropped = match name.as_str() {
            "inline" => contents.into_iter().count() == 1,
            "allow" | "expect" => {
                !DENIED_BY_DEFAULT.split(' ').any(|lint| contents.to_string().contains(lint))
            }
            _ => DROPPED.split(' ').any(|dropped| dropped == name),
        };
        is_dropped.then(|| (length, TokenStream::new()))
    })
}

fn starts_statement(before: &[TokenTree]) -> bool {
    match before.last() {
        Some(TokenTree::Group(group)) => group.delimiter() == Delimiter::Brace,
        last => last.is_none() || is_punct(last, ';'),
    }
}
