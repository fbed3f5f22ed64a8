//! The command line.

use std::net::SocketAddr;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use podfate_service::{LogArgs, parse_address};

/// The flags of `podfate webhook`.
#[derive(clap::Args, Debug)]
pub struct Args {
    /// Where to serve TLS, as HOST:PORT or :PORT
    #[arg(long, value_name = "ADDR", default_value = ":8443", value_parser = parse_address)]
    pub(crate) listen: SocketAddr,

    /// The certificate chain, in PEM. Read again when it changes
    #[arg(long, value_name = "FILE")]
    pub(crate) tls_cert: PathBuf,

    /// The certificate's private key, in PEM
    #[arg(long, value_name = "FILE")]
    pub(crate) tls_key: PathBuf,

    /// What /validate does about a pod that is certain to fail
    #[arg(long, default_value = "warn")]
    pub(crate) mode: Mode,

    /// Judge against these files or folders, and do not watch a cluster
    #[arg(long, value_name = "PATH")]
    pub(crate) cluster: Vec<PathBuf>,

    /// Let /mutate put back a pod's status reason and message when a writer clears them
    #[arg(long)]
    pub(crate) preserve_status: bool,

    /// Also serve /metrics, /healthz and /readyz here, without TLS
    #[arg(long, value_name = "ADDR", value_parser = parse_address)]
    pub(crate) metrics_listen: Option<SocketAddr>,

    /// How many reviews are evaluated at once. With two, one serves while the other's fleet is loaded anew
    #[arg(long, value_name = "N", default_value = "2")]
    pub(crate) workers: NonZeroUsize,

    /// How long a review may take to arrive and find a worker, and how long it may then run
    #[arg(long, value_name = "DURATION", default_value = "1s", value_parser = parse_timeout)]
    pub(crate) timeout: Duration,

    /// How long to keep taking connections after SIGTERM, while the Service drops this replica
    #[arg(long, value_name = "DURATION", default_value = "0s", value_parser = parse_duration)]
    pub(crate) shutdown_delay: Duration,

    #[command(flatten)]
    pub(crate) log: LogArgs,
}

#[derive(clap::ValueEnum, Clone, Copy, Debug)]
pub(crate) enum Mode {
    /// Allow it, with a warning
    Warn,
    /// Refuse it
    Deny,
}

impl From<Mode> for podfate_api::Mode {
    fn from(mode: Mode) -> Self {
        match mode {
            Mode::Warn => Self::Warn,
            Mode::Deny => Self::Deny,
        }
    }
}

fn parse_duration(text: &str) -> Result<Duration, &'static str> {
    let duration = text.parse::<jiff::SignedDuration>().ok().and_then(|signed| Duration::try_from(signed).ok());
    duration.filter(|duration| duration.as_secs() <= 3600).ok_or("expected up to an hour, such as 500ms or 5s")
}

fn parse_timeout(text: &str) -> Result<Duration, &'static str> {
    Some(parse_duration(text)?).filter(|timeout| !timeout.is_zero()).ok_or("must be more than zero")
}
