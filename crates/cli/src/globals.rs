//! The flags that every command takes.

use std::path::PathBuf;
use std::sync::OnceLock;

use clap::ValueHint;
use jiff::Timestamp;
use podfate_host::{Limits, Policy};

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Global options")]
pub struct Globals {
    /// Use this policy component in place of the built-in one
    #[arg(long, global = true, value_name = "FILE", value_hint = ValueHint::FilePath)]
    policy: Option<PathBuf>,

    /// Refuse a policy component that has another SHA-256
    #[arg(long, global = true, value_name = "HEX")]
    policy_sha256: Option<String>,

    /// Fix the clock, as in 2026-01-31T12:00:00Z
    #[arg(long, global = true, value_name = "TIME")]
    now: Option<Timestamp>,

    /// When to use colour; `auto` means on a terminal, unless NO_COLOR is set
    #[arg(long, global = true, value_name = "WHEN", default_value = "auto")]
    color: clap::ColorChoice,

    #[arg(skip)]
    loaded: OnceLock<Policy>,
}

impl Globals {
    /// The component that the flags select. A command's limits count CPU time, so a busy machine only makes it slow.
    pub fn policy(&self) -> anyhow::Result<Policy> {
        if let Some(policy) = self.loaded.get() {
            return Ok(policy.clone());
        }
        let policy = self.server_policy()?.with_limits(Limits::default().counting_cpu_time());
        Ok(self.loaded.get_or_init(|| policy).clone())
    }

    /// The component for a server, whose callers wait by the wall clock.
    pub fn server_policy(&self) -> anyhow::Result<Policy> {
        let pinned = self.policy_sha256.as_deref();
        Ok(match (&self.policy, pinned) {
            (Some(path), _) => Policy::from_file(path, pinned)?,
            (None, Some(pinned)) => Policy::embedded()?.pinned(pinned)?,
            (None, None) => Policy::embedded()?,
        })
    }

    /// The time for the component, which has no clock, in RFC 3339.
    pub fn now(&self) -> String {
        self.now.unwrap_or_else(Timestamp::now).to_string()
    }

    /// Makes `--color` hold for both standard streams.
    pub fn apply_color(&self) {
        match self.color {
            clap::ColorChoice::Auto => {}
            clap::ColorChoice::Always => anstream::ColorChoice::Always.write_global(),
            clap::ColorChoice::Never => anstream::ColorChoice::Never.write_global(),
        }
    }
}
