//! proconio's `#[fastout]`, written out for a judge that cannot run a proc macro.

use crate::syntax::edits::Edits;
use crate::syntax::tokens::{self, attribute, is_word, list};
use proc_macro2::{Delimiter, TokenStream, TokenTree};

pub const PACKAGE: &str = "proconio-derive";

/// Takes the place of that package, so that imports of the attribute still resolve.
pub const STAND_IN: &str = "pub fn fastout() {}";

/// The buffer is declared first, so it is flushed last, however the function returns.
const BUFFERING: &str = "
    let mut _buffered = ::std::io::BufWriter::new(::std::io::stdout().lock());
    #[allow(unused_macros)]
    macro_rules! print {
        ($($text:tt)*) => {{ use ::std::io::Write as _; write!(_buffered, $($text)*).unwrap() }};
    }
    #[allow(unused_macros)]
    macro_rules! println {
        ($($text:tt)*) => {{ use ::std::io::Write as _; writeln!(_buffered, $($text)*).unwrap() }};
    }
";

/// Takes the attribute off each function in `code`, and starts its body with the buffering.
pub fn edits(code: TokenStream) -> Edits {
    let mut edits = Edits::new();
    tokens::walk(code, &mut |_, rest| {
        let body = rest.iter().filter_map(|token| match token {
            TokenTree::Group(group) if group.delimiter() == Delimiter::Brace => Some(group),
            _ => None,
        });
        if let Some((2, path)) = attribute(rest)
            && is_word(list(path.clone()).last(), "fastout")
            && let Some(start) = { body }.next().map(|body| body.span_open().byte_range().end)
        {
            let path = path.to_string().replace(' ', "");
            let line = format!(
                "\n    let _ = {}; // What that attribute does:",
                path.trim_start_matches(':')
            );
            edits.push((
                rest[0].span().byte_range().start..rest[1].span().byte_range().end,
                String::new(),
            ));
            edits.push((start..start, line + BUFFERING));
        }
    });
    edits
}
