//! The flags that say which cluster to talk to.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Context;
use clap::ValueHint;
use podfate_live::Access;

use super::source::LiveCluster;

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Live cluster")]
pub struct ConnectionArgs {
    /// The kubeconfig file [default: $KUBECONFIG, then ~/.kube/config, then the pod's service account]
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    kubeconfig: Option<PathBuf>,

    /// The kubeconfig's context [default: the current one]
    #[arg(long, value_name = "NAME")]
    context: Option<String>,

    /// How long to wait for each answer, as in 30s or 2m
    #[arg(long, value_name = "TIME", default_value = "30s", value_parser = parse_timeout)]
    request_timeout: Duration,
}

impl ConnectionArgs {
    /// The cluster in words.
    pub fn describe(&self) -> String {
        self.context.as_ref().map_or("that of the current context".into(), |name| format!("that of the context {name}"))
    }

    pub fn connect(&self) -> anyhow::Result<LiveCluster> {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let client = runtime.block_on(async {
            let access = Access::find(self.kubeconfig.as_deref(), self.context.as_deref()).await;
            access.context("cannot tell which cluster to read")?.connect(self.request_timeout)
        })?;
        Ok(LiveCluster { runtime, client: client.with_timeout_setting("--request-timeout"), may_read_secrets: false })
    }
}

fn parse_timeout(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().map(Duration::from_secs);
    let duration = seconds.or_else(|| text.parse::<jiff::SignedDuration>().ok()?.try_into().ok());
    duration.filter(|duration| !duration.is_zero()).ok_or("expected a time above zero, such as 30s")
}
