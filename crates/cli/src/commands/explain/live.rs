//! `podfate explain pod/NAME`: a pod of the live cluster, predicted beside observed.

use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, bail};
use podfate_host::Decision;
use podfate_manifests::Object;
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Args, fails, json_report, text};
use crate::cluster::blame;
use crate::escape::visible;
use crate::exit::Exit;
use crate::globals::Globals;
use crate::live::PodInCluster;
use crate::output::{self, TextOrJson};
use crate::report::diagnostic;
use crate::report::style::{BOLD, DIM, Tone};

/// What `diagnose` adds to the answer of `explain`.
#[derive(Deserialize)]
struct Additions {
    observed: Observed,
    diagnosis: Diagnosis,
}

#[derive(Deserialize)]
struct Observed {
    phase: String,
    reason: String,
    message: String,
    container: Option<String>,
    events: Vec<Event>,
}

#[derive(Deserialize)]
struct Event {
    reason: String,
    message: String,
    count: u64,
}

#[derive(Deserialize)]
struct Diagnosis {
    stuck: bool,
    summary: String,
    next: String,
}

/// The name in `pod/NAME`. A file of that name comes first, and a mistyped `pods/web.yaml` is no pod either.
pub fn pod_name(argument: &Path) -> Option<&str> {
    let (kind, name) = argument.to_str()?.split_once('/')?;
    let is_file_name = name.contains('/') || [".yaml", ".yml", ".json"].iter().any(|end| name.ends_with(end));
    let is_pod = ["pod", "pods", "po"].iter().any(|spelling| kind.eq_ignore_ascii_case(spelling));
    (is_pod && !name.is_empty() && !is_file_name && !argument.exists()).then_some(name)
}

pub fn run(name: &str, args: &Args, globals: &Globals) -> anyhow::Result<Exit> {
    refuse_file_flags(args)?;
    let config = args.config.load()?;
    let policy = globals.policy()?;
    let namespace = args.cluster.namespace.as_deref();
    let live = args.connection.run(async |api| PodInCluster::fetch(api, &policy, namespace, name).await)?;
    live.gaps.warn();

    let mut options = config.options();
    options["now"] = json!(globals.now());
    options["verbose"] = json!(args.verbose);
    options["missing"] = json!(live.missing);
    let fleet = policy.load_fleet(live.cluster, Vec::new(), &options).context("cannot read the cluster's objects");
    let fleet = fleet.map_err(|error| config.blame(error))?;
    // Findings point into the pod as `kubectl get -o yaml` would show it.
    let shown = podfate_manifests::read_bytes(&format!("pod/{name}"), podfate_manifests::to_yaml(&live.pod));
    let pod = shown.objects.first().context("the API server's answer is no pod")?;
    let request = json!({"object": live.pod, "node": live.node, "events": live.events});
    let mut answer = fleet.call("diagnose", &request).map_err(|error| blame(Some(pod), error))?;

    let (decision, additions) = (Decision::deserialize(&answer)?, Additions::deserialize(&answer)?);
    match args.output {
        TextOrJson::Text => output::styled(|out| {
            if args.verbose {
                text::requests(out, &answer)?;
            }
            write(out, pod, &answer, &decision, &additions)?;
            writeln!(out, "{DIM}Policy sha256:{}{DIM:#}", policy.sha256())
        })?,
        TextOrJson::Json => {
            answer["gaps"] = json!(live.gaps.lines());
            json_report(answer, &decision, pod, policy.sha256())?;
        }
    }
    Ok(Exit::failed_if(additions.diagnosis.stuck || fails(&decision)))
}

fn refuse_file_flags(args: &Args) -> anyhow::Result<()> {
    let flags = [
        ("--cluster", !args.cluster.cluster.is_empty()),
        ("--complete", args.cluster.complete),
        ("--kubelet-version", args.cluster.kubelet_version.is_some()),
        ("--node", args.node.is_some()),
        ("--workload", args.workload.is_some()),
    ];
    match flags.iter().find(|(_, is_given)| *is_given) {
        Some((flag, _)) => bail!("{flag} is for files; use `kubectl get pod NAME -o yaml | podfate explain - {flag}`"),
        None => Ok(()),
    }
}

fn write(out: &mut dyn Write, pod: &Object, answer: &Value, decision: &Decision, live: &Additions) -> io::Result<()> {
    let Additions { observed, diagnosis } = live;
    let event = |event: &Event| format!("{} (x{}): {}", event.reason, event.count, event.message);
    text::section(out, "Warning events", observed.events.iter().map(event))?;
    for finding in &decision.findings {
        diagnostic::finding(out, finding, Some(pod), &[])?;
    }

    let name = format!("Pod {}/{}", pod.namespace().unwrap_or_default(), pod.name().unwrap_or_default());
    writeln!(out, "{BOLD}{}{BOLD:#}", visible(&name))?;
    let place = answer["node"].as_str().filter(|node| !node.is_empty()).map(|node| format!(" on {node}"));
    let outcome = answer["verdict"].as_str().unwrap_or(decision.outcome.as_str());
    let predicted = format!("{outcome}{}{}", bracketed(&decision.reason), place.unwrap_or_default());
    let tone = Tone::of_outcome(decision.outcome, decision.findings.iter());
    row(out, "predicted", tone, &predicted, &decision.message)?;
    let place = observed.container.as_ref().map(|container| format!(" in container {container}"));
    let seen = format!("{}{}{}", observed.phase, bracketed(&observed.reason), place.unwrap_or_default());
    row(out, "observed", if diagnosis.stuck { Tone::Bad } else { Tone::Good }, &seen, &observed.message)?;

    writeln!(out, "\n{BOLD}{}{BOLD:#}", visible(&diagnosis.summary))?;
    if !diagnosis.next.is_empty() {
        writeln!(out, "{}", visible(&diagnosis.next))?;
    }
    Ok(())
}

fn row(out: &mut dyn Write, label: &str, tone: Tone, state: &str, message: &str) -> io::Result<()> {
    let style = tone.style();
    writeln!(out, "  {label:<10} {style}{}{style:#}", visible(state))?;
    message.lines().try_for_each(|line| writeln!(out, "  {:10} {}", "", visible(line)))
}

fn bracketed(reason: &str) -> String {
    if reason.is_empty() { String::new() } else { format!(" ({reason})") }
}
