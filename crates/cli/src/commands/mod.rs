//! One module for each command, with its `Args` and its `run`.

mod check;
mod completions;
mod explain;
#[cfg(target_os = "linux")]
mod facts;
mod images;
mod man;
mod policy;
mod render;
mod rules;
mod snapshot;
mod status;
mod what_if;

use crate::exit::Exit;
use crate::globals::Globals;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Judge workloads on every pool of nodes that they can reach
    Check(check::Args),
    /// Follow one pod on one node, down to the requests that the container runtime gets
    Explain(explain::Args),
    /// Compute the status that the kubelet settles on, from a pod and its runtime's state
    Status(status::Args),
    /// Show which workloads a change to pods or kubelets would block
    WhatIf(what_if::Args),
    /// Print the objects that `check` would judge, each under the name of its release
    Render(render::Args),
    /// List the rules, or explain one with an example
    Rules(rules::Args),
    /// Identify the policy component, or export it for another host
    Policy(policy::Args),
    /// Write the live cluster as a small file for --cluster
    Snapshot(snapshot::Args),
    /// Write what the manifests' images hold as a small file for --cluster
    Images(images::Args),
    /// Serve the verdicts to an API server, as an admission webhook
    Webhook(podfate_webhook::Args),
    /// Watch a node for pods that run without the isolation they asked for
    #[cfg(target_os = "linux")]
    Agent(Box<podfate_agent::Args>),
    /// Print the NodeFacts of the node that this runs on
    #[cfg(target_os = "linux")]
    Facts(Box<facts::Args>),
    /// Print a completion script for a shell
    Completions(completions::Args),
    /// Write the man pages into a folder
    Man(man::Args),
}

impl Command {
    /// `definition` gives every command and flag, for the two that describe them.
    pub fn run(self, globals: &Globals, definition: fn() -> clap::Command) -> anyhow::Result<Exit> {
        match self {
            Self::Check(args) => check::run(args, globals),
            Self::Explain(args) => explain::run(args, globals),
            Self::Status(args) => status::run(args, globals),
            Self::WhatIf(args) => what_if::run(args, globals),
            Self::Render(args) => render::run(args, globals),
            Self::Rules(args) => rules::run(args, globals),
            Self::Policy(args) => policy::run(args, globals),
            Self::Snapshot(args) => snapshot::run(args, globals),
            Self::Images(args) => images::run(args, globals),
            Self::Webhook(args) => podfate_webhook::run(args, globals.server_policy()?).map(|()| Exit::Passed),
            #[cfg(target_os = "linux")]
            Self::Agent(args) => podfate_agent::run(*args, globals.server_policy()?).map(|()| Exit::Passed),
            #[cfg(target_os = "linux")]
            Self::Facts(args) => facts::run(*args, globals),
            Self::Completions(args) => completions::run(args, definition()),
            Self::Man(args) => man::run(args, definition()),
        }
    }
}
