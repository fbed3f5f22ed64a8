//! `podfate agent`: starts the agent's parts and runs them until it is told to stop.

use std::sync::Arc;
use std::time::Duration;

use podfate_host::Policy;
use podfate_service::Monitor;

use crate::args::Args;
use crate::audit::Auditor;
use crate::events::{COMPONENT, Events};
use crate::facts::{API_TIMEOUT, Probe, Publisher};
use crate::host_files::HostFiles;
use crate::judge::Judge;
use crate::metrics::Metrics;
use crate::verify::Verifier;
use crate::{nri, scan};

/// Runs the agent until SIGTERM or SIGINT.
pub fn run(args: Args, policy: Policy) -> anyhow::Result<()> {
    args.log.init();
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().max_blocking_threads(4).build()?;
    let result = runtime.block_on(serve(&args, &policy));
    runtime.shutdown_background();
    result
}

async fn serve(args: &Args, policy: &Policy) -> anyhow::Result<()> {
    let stop = podfate_service::shutdown_signal()?;
    let node = &args.node.node_name;
    let host = HostFiles::new(&args.node.host_root)?;
    let access = args.node.access().await?;
    let client = access.connect(API_TIMEOUT)?.with_field_manager(COMPONENT);
    let probe = Probe::new(&args.node, Some(access))?;
    let judge = Judge::new(policy, args.mode, &args.exempt_namespaces)?;

    let mut registry = podfate_service::registry(policy.sha256());
    let metrics = Arc::new(Metrics::register(&mut registry));
    let events = Events::start(client.clone(), node, metrics.clone());
    let auditor = Arc::new(Auditor::new(judge.clone(), host, events.clone(), metrics.clone()));
    if let Some(address) = args.metrics_listen {
        let auditor = auditor.clone();
        // NRI is no part of readiness: a runtime without it must not hold up the DaemonSet's rollout.
        let readiness = move || auditor.pods.is_listed().then_some(()).ok_or("this node's pods are not listed yet");
        tokio::spawn(Monitor::new(registry, readiness).serve(podfate_service::listen(address, "metrics").await?));
    }
    let writer = (!args.no_publish).then(|| client.clone());
    let publisher = Publisher::new(probe, writer, judge, events.clone(), metrics.clone());
    let verifier = Verifier { policy, client: &client, pods: &auditor.pods, events: &events, metrics: &metrics };
    let (readings, read_node) = tokio::sync::watch::channel(Vec::new());
    let seconds = |count: u32| Duration::from_secs(count.into());

    tracing::info!(node, mode = ?args.mode, policy = policy.sha256(), "started");
    tokio::select! {
        () = stop => return Ok(()),
        () = auditor.pods.watch(&client, node, &metrics) => {}
        () = nri::serve(&args.nri_socket, &auditor, &metrics) => {}
        () = scan::repeat(&args.node.cri_socket, seconds(args.scan_interval), &auditor, &metrics) => {}
        () = publisher.repeat(seconds(args.facts_interval), readings) => {}
        () = verifier.repeat(read_node, seconds(args.scan_interval)) => {}
    }
    anyhow::bail!("a part of the agent stopped")
}
