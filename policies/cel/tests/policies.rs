//! What policies and selectors need beyond single expressions: variables, objects and deciding fields.
#![cfg(test)]

use podfate_cel::{Error, Program, Scope, Step, Value};
use serde_json::json;

fn variables(rows: &[(&str, &str)]) -> Vec<(String, Program)> {
    rows.iter().map(|(name, source)| (name.to_string(), Program::compile(source).unwrap())).collect()
}

#[test]
fn a_variable_is_evaluated_when_it_is_used_and_sees_those_before_it() {
    let variables =
        variables(&[("early", "variables.n"), ("n", "x + 1"), ("twice", "variables.n * 2"), ("bad", "1 / 0")]);
    let [twice, bad, early] = ["[1].all(x, variables.twice == 4)", "has(variables.bad)", "variables.early"]
        .map(|source| Program::compile(source).unwrap());
    let mut scope = Scope::default();
    scope.variables(&variables);
    scope.bind("x", 1.into());
    assert_eq!(twice.test(&scope), Ok(true));
    let text = "composited variable \"bad\" fails to evaluate: division by zero";
    assert_eq!(bad.test(&scope), Err(Error::Failed(text.into())));
    assert_eq!(early.test(&scope), Err(Error::Unknown("`variables.n`".into())));
    scope.bind("x", 2.into());
    assert_eq!(twice.test(&scope), Ok(false));
    assert!(twice.mentions("variables") && !twice.mentions("x"));
}

#[test]
fn an_object_keeps_its_type_and_becomes_json() {
    let source = "[JSONPatch{op: 'add', path: '/' + jsonpatch.escapeKey('a/~'), value: Object.spec{?a: optional.none(), b: [1]}}]";
    let program = Program::compile(source).unwrap();
    let patches = program.evaluate(&Scope::default()).unwrap();
    assert_eq!(patches.to_json(), Ok(json!([{"op": "add", "path": "/a~1~0", "value": {"b": [1]}}])));
    let patch = &patches.items().unwrap()[0];
    assert_eq!(patch.object_type(), Some("JSONPatch"));
    assert_eq!(patch.entries().unwrap()[2].1.object_type(), Some("Object.spec"));
}

#[test]
fn a_map_with_a_default_has_every_key() {
    let source = "cel.bind(own, d['a.io'], own.memory.isGreaterThan(quantity('1Gi'))) && !has(d['b.io'].memory)";
    let program = Program::compile(source).unwrap();
    let own = Value::map([("memory", Value::quantity("2Gi").unwrap())]);
    let mut scope = Scope::default();
    scope.bind("d", Value::map_with_default([("a.io", own)], Value::map([])));
    assert_eq!(program.test(&scope), Ok(true));
}

#[test]
fn the_deciding_fields_leave_out_what_was_only_tried() {
    let object = json!({
        "labels": {"app": "web"},
        "init": [{"name": "a", "image": "a:1"}],
        "main": [{"name": "b", "image": "b:1", "add": ["KILL", "BPF"]}, {"name": "c", "image": "c", "context": {"root": true}}],
    });
    let variables = variables(&[("all", "o.main + (has(o.init) ? o.init : [])")]);
    for (source, expected) in [
        ("variables.all.all(c, c.image.contains(':'))", "main.1.image"),
        ("variables.all.all(c, !has(c.context) || !c.context.root)", "main.1.context.root"),
        ("variables.all.filter(c, c.name == 'a').size() == 0", "init.0.name"),
        ("o.main.all(c, c.?add.orValue([]).all(name, name != 'BPF'))", "main.0.add.1"),
        ("'app' in o.labels && 'team' in o.labels", "labels.team"),
        ("has(o.labels.exempt) || o.main.size() == 1", "labels.exempt main"),
        ("o.main[0].limits.cpu == 1", "main.0.limits"),
    ] {
        let program = Program::compile(source).unwrap();
        let mut scope = Scope::default();
        scope.bind("o", Value::json(&object));
        scope.variables(&variables);
        assert_ne!(program.test(&scope), Ok(true));
        let spell = |step: &Step| match step {
            Step::Key(key) => key.clone(),
            Step::Index(index) => index.to_string(),
        };
        let fields = program.deciding_fields(&scope, &object);
        let fields: Vec<_> = fields.iter().map(|path| path.iter().map(spell).collect::<Vec<_>>().join(".")).collect();
        assert_eq!(fields.join(" "), expected, "{source}");
    }
}
