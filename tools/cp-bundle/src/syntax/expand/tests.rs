use super::*;
use quote::quote;

fn expand(definition: &str, arguments: &str) -> Option<String> {
    let rules = Macro::parse(definition.parse().unwrap())?;
    let code = rules.expand(arguments.parse().unwrap(), &quote!(crate::home), 1)?;
    Some(settle(code).to_string().replace(' ', ""))
}

#[track_caller]
fn assert_expands(definition: &str, arguments: &str, expected: &str) {
    assert_eq!(expand(definition, arguments), Some(expected.replace(' ', "")));
}

#[test]
fn the_first_rule_that_matches_all_of_the_call_wins() {
    let rules = "(a) => { 1 }; ($x:ident) => { 2 }; ($($x:tt)*) => { 3 }";
    for (arguments, expected) in [("a", "1"), ("b", "2"), ("a a", "3"), ("_", "3"), ("", "3")] {
        assert_expands(rules, arguments, expected);
    }
    assert_eq!(expand("([$x:tt]) => {}", "(a)"), None);
}

#[test]
fn repetitions_nest_and_keep_their_separators() {
    let rules = "($($name:ident: $($n:literal)+),* $(,)?) => { $($($name + $n);*)|* }";
    assert_expands(rules, "a: 1 2, b: 3,", "a + 1; a + 2 | b + 3");
    assert_eq!(expand(rules, "a:"), None);
    assert_expands("($($x:tt)+*) => { $($x),* }", "1 + 2", "1, 2");
}

#[test]
fn a_fragment_stays_one_thing() {
    assert_expands("($e:expr) => { $e * 2 }", "1 + 2", "(1 + 2) * 2");
    assert_expands("($e:expr) => { $e * 2 }", "f(1)", "f(1) * 2");
    assert_expands("($t:ty, $u:tt) => { $u $t }", "Map<A, B>, =>", "=> Map<A, B>");
    assert_expands("($v:vis $l:lifetime) => { $v $l $crate::x }", "'a", "'a crate::home::x");
}

#[test]
fn a_macros_variable_is_not_its_callers() {
    let rules = "($a:ident) => { fn f($a: u8) -> S { let i = 1; S { i, j: $a.i } } }";
    assert_expands(rules, "i", "fn f(i: u8) -> S { let i_h_y_1 = 1; S { i: i_h_y_1, j: i.i } }");
}

#[test]
fn what_cannot_be_expanded_faithfully_is_left_to_the_compiler() {
    assert_eq!(expand(r#"($a:ident) => { let x = 1; format!("{x}") }"#, "x"), None);
    assert_eq!(expand("($e:expr) => { stringify!($e) }", "1 + 2"), None);
    assert_eq!(expand("($($x:tt)*) => { $x }", "a b"), None);
}
