//! What the Helm controller of k3s and RKE2 makes of a HelmChart.

use podfate_manifests::{Object, Written};

use crate::helm::{ChartSource, Install, Set, Values};
use crate::json::{Lenient, steps};
use crate::plan::Plan;
use crate::remote::RemoteChart;

/// Plans the install that a HelmChart asks for.
pub fn plan(object: &Object, parent: &Plan) -> Plan {
    let (spec, mut plan) = (object.value()["spec"].take(), Plan::of_object(object, parent));
    let (chart, version) = (spec["chart"].text(), spec["version"].scalar().unwrap_or_default());
    let chart = spec["repo"]
        .given()
        .map_or_else(|| RemoteChart::at(chart, &version), |repo| RemoteChart::new(repo, chart, &version));
    let namespace = spec["targetNamespace"].given().or(object.namespace()).unwrap_or("default");
    let mut install = Install::new(ChartSource::Remote(chart), &plan.name, namespace);
    install.values.extend(
        ["valuesContent", "values"].iter().filter_map(|key| Values::inline(object, steps!["spec", *key], &spec[key])),
    );
    for (key, value) in spec["set"].entries() {
        let written = Written::At(object.clone(), steps!["spec", "set", key.as_str()]);
        install.set.push(Set::new("--set", key, &value.scalar().unwrap_or_default(), Some(written)));
    }
    plan.lacking.values.extend(spec["valuesSecrets"].items().iter().map(|it| format!("Secret {}", it["name"].text())));
    install.open_values = if plan.lacking.values.is_empty() { 0 } else { install.values.len() };
    install.definition = Some(Written::At(object.clone(), Vec::new()));
    plan.installs(Ok(install));
    plan
}
