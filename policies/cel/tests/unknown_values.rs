//! What hangs on an unknown value is unknown, and nothing else is.
#![cfg(test)]

use podfate_cel::{Error, Program, Scope, Unknowns, Value};
use serde_json::json;

/// `true`, `false`, `error: TEXT` or `unknown: WHY`.
fn outcome(source: &str) -> String {
    let object = json!({
        "metadata": {"name": "web-xxxxx", "uid": "1", "labels": {"app": "web"}, "annotations": {"a": "xxxxx"}},
        "volumes": [{"name": "data", "id": 1}, {"name": "token-xxxxx", "id": 2}],
    });
    let mut unknowns = Unknowns::default();
    unknowns.value(&["metadata", "uid"], "uid");
    unknowns.field(&["metadata", "labels", "hash"], "hash");
    unknowns.random(&["metadata", "name"], "xxxxx");
    unknowns.value(&["volumes", "1", "id"], "id");
    unknowns.random(&["volumes", "*"], "xxxxx");
    let program = Program::compile(source).unwrap();
    let mut scope = Scope::default();
    scope.bind("o", Value::partly_known(&object, &unknowns));
    scope.bind("authorizer", Value::unknown("rights"));
    match program.test(&scope) {
        Ok(value) => value.to_string(),
        Err(Error::Failed(text)) => format!("error: {text}"),
        Err(Error::Unknown(why)) => format!("unknown: {why}"),
    }
}

fn assert_outcomes(rows: &[(&str, &str)]) {
    for (source, expected) in rows {
        assert_eq!(outcome(source), *expected, "{source}");
    }
}

#[test]
fn an_unknown_value_counts_only_where_it_decides() {
    assert_outcomes(&[
        ("o.metadata.uid == '1'", "unknown: uid"),
        ("has(o.metadata.uid) && o.metadata.?uid.hasValue()", "true"),
        ("o.metadata.?uid.orValue('') == ''", "unknown: uid"),
        ("o.metadata.uid == '1' && false", "false"),
        ("o.absent || o.metadata.uid == '1'", "unknown: uid"),
        ("o.volumes.exists(v, v.id == 1)", "true"),
        ("o.volumes.all(v, v.id == 1)", "unknown: id"),
        ("o.volumes.filter(v, v.id == 1).size() == 1", "unknown: id"),
        ("o.volumes[0] == o.volumes[1]", "false"),
        ("o.volumes == o.volumes", "unknown: id"),
        ("authorizer.group('').resource('pods').check('create').allowed()", "unknown: rights"),
        ("image('a').registry() == '' || true", "true"),
        ("image('a').registry() == ''", "unknown: the function `image`"),
        ("params.a", "unknown: `params`"),
    ]);
}

#[test]
fn a_field_that_may_be_absent_makes_the_keys_unknown() {
    assert_outcomes(&[
        ("has(o.metadata.labels.hash)", "unknown: hash"),
        ("'hash' in o.metadata.labels", "unknown: hash"),
        ("o.metadata.labels.size() == 1", "unknown: hash"),
        ("o.metadata.labels.all(key, key == 'app')", "unknown: hash"),
        ("'app' in o.metadata.labels && !('tier' in o.metadata.labels)", "true"),
    ]);
}

#[test]
fn a_random_part_counts_only_where_it_decides() {
    let doubt = "unknown: the random part of a name";
    assert_outcomes(&[
        ("o.metadata.annotations.a == 'xxxxx'", "true"),
        ("o.metadata.name == 'web-xxxxx'", doubt),
        ("o.metadata.name in ['web', 'web-ABCDE', 'api-abcde']", "false"),
        ("o.volumes.exists(v, v.name == o.volumes[1].name)", "true"),
        ("o.metadata.name.startsWith('web-') && size(o.metadata.name) == 9", "true"),
        ("o.metadata.name.endsWith('x')", doubt),
        ("o.metadata.name.endsWith('-db') || o.metadata.name.contains('.')", "false"),
        ("o.metadata.name.contains('db')", doubt),
        ("o.metadata.name.matches('^web-[a-z0-9]+$')", "true"),
        ("o.metadata.name.matches('[A-Z]')", "false"),
        ("o.metadata.name.matches('[0-9]$')", doubt),
        ("o.metadata.name.split('-')[0] == 'web'", "true"),
        ("('a' + o.metadata.name).endsWith('x')", doubt),
        ("o.metadata.name.substring(5) == ''", doubt),
        ("o.metadata.name < 'x'", doubt),
    ]);
}
