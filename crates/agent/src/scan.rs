//! Audits over CRI. It is the only audit on a runtime without NRI, and elsewhere it adds the ID ranges
//! that the kubelet asked for, which NRI does not carry.

use std::collections::HashSet;
use std::path::Path;
use std::time::Duration;

use crate::audit::Auditor;
use crate::cri::Cri;
use crate::metrics::{Failure, Metrics};

pub async fn repeat(socket: &Path, interval: Duration, auditor: &Auditor, metrics: &Metrics) {
    let mut audited = HashSet::new();
    let mut failing = false;
    auditor.pods.listed().await;
    loop {
        let result = scan(socket, auditor, metrics, &mut audited).await;
        metrics.cri_connected.set(result.is_ok().into());
        if let Err(error) = &result {
            metrics.fail(Failure::Scan);
            if !failing {
                tracing::warn!(error = format!("{error:#}"), "cannot scan the runtime's pods");
            }
        }
        failing = result.is_err();
        tokio::time::sleep(interval).await;
    }
}

/// Audits each running sandbox whose ID is not in `audited`. A sandbox's namespaces never change.
async fn scan(
    socket: &Path,
    auditor: &Auditor,
    metrics: &Metrics,
    audited: &mut HashSet<String>,
) -> anyhow::Result<()> {
    let cri = Cri::connect(socket).await?;
    let running = cri.running_sandboxes().await?;
    audited.retain(|id| running.iter().any(|(running, _)| running == id));
    for (id, pod) in running {
        if audited.contains(&id) {
            continue;
        }
        let Some(cached) = auditor.pods.find(&pod, Duration::ZERO).await else { continue };
        match cri.sandbox(&id, pod).await {
            Ok(Some(mut sandbox)) => {
                if auditor.audit_in_turn(&cached, &mut sandbox).await {
                    audited.insert(id);
                }
            }
            Ok(None) => {}
            Err(error) => {
                tracing::warn!(sandbox = id, error = format!("{error:#}"), "cannot inspect a sandbox");
                metrics.fail(Failure::Scan);
            }
        }
    }
    Ok(())
}
