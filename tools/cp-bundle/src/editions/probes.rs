//! Shows the `if_let_rescope` lint the temporaries that it overlooks.
//!
//! It sees only those that are borrowed directly, and so misses `cell.borrow().get(key)`, where the
//! guard is reached through `Deref`. For the lint's run, each such value is borrowed and handed
//! back.

use crate::model::mentions::Mentions;
use crate::syntax::edits::{Edits, edited};
use crate::syntax::tokens::{self, is_punct, is_word, lex, macro_call};
use anyhow::{Context, Result};
use proc_macro2::{Delimiter, Span, TokenStream, TokenTree};
use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{Expr, UnOp};

const PROBE: &str = "\nconst fn probe_<T>(_: &T) -> T { loop {} }\n";

/// Every line stays where it is.
pub struct Probed {
    pub text: String,
    insertions: Edits,
}

impl Probed {
    pub fn new(source: &str) -> Result<Self> {
        let mut finder = Finder { insertions: Edits::new(), in_condition: false };
        finder.visit_file(&syn::parse_str(source).context("cannot parse the bundle")?);
        finder.insertions.sort_by_key(|(range, _)| range.start);
        Ok(Self {
            text: edited(source.to_owned(), finder.insertions.clone()) + PROBE,
            insertions: finder.insertions,
        })
    }

    /// Where a byte of `text` is in the source.
    pub fn original(&self, at: u32) -> usize {
        let shift = |at: usize, (range, text): &(std::ops::Range<usize>, String)| {
            at - at.saturating_sub(range.start).min(text.len())
        };
        self.insertions.iter().fold(at as usize, shift)
    }
}

/// The lint and the probes cannot see into macros. These are the `if let`s there that have an
/// `else`, and that call one of the standard library's methods for taking a guard.
pub fn guards_in_macros(source: &str) -> Result<Vec<Span>> {
    const GUARDS: [&str; 9] = [
        "borrow",
        "borrow_mut",
        "try_borrow",
        "try_borrow_mut",
        "lock",
        "try_lock",
        "read",
        "write",
        "peek_mut",
    ];
    let mut bodies = TokenStream::new();
    tokens::walk(lex(source)?, &mut |before, rest| {
        let is_definition = is_word(before.iter().nth_back(2), "macro_rules");
        bodies.extend(
            macro_call(rest).map(|_| &rest[2]).or(rest.first().filter(|_| is_definition)).cloned(),
        );
    });
    let mut found = Vec::new();
    tokens::walk(bodies, &mut |_, rest| {
        if is_word(rest.first(), "if") && is_word(rest.get(1), "let") {
            let is_block = |token: &TokenTree| matches!(token, TokenTree::Group(group) if group.delimiter() == Delimiter::Brace);
            let end = (1..rest.len())
                .find(|&i| is_block(&rest[i]) && !is_punct(rest.get(i + 1), '='))
                .unwrap_or(0);
            let condition = Mentions::of(rest[..end].iter().cloned().collect());
            if is_word(rest.get(end + 1), "else")
                && GUARDS.iter().any(|name| condition.members.contains(*name))
            {
                found.push(rest[0].span());
            }
        }
    });
    Ok(found)
}

struct Finder {
    insertions: Edits,
    in_condition: bool,
}

impl Visit<'_> for Finder {
    fn visit_expr(&mut self, expr: &Expr) {
        let reached_through = match expr {
            Expr::MethodCall(call) => Some(&*call.receiver),
            Expr::Field(field) => Some(&*field.base),
            Expr::Index(index) => Some(&*index.expr),
            Expr::Unary(unary) if matches!(unary.op, UnOp::Deref(_)) => Some(&*unary.expr),
            _ => None,
        };
        if let Some(value @ (Expr::Call(_) | Expr::MethodCall(_) | Expr::Try(_) | Expr::Struct(_))) =
            reached_through
            && self.in_condition
        {
            let range = value.span().byte_range();
            self.insertions.extend([
                (range.start..range.start, " crate::probe_(&".into()),
                (range.end..range.end, ")".into()),
            ]);
        }
        let outer = self.in_condition;
        match expr {
            Expr::If(branch) => {
                self.in_condition =
                    branch.else_branch.is_some() && matches!(*branch.cond, Expr::Let(_));
                self.visit_expr(&branch.cond);
                self.in_condition = false;
                self.visit_block(&branch.then_branch);
                branch.else_branch.iter().for_each(|(_, other)| self.visit_expr(other));
            }
            _ => {
                self.in_condition &= !matches!(expr, Expr::Closure(_));
                visit::visit_expr(self, expr);
            }
        }
        self.in_condition = outer;
    }
}

#[test]
fn places_map_back_through_nested_probes() {
    let source = "fn f() { if let A = m.lock().unwrap().get() { g().h } else { b } }";
    let probed = Probed::new(source).unwrap();
    let expected = "=  crate::probe_(& crate::probe_(&m.lock()).unwrap()).get() { g().h }";
    assert!(probed.text.contains(expected), "{}", probed.text);
    for word in ["if", "m.", ".unwrap", ".get", "else"] {
        assert_eq!(
            Some(probed.original(probed.text.find(word).unwrap() as u32)),
            source.find(word)
        );
    }
}
