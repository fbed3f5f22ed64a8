//! `$(NAME)` references, against a second reading that goes one character at a time.
#![no_main]

use podfate_rules::fuzzing::expand;

fn lookup(name: &str) -> Option<&'static str> {
    [("A", "1"), ("B", "$(A)"), ("é", "$"), ("$(", ""), ("", ")")].iter().find(|it| it.0 == name).map(|it| it.1)
}

fn slowly(mut rest: &str) -> String {
    let mut expanded = String::new();
    while let Some(first) = rest.chars().next() {
        let (text, length) = match rest.find(')').filter(|_| rest.starts_with("$(")) {
            Some(end) => (lookup(&rest[2..end]).unwrap_or(&rest[..=end]), end + 1),
            None if rest.starts_with("$$") => ("$", 2),
            None => (&rest[..first.len_utf8()], first.len_utf8()),
        };
        expanded += text;
        rest = &rest[length..];
    }
    expanded
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    assert_eq!(expand(text, lookup), slowly(text));
    assert_eq!(expand(&text.replace('$', "$$"), lookup), text, "doubling each $ protects the text");
});
