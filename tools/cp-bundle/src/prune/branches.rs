//! Hides constant conditions from the compiler.
//!
//! Current compilers generate no code for the dead side of `if CONSTANT`, but older ones do. A
//! function that only such a branch calls must so count as used, or a judge could not build the
//! file.

use crate::syntax::edits::edited;
use crate::syntax::tokens::{self, is_word};
use anyhow::Result;
use std::ops::Range;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{BinOp, Expr};

/// Passes each condition that may be a constant through a function. Every line stays where it is.
pub(super) fn with_opaque_conditions(source: &str) -> Result<String> {
    let mut found = Conditions(Vec::new(), Vec::new());
    tokens::walk(syn::parse_str(source)?, &mut |_, rest| {
        if is_word(rest.first(), "static") {
            found.1.extend(
                rest.iter()
                    .skip(1)
                    .find(|token| !is_word(Some(token), "mut"))
                    .map(ToString::to_string),
            );
        }
    });
    found.visit_file(&syn::parse_str(source)?);
    let hide =
        |at: Range<usize>| (at.clone(), format!(" ::std::convert::identity({})", &source[at]));
    Ok(edited(source.to_owned(), found.0.into_iter().map(hide).collect()))
}

/// Where the conditions are, and the names of the statics.
struct Conditions(Vec<Range<usize>>, Vec<String>);

impl Conditions {
    fn note(&mut self, condition: &Expr) {
        match condition {
            Expr::Paren(inner) => self.note(&inner.expr),
            Expr::Unary(negation) if matches!(negation.op, syn::UnOp::Not(_)) => {
                self.note(&negation.expr);
            }
            Expr::Path(_) | Expr::Lit(_) | Expr::Macro(_) => {
                self.0.push(condition.span().byte_range());
            }
            _ => {}
        }
    }
}

impl Visit<'_> for Conditions {
    fn visit_expr(&mut self, expr: &Expr) {
        match expr {
            Expr::If(branch) => self.note(&branch.cond),
            Expr::While(repeat) => self.note(&repeat.cond),
            Expr::Binary(both) if matches!(both.op, BinOp::And(_) | BinOp::Or(_)) => {
                self.note(&both.left);
                self.note(&both.right);
            }
            Expr::Match(choice) => {
                // `match identity(name)` would move a variable or a static that `match name` only
                // borrows.
                if names_a_constant(&choice.expr, &self.1) {
                    self.note(&choice.expr);
                }
                let guards = choice.arms.iter().filter_map(|arm| arm.guard.as_ref());
                guards.for_each(|(_, guard)| self.note(guard));
            }
            _ => {}
        }
        visit::visit_expr(self, expr);
    }
}

fn names_a_constant(expr: &Expr, statics: &[String]) -> bool {
    let Expr::Path(syn::ExprPath { path, .. }) = expr else { return false };
    let name = path.segments.last().map(|last| last.ident.to_string()).unwrap_or_default();
    name.starts_with(char::is_uppercase) && !statics.contains(&name)
}

#[test]
fn only_possible_constants_are_hidden() {
    let hide = |code: &str| {
        let hidden = with_opaque_conditions(&format!("fn é(){{{code}}}")).unwrap();
        hidden["fn é(){".len()..hidden.len() - 1].replace(" ::std::convert::identity", "hide")
    };
    assert_eq!(hide("if!FAST&&b<=HALF{}"), "if!hide(FAST)&&b<=HALF{}");
    assert_eq!(
        hide("while (cfg!(all())||\nfalse){}"),
        "while (hide(cfg!(all()))||\nhide(false)){}"
    );
    assert_eq!(hide("match T::N{_ if ON=>1}"), "match hide(T::N){_ if hide(ON)=>1}");
    assert_eq!(hide("if let A=b{match b{}}"), "if let A=b{match b{}}");
}
