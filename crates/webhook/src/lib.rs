//! The admission webhook: `podfate webhook`.
//!
//! It carries AdmissionReviews to the policy's `review` operation, which makes every decision, and keeps that
//! policy supplied with the cluster's nodes. Whatever goes wrong here allows the request.

mod args;
mod body;
mod cluster;
mod failure;
mod heap;
mod metrics;
mod reviewer;
mod routes;
mod server;
mod tls;
mod view;
mod wire;
mod workers;

use std::num::NonZeroUsize;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::Result;
use podfate_host::Policy;
use podfate_service::{Monitor, listen, shutdown_signal};

pub use args::Args;
use body::Bodies;
use cluster::Builder;
use metrics::Metrics;
use reviewer::Reviewer;
use routes::Routes;
use tls::Certificate;
use view::View;
use workers::Workers;

const INSTANCE_MEMORY: usize = 256 << 20;

/// Serves until SIGTERM or SIGINT, and returns once the reviews in flight are answered.
pub fn run(args: Args, policy: Policy) -> Result<()> {
    heap::keep_small();
    args.log.init();
    let cores = std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
    let workers = args.workers.get();
    let runtime =
        tokio::runtime::Builder::new_multi_thread().worker_threads(workers.min(cores)).enable_all().build()?;
    let result = runtime.block_on(serve(args, policy, workers));
    // A fleet that is still being loaded is of no more use.
    runtime.shutdown_background();
    result
}

async fn serve(args: Args, policy: Policy, workers: usize) -> Result<()> {
    let signal = shutdown_signal()?;
    let certificate = Certificate::load(args.tls_cert, args.tls_key)?;
    let mut registry = podfate_service::registry(policy.sha256());
    let metrics = Metrics::register(&mut registry);
    tracing::info!(policy = policy.sha256(), workers, "starting");

    let (limits, workers) = (policy.limits().with_memory(INSTANCE_MEMORY).counting_cpu_time(), Workers::new(workers));
    let builder =
        Builder::new(policy.clone().with_limits(limits.with_time(args.timeout)), workers.clone(), metrics.clone());
    let view = if args.cluster.is_empty() {
        cluster::watch(policy.with_limits(limits), builder, metrics.clone()).await?
    } else {
        cluster::read(&args.cluster, &policy.with_limits(limits), builder)?
    };
    Metrics::register_cache(&mut registry, view.clone());

    let stopping = Arc::new(AtomicBool::new(false));
    let monitor = Monitor::new(registry, readiness(view.clone(), stopping.clone()));
    if let Some(address) = args.metrics_listen {
        tokio::spawn(monitor.clone().serve(listen(address, "metrics").await?));
    }
    tokio::spawn(certificate.clone().follow(metrics.clone()));
    let routes = Routes {
        mode: args.mode.into(),
        preserve_status: args.preserve_status,
        timeout: args.timeout,
        bodies: Bodies::new(),
        reviewer: Reviewer::new(view, workers, args.timeout),
        monitor,
        metrics,
    };
    let stop = async {
        signal.await;
        stopping.store(true, Ordering::Relaxed);
        tracing::info!("draining");
        tokio::time::sleep(args.shutdown_delay).await;
    };
    server::serve(listen(args.listen, "reviews").await?, certificate.acceptor()?, routes, stop).await;
    Ok(())
}

/// A stale cache stays ready: every replica would turn unready at once, and warnings are still of use.
fn readiness(view: Arc<View>, stopping: Arc<AtomicBool>) -> impl Fn() -> Result<(), &'static str> {
    move || match view.is_synced() {
        _ if stopping.load(Ordering::Relaxed) => Err("shutting down"),
        false => Err("waiting for the first sync"),
        true => Ok(()),
    }
}
