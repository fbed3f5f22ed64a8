//! The evaluator of CEL: a result that does not hang on an unknown value is the same whatever that value is.
#![no_main]

use std::sync::LazyLock;

use podfate_cel::{Error, Program, Scope, Unknowns, Value};
use serde_json::{Value as Json, json};

fn pod(suffix: &str, seconds: i64) -> Json {
    json!({
        "metadata": {"name": format!("web-{suffix}"), "labels": {"app": "web", "team": suffix}},
        "spec": {
            "terminationGracePeriodSeconds": seconds,
            "securityContext": {"runAsUser": null},
            "containers": [
                {"name": "app", "image": format!("app:{suffix}"), "args": ["é", suffix], "ports": [{"containerPort": 80}]},
                {"name": "logs", "image": "logs", "resources": {"limits": {"memory": "1.5Gi", "cpu": 0.5}}},
            ],
        },
    })
}

static PODS: LazyLock<[Json; 2]> = LazyLock::new(|| [pod("xxxxx", 30), pod("b2c4d", 0)]);

fn result<'a>(program: &'a Program, object: Value<'a>, root: &Json) -> Result<Json, Error> {
    let mut scope = Scope::default();
    scope.bind("object", object);
    program.deciding_fields(&scope, root);
    program.evaluate(&scope)?.to_json()
}

libfuzzer_sys::fuzz_target!(|source: &str| {
    let Ok(program) = Program::compile(source) else { return };
    let [made_up, real] = &*PODS;
    let mut unknowns = Unknowns::default();
    unknowns.random(&[], "xxxxx");
    unknowns.value(&["spec", "terminationGracePeriodSeconds"], "a number");
    let predicted = result(&program, Value::partly_known(made_up, &unknowns), made_up);
    match (predicted, result(&program, Value::json(real), real)) {
        (Ok(Json::Bool(predicted)), Ok(found)) => assert_eq!(found, predicted),
        (Err(Error::Failed(text)), Ok(found)) => panic!("{text}, but it is {found}"),
        _ => {}
    }
});
