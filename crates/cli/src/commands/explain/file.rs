//! `podfate explain FILE`: the one workload of a file.

use std::path::Path;

use anyhow::bail;
use podfate_api::{ExplainRequest, Options};
use podfate_host::Fleet;
use podfate_manifests::Object;
use podfate_report::explain::predicted::Explained;
use podfate_report::some_of;

use super::args::Args;
use crate::blame::blame;
use crate::cluster;
use crate::exit::Exit;
use crate::globals::Globals;
use crate::input::whole;
use crate::output::{self, TextOrJson};

pub fn run(path: &Path, args: &Args, globals: &Globals) -> anyhow::Result<Exit> {
    let (config, policy) = (args.config.load()?, globals.policy()?);
    let objects = whole(podfate_manifests::read_paths([path]).require_kinds())?;
    let options = Options { node: args.node.clone(), verbose: args.verbose, ..args.cluster.options(globals, &config) };
    let fleet = cluster::load(&policy, &args.cluster.read()?, &objects, &options, &config)?;

    let object = choose(args, path, &fleet, &objects)?;
    let request = ExplainRequest { object: object.to_json(), show_secrets: args.show_secrets };
    let explanation = &fleet.ask(&request).map_err(|error| blame(Some(object), error))?;
    let explained = Explained { object, explanation, policy_sha256: policy.sha256() };
    match args.output {
        TextOrJson::Text => output::styled(|out| explained.write_text(out))?,
        TextOrJson::Json => output::plain(|out| explained.write_json(out))?,
    }
    Ok(Exit::failed_if(explanation.fails_the_run))
}

/// The one workload among the objects. The others are its ConfigMaps, Services and the like.
fn choose<'a>(args: &Args, path: &Path, fleet: &Fleet, objects: &'a [Object]) -> anyhow::Result<&'a Object> {
    let mut workloads = Vec::new();
    for object in objects.iter().filter(|object| args.workload.as_ref().is_none_or(|name| is_named(object, name))) {
        let is_pod = object.kind() == Some("Pod");
        if is_pod || fleet.check(object.json()).map_err(|error| blame(Some(object), error))?.is_some() {
            workloads.push(object);
        }
    }
    let file = objects.first().map_or_else(|| path.display().to_string(), |object| object.file().to_owned());
    match (workloads.as_slice(), &args.workload) {
        ([workload], _) => Ok(workload),
        ([], None) => bail!("{file} holds no workload"),
        ([], Some(name)) => bail!("{file} holds no workload called {name}"),
        (several, _) => {
            let names = some_of(several.iter().map(|object| kind_and_name(object)), 10);
            bail!("{file} holds {} workloads; choose one with --workload: {names}", several.len())
        }
    }
}

fn is_named(object: &Object, name: &str) -> bool {
    object.name() == Some(name) || kind_and_name(object).eq_ignore_ascii_case(name)
}

fn kind_and_name(object: &Object) -> String {
    format!("{}/{}", object.kind().unwrap_or_default(), object.name().unwrap_or_default())
}
