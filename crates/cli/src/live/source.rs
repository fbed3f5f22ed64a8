//! A live cluster as the source of what the policy needs.

use std::mem::take;
use std::pin::pin;
use std::time::Duration;

use anyhow::anyhow;
use futures::{StreamExt, stream};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use podfate_api::{Goal, Need, Wanted};
use podfate_host::Policy;
use podfate_live::Client;
use podfate_run::{Error, Gathering, Source, Supply};
use tokio::runtime::Runtime;

use super::gaps::Gaps;

/// Enough to hide the round trips, and few enough to spare the API server, which relays every answer.
const KUBELETS_AT_ONCE: usize = 16;

pub struct LiveCluster {
    pub(super) runtime: Runtime,
    pub(super) client: Client,
    /// Whether the user has asked for Secrets to be read.
    pub may_read_secrets: bool,
}

impl LiveCluster {
    /// The namespace of the kubeconfig's context.
    pub fn default_namespace(&self) -> &str {
        self.client.default_namespace()
    }

    /// Fetches what `goal` needs, and adds to `gaps` what could not be read.
    pub fn gather(&mut self, policy: &Policy, goal: &Goal, gaps: &mut Gaps) -> anyhow::Result<Gathering> {
        let mut gathering = podfate_run::gather(policy, goal, self).map_err(|error| match error {
            Error::Policy(podfate_host::Error::Input(fault)) => anyhow!("{}: {}", self.client.server(), fault.message),
            error => error.into(),
        })?;
        gaps.add(take(&mut gathering.found.unread), take(&mut gathering.found.unlisted));
        Ok(gathering)
    }
}

impl Source for LiveCluster {
    fn fetch(&mut self, needs: Vec<Wanted>, supply: Supply) -> Result<(), Error> {
        // The policy may be anyone's, so the promise to read no Secret is kept here.
        let is_for_secrets =
            |it: &Wanted| matches!(&it.need, Need::Objects(need) if need.of.resource.contains("secrets"));
        if !self.may_read_secrets && needs.iter().any(is_for_secrets) {
            return Err(Error::Source(
                "the policy asks for secrets, which podfate does not read from a cluster".into(),
            ));
        }
        let (of_kubelets, others): (Vec<_>, Vec<_>) =
            needs.into_iter().partition(|it| matches!(it.need, Need::Kubelet(_)));
        let (client, progress) = (&self.client, spinner());
        self.runtime.block_on(async {
            for wanted in others {
                if let Need::Objects(need) = &wanted.need {
                    progress.set_message(format!("Reading {}", need.of.resource));
                }
                let mut pages = pin!(client.supply_in_pages(&wanted));
                while let Some(page) = pages.next().await {
                    supply(&wanted.need, page)?;
                }
            }
            if !of_kubelets.is_empty() {
                let style = ProgressStyle::with_template("Asking kubelets {wide_bar} {pos}/{len}, {eta} left");
                progress.set_length(of_kubelets.len() as u64);
                progress.set_style(style.map_err(|error| Error::Source(error.into()))?);
            }
            let ask = async |wanted| (client.supply(&wanted).await, wanted);
            let mut answers = stream::iter(of_kubelets).map(ask).buffer_unordered(KUBELETS_AT_ONCE);
            while let Some((supplied, wanted)) = answers.next().await {
                supplied.map_or(Ok(()), |supplied| supply(&wanted.need, supplied))?;
                progress.inc(1);
            }
            Ok(())
        })
    }
}

/// A spinner, which draws on stderr and only on a terminal.
fn spinner() -> ProgressBar {
    let progress = ProgressBar::new_spinner().with_finish(ProgressFinish::AndClear);
    progress.enable_steady_tick(Duration::from_millis(100));
    progress
}
