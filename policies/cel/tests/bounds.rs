//! No expression takes much time, memory or stack.
#![cfg(test)]

use podfate_cel::{CompileError, Error, Program, Scope};

/// The result of the last of 100 variables, each of which is `step` applied to the one before, written `@`.
fn after_100(first: &str, step: &str) -> Result<serde_json::Value, Error> {
    let source = |number: usize| match number {
        0 => first.into(),
        _ => step.replace('@', &format!("variables.v{}", number - 1)),
    };
    let variables: Vec<_> = (0..100).map(|it| (format!("v{it}"), Program::compile(&source(it)).unwrap())).collect();
    let program = Program::compile("variables.v99").unwrap();
    let mut scope = Scope::default();
    scope.variables(&variables);
    program.evaluate(&scope)?.to_json()
}

#[test]
fn what_grows_without_end_is_unknown() {
    assert_eq!(after_100("0", "@ + 1"), Ok(99.into()));
    for (first, step) in [
        ("'a'", "@ + @"),
        ("[1]", "@ + @"),
        ("'aa'", "@.replace('a', @)"),
        ("'\"'", "strings.quote(@)"),
        ("'a'", "'%s%s'.format([@, @])"),
        ("1", "[@, @]"),
        ("1", "{'a': @}"),
        ("1", "optional.of(@)"),
        ("1", "-(-(-(-(@))))"),
        ("lists.range(9223372036854775807)", "@"),
        ("'%.999999999f'.format([1.0])", "@"),
        ("'a'.matches('((a{1000}){1000}){1000}')", "@"),
        ("lists.range(2000).all(a, lists.range(2000).all(b, true)) || true", "@"),
    ] {
        assert!(matches!(after_100(first, step), Err(Error::Unknown(_))), "{first}, {step}");
    }
}

#[test]
fn deep_nesting_is_too_large_and_a_long_condition_is_not() {
    for (before, after) in
        [("(", ")"), ("[", "]"), ("f(", ")"), ("a ? b : ", ""), ("", " + 1"), ("", ".f()"), ("", "[0]")]
    {
        let source = format!("{}a{}", before.repeat(2000), after.repeat(2000));
        assert_eq!(Program::compile(&source).err(), Some(CompileError::TooLarge), "{before}{after}");
    }
    for source in [format!("{}true", "1 + 1 == 2 && ".repeat(2000)), format!("0{} == 190", " + 1".repeat(190))] {
        assert_eq!(Program::compile(&source).unwrap().test(&Scope::default()), Ok(true));
    }
}

#[test]
fn a_syntax_error_has_its_place() {
    assert_eq!(Program::compile("a &&\n  b = 1").unwrap_err().to_string(), "2:5: Syntax error: unexpected '='");
}
