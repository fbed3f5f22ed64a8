//! The flags of `explain`.

use std::path::PathBuf;

use clap::ValueHint;

use crate::cluster::ClusterArgs;
use crate::config::ConfigArgs;
use crate::live::ConnectionArgs;
use crate::output::TextOrJson;

#[derive(clap::Args)]
pub struct Args {
    /// A file with a Pod or any workload, - for standard input, or a pod's name or KIND/NAME in the live cluster, as in deploy/web
    #[arg(value_hint = ValueHint::FilePath, required_unless_present_any = ["all_namespaces", "selector", "namespace"])]
    pub(super) pod: Option<PathBuf>,

    /// Every pod of the live cluster
    #[arg(short = 'A', long, conflicts_with_all = ["pod", "namespace"])]
    pub(super) all_namespaces: bool,

    /// The live pods with these labels, as in app=web
    #[arg(short = 'l', long, value_name = "SELECTOR", conflicts_with = "pod")]
    pub(super) selector: Option<String>,

    /// Which workload, if the file has several
    #[arg(long, value_name = "[KIND/]NAME")]
    pub(super) workload: Option<String>,

    /// The node or pool [default: the pod's nodeName, or the pool on which it fares worst]
    #[arg(long, value_name = "NAME")]
    pub(super) node: Option<String>,

    #[command(flatten)]
    pub(super) cluster: ClusterArgs,

    #[command(flatten)]
    pub(super) config: ConfigArgs,

    /// The answer's format
    #[arg(short, long, value_name = "FORMAT", value_enum, default_value_t)]
    pub(super) output: TextOrJson,

    /// Also say what was assumed to exist, and show a live pod's requests
    #[arg(short, long)]
    pub(super) verbose: bool,

    /// Show the values that the file's Secrets give a container, in place of the Secret's name and key
    #[arg(long)]
    pub(super) show_secrets: bool,

    #[command(flatten)]
    pub(super) connection: ConnectionArgs,
}
