//! Which cluster to talk to, chosen as kubectl chooses it.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Context;
use clap::ValueHint;
use kube::config::{KubeConfigOptions, Kubeconfig};
use kube::{Client, Config};

use super::api::Api;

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
    /// Connects, and runs `job` to its end.
    pub fn run<T>(&self, job: impl AsyncFnOnce(&Api) -> anyhow::Result<T>) -> anyhow::Result<T> {
        tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
            let config = self.config().await.context("cannot tell which cluster to read")?;
            let server = config.cluster_url.to_string();
            let client = Client::try_from(config).with_context(|| format!("cannot set up a client for {server}"))?;
            job(&Api::new(client, server, self.request_timeout)).await
        })
    }

    async fn config(&self) -> anyhow::Result<Config> {
        let options = KubeConfigOptions { context: self.context.clone(), ..KubeConfigOptions::default() };
        let kubeconfig = match &self.kubeconfig {
            Some(path) => Kubeconfig::read_from(path)?,
            None => match Kubeconfig::read() {
                Ok(kubeconfig) => kubeconfig,
                // Whoever names a context does not mean the cluster that podfate happens to run in.
                Err(error) if self.context.is_some() => return Err(error.into()),
                Err(error) => return Ok(Config::incluster().map_err(|_| error)?),
            },
        };
        Ok(Config::from_custom_kubeconfig(kubeconfig, &options).await?)
    }
}

fn parse_timeout(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().map(Duration::from_secs);
    let duration = seconds.or_else(|| text.parse::<jiff::SignedDuration>().ok()?.try_into().ok());
    duration.filter(|duration| !duration.is_zero()).ok_or("expected a time above zero, such as 30s")
}
