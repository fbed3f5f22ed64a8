//! An Application: its destination, and its sources one after another.

use podfate_api::Applier;
use podfate_manifests::Object;
use serde_json::Value;

use super::source::Source;
use super::{IN_CLUSTER, OWN_SERVER};
use crate::json::{Lenient, steps};
use crate::order::Hooks;
use crate::plan::Plan;
use crate::release::SHARED;
use crate::store::StoreView;

pub fn plan(view: StoreView, object: &Object, parent: &Plan) -> Plan {
    let spec = object.value()["spec"].take();
    let mut plan = Plan::of_object(object, parent);
    plan.environment = environment(view, &spec["destination"]);
    plan.namespace = spec["destination"]["namespace"].given().map(String::from);
    plan.hooks = Hooks::Argo;
    let has_option = |wanted| spec["syncPolicy"]["syncOptions"].texts().any(|option| option == wanted);
    (plan.recreates, plan.keeps_removed) =
        (has_option("Force=true") && has_option("Replace=true"), has_option("Prune=false"));
    // Otherwise Argo CD asks for no strict validation, and the server drops a field that it does not know.
    plan.applier = Some(if has_option("ServerSideApply=true") { Applier::ServerSide } else { Applier::Helm });

    let listed = spec["sources"].items().iter().enumerate().map(|(index, it)| (steps!["spec", "sources", index], it));
    let mut sources: Vec<_> = listed.collect();
    if sources.is_empty() {
        let dry = &spec["sourceHydrator"]["drySource"];
        sources.push(if dry.is_object() {
            (steps!["spec", "sourceHydrator", "drySource"], dry)
        } else {
            (steps!["spec", "source"], &spec["source"])
        });
    }
    let recipes = sources
        .into_iter()
        .map(|(field, value)| Source { view, object, spec: &spec, field, value: value.clone() }.recipes(&mut plan));
    plan.recipes = recipes.collect::<Result<Vec<_>, _>>().map(|recipes| recipes.concat());
    plan
}

/// Names the environment of a destination. Argo CD's own cluster is the environment of whatever applied the
/// Application, if that has one.
fn environment(view: StoreView, destination: &Value) -> String {
    let server = destination["server"].text().trim_end_matches('/');
    let name = destination["name"].given().map(String::from).or_else(|| {
        let named =
            super::clusters(view).into_iter().find(|(_, known)| known["server"] == server && server != OWN_SERVER);
        named.and_then(|(_, mut known)| known.remove("name"))
    });
    match name {
        Some(name) if name != IN_CLUSTER => name,
        None if server != OWN_SERVER && !server.is_empty() => {
            crate::remote::without_login(server).trim_start_matches("https://").into()
        }
        _ if view.environment == SHARED => IN_CLUSTER.into(),
        _ => view.environment.into(),
    }
}
