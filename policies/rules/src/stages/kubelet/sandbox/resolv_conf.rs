//! The node's resolv.conf, which the kubelet reads for every sandbox.

use serde::Serialize;

use super::failure::fail;
use super::volumes::host_path;
use crate::base::prelude::*;
use crate::cluster::nodes::facts;
use crate::model::{Denial, Example, Rule, Source, Warning};
use crate::stages::kubelet::pod_sync::PodSync;

pub(crate) static UNREADABLE: Rule = Rule {
    id: "resolv-conf-unreadable",
    source: Source::Kubelet,
    summary: "The kubelet cannot find or parse the node's resolv.conf, whatever the pod's DNS policy.",
    help: "
        The kubelet parses the node's resolv.conf before it looks at the pod's `dnsPolicy`, and a `nameserver` line
        without an address is an error. No pod on that node gets a sandbox: each stays in ContainerCreating with a
        FailedCreatePodSandBox event. Mend the file, or point the kubelet's `resolvConf` at another. On Windows too
        that setting defaults to /etc/resolv.conf, which is seldom there, so set it to `\"\"` or `Host`.
    ",
    example: Example::pod(
        "
        containers: [{name: app, image: app}]
        ",
    )
    .on_pool(
        "
        facts:
          resolvConf: nameserver  # wrong
          resolvConf: nameserver 192.0.2.53  # right
        ",
    ),
    upstream: Some("kubernetes/pkg/kubelet/network/dns/dns.go: parseResolvConf"),
    denial: Denial::Never,
    warning: Warning::Always,
};

#[derive(Debug, Default, PartialEq, Eq, Serialize)]
pub(crate) struct Dns {
    pub servers: Vec<String>,
    pub searches: Vec<String>,
    pub options: Vec<String>,
}

impl Dns {
    /// Keeps the last of the options that have one name.
    pub fn drop_replaced_options(&mut self) {
        let mut seen = BTreeSet::new();
        self.options.reverse();
        self.options.retain(|option| seen.insert(option.split(':').next().map(String::from)));
        self.options.reverse();
    }
}

pub(crate) fn parse_resolv_conf(text: &str) -> Result<Dns, &'static str> {
    let mut dns = Dns::default();
    for mut words in text.lines().map(str::split_whitespace) {
        match words.next() {
            Some("nameserver") => dns.servers.push(words.next().ok_or("nameserver list is empty ")?.into()),
            Some("search") => {
                dns.searches = words
                    .filter(|word| *word != ".")
                    .map(|word| word.strip_suffix('.').unwrap_or(word).into())
                    .collect();
            }
            Some("options") => dns.options.extend(words.map(String::from)),
            _ => {}
        }
    }
    dns.drop_replaced_options();
    Ok(dns)
}

/// Reads the host's resolv.conf. `None` if the kubelet is told to read no file.
pub(super) fn of_host(sync: &mut PodSync) -> Option<Dns> {
    if sync.node.config.resolv_conf.as_deref() == Some("") {
        return None;
    }
    if sync.node.is_windows() && sync.node.facts.resolv_conf.is_none() {
        check_windows_file(sync);
    }
    match parse_resolv_conf(sync.node.facts.resolv_conf.text()) {
        Ok(dns) => Some(dns),
        Err(error) => {
            let fix = "Give each nameserver line of the node's resolv.conf an address.";
            fail(sync, UNREADABLE.error(path!(spec.dnsPolicy), error).fix(fix));
            Some(Dns::default())
        }
    }
}

/// A Windows kubelet has Linux's default for `resolvConf`, and fails every sandbox if no such file exists.
fn check_windows_file(sync: &mut PodSync) {
    let (node, field) = (sync.node.machine, path!(spec.dnsPolicy));
    let path = node.config.resolv_conf.as_deref().unwrap_or("/etc/resolv.conf");
    if node.is_stock || !node.config_is_known || path == "Host" || host_path::is_directory(node, path) == Some(false) {
        return;
    }
    if sync.cluster.has_all_host_paths(node) {
        let expected = r#"Expected "", "Host", or a path to an existing resolv.conf file."#;
        let error = UNREADABLE.error(field, format!("Unexpected resolver config value: \"{path}\". {expected}"));
        fail(sync, error.fix(r#"Set resolvConf to "" or Host in the Windows kubelet's configuration."#));
    } else if path.starts_with('/') {
        let message = format!("the kubelet's resolvConf is {path}, which a Windows node is unlikely to have");
        let unknown = UNREADABLE.unknown(&facts::RESOLV_CONF, field, message);
        sync.add(unknown.consequence("Without that file no pod gets a sandbox."));
    }
}
