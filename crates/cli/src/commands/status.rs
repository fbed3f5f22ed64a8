//! `podfate status`

use std::path::PathBuf;

use anyhow::bail;
use clap::ValueHint;
use podfate_api::{Json, Options, StatusRequest};
use podfate_host::Error;
use podfate_manifests::Object;
use podfate_report::status;

use crate::blame::blame;
use crate::cluster::{self, ClusterArgs};
use crate::config::Config;
use crate::exit::Exit;
use crate::globals::Globals;
use crate::input::{one_document, whole};
use crate::output::{self, TextOrJson};

#[derive(clap::Args)]
pub struct Args {
    /// A file with the Pod and its present status, or - for standard input
    #[arg(value_hint = ValueHint::FilePath)]
    pod: PathBuf,

    /// The runtime's state, or what `crictl inspectp` and `crictl inspect` print; may be repeated
    #[arg(long, required = true, value_name = "FILE", value_hint = ValueHint::FilePath)]
    runtime: Vec<PathBuf>,

    /// The node or pool [default: the pod's nodeName, or one that it can reach]
    #[arg(long, value_name = "NAME")]
    node: Option<String>,

    #[command(flatten)]
    cluster: ClusterArgs,

    /// The answer's format; json is a PodStatus
    #[arg(short, long, value_name = "FORMAT", value_enum, default_value_t)]
    output: TextOrJson,
}

pub fn run(args: Args, globals: &Globals) -> anyhow::Result<Exit> {
    let pod = one_document(&args.pod)?;
    pod.require_kind()?;
    let runtime = runtime_documents(&args.runtime)?;
    let config = Config::default();
    let options = Options { node: args.node, ..args.cluster.options(globals, &config) };
    let fleet = cluster::load(&globals.policy()?, &args.cluster.read()?, &[], &options, &config)?;

    let request = StatusRequest {
        object: pod.to_json(),
        runtime: Json::of(&Vec::from_iter(runtime.iter().map(Object::to_json)))?,
    };
    let answer = fleet.ask(&request).map_err(|error| {
        let at_fault = match &error {
            Error::Input(error) if error.input == "runtime" => runtime.get(error.index.unwrap_or(0) as usize),
            _ => Some(&pod),
        };
        blame(at_fault, error)
    })?;
    match args.output {
        TextOrJson::Text => output::styled(|out| status::write(out, &pod, &answer, fleet.policy().sha256()))?,
        TextOrJson::Json => output::json(&answer.status)?,
    }
    Ok(Exit::Passed)
}

/// An empty file is what a crictl that failed leaves behind, and would read as a pod that vanished.
fn runtime_documents(paths: &[PathBuf]) -> anyhow::Result<Vec<Object>> {
    let mut documents = Vec::new();
    for path in paths {
        let read = whole(podfate_manifests::read_paths([path]))?;
        if read.is_empty() {
            bail!("--runtime {} holds no document; write {{}} for a runtime that has nothing", path.display());
        }
        documents.extend(read);
    }
    Ok(documents)
}
