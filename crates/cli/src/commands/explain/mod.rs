//! `podfate explain`

mod live;
mod many;

use std::path::{Path, PathBuf};

use anyhow::bail;
use clap::ValueHint;
use podfate_host::{Fleet, Severity, Verdict};
use podfate_manifests::Object;
use podfate_report::explain::Explanation;
use podfate_report::some_of;
use serde_json::{Value, json};

use crate::cluster::{ClusterArgs, blame};
use crate::config::ConfigArgs;
use crate::exit::Exit;
use crate::globals::Globals;
use crate::input::whole;
use crate::live::ConnectionArgs;
use crate::output::{self, TextOrJson};

#[derive(clap::Args)]
pub struct Args {
    /// A file with a Pod or any workload, - for standard input, or KIND/NAME in the live cluster, as in deploy/web
    #[arg(value_hint = ValueHint::FilePath, required_unless_present_any = ["all_namespaces", "selector", "namespace"])]
    pod: Option<PathBuf>,

    /// Every pod of the live cluster
    #[arg(short = 'A', long, conflicts_with_all = ["pod", "namespace"])]
    all_namespaces: bool,

    /// The live pods with these labels, as in app=web
    #[arg(short = 'l', long, value_name = "SELECTOR", conflicts_with = "pod")]
    selector: Option<String>,

    /// Which workload, if the file has several
    #[arg(long, value_name = "[KIND/]NAME")]
    workload: Option<String>,

    /// The node or pool [default: the pod's nodeName, or the pool on which it fares worst]
    #[arg(long, value_name = "NAME")]
    node: Option<String>,

    #[command(flatten)]
    cluster: ClusterArgs,

    #[command(flatten)]
    config: ConfigArgs,

    /// The answer's format
    #[arg(short, long, value_name = "FORMAT", value_enum, default_value_t)]
    output: TextOrJson,

    /// Also say what was assumed to exist, and show a live pod's requests
    #[arg(short, long)]
    verbose: bool,

    /// Show the values that the file's Secrets give a container, in place of the Secret's name and key
    #[arg(long)]
    show_secrets: bool,

    #[command(flatten)]
    connection: ConnectionArgs,
}

pub fn run(args: Args, globals: &Globals) -> anyhow::Result<Exit> {
    let Some(path) = &args.pod else { return many::run(None, &args, globals) };
    match live::target(path, globals)? {
        Some(target) if target.kind == "Pod" => return live::run(target.name, &args, globals),
        Some(target) => return many::run(Some(target), &args, globals),
        None => {}
    }
    let config = args.config.load()?;
    let objects = whole(podfate_manifests::read_paths([path]).require_kinds())?;
    let mut options = config.options();
    options["node"] = json!(args.node);
    options["verbose"] = json!(args.verbose);
    let fleet = args.cluster.load(globals, &objects, options).map_err(|error| config.blame(error))?;

    let object = choose(&args, path, &fleet, &objects)?;
    let request = json!({"object": object.json().parse::<Value>()?, "showSecrets": args.show_secrets});
    let answer = fleet.call("explain", &request).map_err(|error| blame(Some(object), error))?;
    let explanation = Explanation::new(object, answer, fleet.policy().sha256())?;
    match args.output {
        TextOrJson::Text => {
            let policy = fleet.policy().describe()?;
            output::styled(|out| explanation.write_text(out, &policy))?;
        }
        TextOrJson::Json => output::plain(|out| explanation.write_json(out))?,
    }
    Ok(Exit::failed_if(fails(&explanation)))
}

/// An older policy gives no verdict here, so its findings speak.
fn fails(explanation: &Explanation) -> bool {
    match explanation.verdict() {
        Some(verdict) => matches!(verdict, Verdict::Fails | Verdict::FailsSomewhere | Verdict::Unschedulable),
        None => explanation.findings().iter().any(|it| it.severity == Severity::Error && it.waiver.is_none()),
    }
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
