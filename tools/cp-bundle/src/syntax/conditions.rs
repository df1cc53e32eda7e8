//! Finds the `cfg` conditions in tokens.

use super::tokens::{ends_with_dot, is_word, macro_call, split_at_commas, walk};
use proc_macro2::{Delimiter, TokenStream, TokenTree};

/// The names that judges differ on, each with the flag that sets it. Code that asks about one is
/// analysed both ways.
pub const SET_BY_JUDGES: [(&str, &str); 3] = [
    ("ONLINE_JUDGE", "--cfg=ONLINE_JUDGE"),
    ("atcoder", "--cfg=atcoder"),
    ("debug_assertions", "-Cdebug-assertions=on"),
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Site {
    Cfg,
    CfgAttr,
    /// `cfg!`, both of whose sides are always compiled.
    Macro,
}

pub struct Condition {
    pub site: Site,
    /// The predicate, and for `cfg_attr` the attributes after it.
    pub arguments: TokenStream,
}

impl Condition {
    /// The one that `rest` starts with. It need not be inside `#[...]`, as a macro that is handed
    /// `cfg(unix)` can put it there.
    pub fn at(before: &[TokenTree], rest: &[TokenTree]) -> Option<Self> {
        let (site, arguments) = match rest {
            _ if ends_with_dot(before) || is_word(before.last(), "fn") => return None,
            [TokenTree::Ident(name), TokenTree::Group(group), ..]
                if group.delimiter() == Delimiter::Parenthesis =>
            {
                let site = [("cfg", Site::Cfg), ("cfg_attr", Site::CfgAttr)]
                    .into_iter()
                    .find(|known| name == known.0)?
                    .1;
                (site, group)
            }
            _ => (Site::Macro, macro_call(rest).filter(|call| call.0 == "cfg")?.1),
        };
        Some(Self { site, arguments: arguments.stream() })
    }

    /// Whether a judge's compiler may decide it in a way that the analysis has not tried.
    pub fn is_open(&self) -> bool {
        let predicate = split_at_commas(self.arguments.clone()).into_iter().next();
        let is_covered = |word: &str| {
            ["all", "any", "not", "test"].contains(&word)
                || SET_BY_JUDGES.iter().any(|(name, _)| *name == word)
        };
        let mut is_open = false;
        walk(predicate.unwrap_or_default(), &mut |_, rest| {
            is_open |= matches!(&rest[0], TokenTree::Ident(word) if !is_covered(&word.to_string()));
        });
        is_open
    }
}

/// Whether any condition in `code` asks about `name`.
pub fn asks_about(code: TokenStream, name: &str) -> bool {
    let mut asks = false;
    walk(code, &mut |before, rest| {
        if let Some(found) = Condition::at(before, rest) {
            walk(found.arguments, &mut |_, rest| asks |= is_word(rest.first(), name));
        }
    });
    asks
}

#[test]
fn only_real_conditions_are_found() {
    let cases = [
        ("#[cfg(unix)] fn f() {}", Some((Site::Cfg, true))),
        ("# [cfg (any ())] fn f() {}", Some((Site::Cfg, false))),
        ("#[cfg(not(any(atcoder)))] fn f() {}", Some((Site::Cfg, false))),
        ("#[cfg(any(atcoder, unix))] fn f() {}", Some((Site::Cfg, true))),
        ("#[cfg_attr(test, inline)] fn f() {}", Some((Site::CfgAttr, false))),
        ("if cfg!(unix) {}", Some((Site::Macro, true))),
        ("define!(cfg(unix));", Some((Site::Cfg, true))),
        (r##"fn cfg(cfg: u8) { self.cfg(unix); "#[cfg(unix)]"; }"##, None),
    ];
    for (code, expected) in cases {
        let mut found = None;
        walk(code.parse().unwrap(), &mut |before, rest| {
            found = found.or(Condition::at(before, rest).map(|it| (it.site, it.is_open())));
        });
        assert_eq!(found, expected, "{code}");
    }
    assert!(asks_about("cfg!(not(atcoder))".parse().unwrap(), "atcoder"));
    assert!(!asks_about("let atcoder = cfg!(unix);".parse().unwrap(), "atcoder"));
}
