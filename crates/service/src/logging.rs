//! Structured logs on standard error.

use tracing::Level;
use tracing_subscriber::filter::{LevelFilter, Targets};
use tracing_subscriber::prelude::*;

/// The logging flags of a server.
#[derive(clap::Args, Clone, Debug)]
pub struct LogArgs {
    /// How log lines are written
    #[arg(long, value_name = "FORMAT", default_value = "json")]
    log_format: Format,

    /// The least important events to log
    #[arg(long, value_name = "LEVEL", default_value = "info")]
    log_level: Verbosity,
}

#[derive(clap::ValueEnum, Clone, Copy, Debug)]
enum Format {
    Json,
    Text,
}

#[derive(clap::ValueEnum, Clone, Copy, Debug)]
enum Verbosity {
    Error,
    Warn,
    Info,
    Debug,
}

impl LogArgs {
    /// Starts logging, unless the process already logs somewhere.
    pub fn init(&self) {
        let level = match self.log_level {
            Verbosity::Error => Level::ERROR,
            Verbosity::Warn => Level::WARN,
            Verbosity::Info => Level::INFO,
            Verbosity::Debug => Level::DEBUG,
        };
        // Libraries stay silent: the Kubernetes client logs a whole object that it cannot parse,
        // and a pod's environment may hold secrets.
        let ours = Targets::new().with_default(LevelFilter::OFF).with_target("podfate", level);
        let lines = tracing_subscriber::fmt::layer().with_writer(std::io::stderr).with_ansi(false).with_target(false);
        let lines = match self.log_format {
            Format::Json => lines.json().flatten_event(true).boxed(),
            Format::Text => lines.boxed(),
        };
        let _ = tracing_subscriber::registry().with(lines).with(ours).try_init();
    }
}
