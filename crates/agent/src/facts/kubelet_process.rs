//! The running kubelet's command line, and the configuration that it and its files add up to.

use anyhow::Context;
use serde_json::{Map, Value, json};

use super::merge::merge;
use crate::host_files::HostFiles;

#[derive(Clone, Copy)]
enum Kind {
    Text,
    Number,
    Switch,
    List,
    Gates,
}

/// The flags that override a setting which bears on pods.
const SETTINGS: [(&str, &str, Kind); 20] = [
    ("allowed-unsafe-sysctls", "allowedUnsafeSysctls", Kind::List),
    ("cgroup-driver", "cgroupDriver", Kind::Text),
    ("cgroup-root", "cgroupRoot", Kind::Text),
    ("cgroups-per-qos", "cgroupsPerQOS", Kind::Switch),
    ("cluster-dns", "clusterDNS", Kind::List),
    ("cluster-domain", "clusterDomain", Kind::Text),
    ("cpu-cfs-quota", "cpuCFSQuota", Kind::Switch),
    ("cpu-cfs-quota-period", "cpuCFSQuotaPeriod", Kind::Text),
    ("cpu-manager-policy", "cpuManagerPolicy", Kind::Text),
    ("fail-cgroupv1", "failCgroupV1", Kind::Switch),
    ("fail-swap-on", "failSwapOn", Kind::Switch),
    ("feature-gates", "featureGates", Kind::Gates),
    ("local-storage-capacity-isolation", "localStorageCapacityIsolation", Kind::Switch),
    ("max-pods", "maxPods", Kind::Number),
    ("memory-manager-policy", "memoryManagerPolicy", Kind::Text),
    ("pods-per-core", "podsPerCore", Kind::Number),
    ("resolv-conf", "resolvConf", Kind::Text),
    ("seccomp-default", "seccompDefault", Kind::Switch),
    ("topology-manager-policy", "topologyManagerPolicy", Kind::Text),
    ("topology-manager-scope", "topologyManagerScope", Kind::Text),
];

pub struct KubeletProcess {
    pid: String,
    arguments: Vec<String>,
}

impl KubeletProcess {
    pub fn find(host: &HostFiles) -> anyhow::Result<Self> {
        let mut pids = host.list("/proc")?.into_iter().filter(|name| name.bytes().all(|byte| byte.is_ascii_digit()));
        let found = pids.find_map(|pid| Self::inspect(host, pid));
        found.context("no kubelet process is visible in /proc")
    }

    /// Any pod or user can name a process `kubelet`. The real one is root's, in the node's own PID namespace.
    fn inspect(host: &HostFiles, pid: String) -> Option<Self> {
        let status = host.read(&format!("/proc/{pid}/status")).ok()?;
        let field = |name| status.lines().find_map(|line| line.strip_prefix(name)).map(str::trim);
        if field("Name:")? != "kubelet" || !field("Uid:")?.starts_with("0\t") || field("NSpid:")? != pid {
            return None;
        }
        let command_line = host.read(&format!("/proc/{pid}/cmdline")).ok()?;
        let arguments: Vec<_> = command_line.split_terminator('\0').map(str::to_owned).collect();
        let passing = |argument: &String| ["--version", "--help", "-h"].iter().any(|flag| argument.starts_with(flag));
        (!arguments.is_empty() && !arguments.iter().any(passing)).then_some(Self { pid, arguments })
    }

    /// What only flags can set.
    pub fn facts(&self) -> Value {
        let node_ips = self.last("node-ip").filter(|ips| !ips.is_empty());
        let node_ips = node_ips.map(|ips| ips.split(',').map(str::trim).collect::<Vec<_>>());
        json!({"nodeIPs": node_ips, "rootDir": self.last("root-dir").unwrap_or("/var/lib/kubelet")})
    }

    /// The file, then its drop-ins, then the flags, in the kubelet's own order.
    pub fn configuration(&self, host: &HostFiles) -> anyhow::Result<Value> {
        let mut files: Vec<_> = self.path(host, "config")?.into_iter().collect();
        if let Some(folder) = self.path(host, "config-dir")? {
            add_drop_ins(host, &folder, &mut files)?;
        }
        let mut configuration = json!({});
        for file in files {
            let settings: Option<Map<String, Value>> = serde_saphyr::from_str(&host.read(&file)?).context(file)?;
            merge(&mut configuration, settings.unwrap_or_default().into());
        }
        for (flag, key, kind) in SETTINGS {
            if let Some(value) = self.setting(flag, kind).with_context(|| format!("the kubelet's --{flag}"))? {
                merge(&mut configuration[key], value);
            }
        }
        Ok(configuration)
    }

    fn path(&self, host: &HostFiles, flag: &str) -> anyhow::Result<Option<String>> {
        let Some(path) = self.last(flag).filter(|path| !path.is_empty()) else { return Ok(None) };
        if path.starts_with('/') {
            return Ok(Some(path.to_owned()));
        }
        let folder = format!("/proc/{}/cwd", self.pid);
        anyhow::ensure!(host.exists(&folder), "--{flag} {path} is relative to a folder that is not visible");
        Ok(Some(format!("{folder}/{path}")))
    }

    fn setting(&self, flag: &str, kind: Kind) -> anyhow::Result<Option<Value>> {
        let values = self.values(flag, kind);
        let Some(&last) = values.last() else { return Ok(None) };
        let items = values.iter().flat_map(|value| value.split(',')).map(str::trim).filter(|item| !item.is_empty());
        let gate = |item: &str| item.split_once('=').map(|(name, on)| (name.trim().to_owned(), is_true(on.trim())));
        Ok(Some(match kind {
            Kind::Text => last.into(),
            Kind::Number => last.parse::<i64>()?.into(),
            Kind::Switch => is_true(last).into(),
            Kind::List => items.collect(),
            Kind::Gates => items.filter_map(gate).collect(),
        }))
    }

    fn last(&self, flag: &str) -> Option<&str> {
        self.values(flag, Kind::Text).pop()
    }

    /// The kubelet takes `_` for `-` in a flag's name, and a value after `=` or as the next argument.
    fn values(&self, flag: &str, kind: Kind) -> Vec<&str> {
        let values = self.arguments.iter().enumerate().filter_map(|(index, argument)| {
            let (name, value) =
                argument.split_once('=').map_or((&**argument, None), |(name, value)| (name, Some(value)));
            if name.strip_prefix("--")?.replace('_', "-") != flag {
                return None;
            }
            value.or_else(|| match kind {
                Kind::Switch => Some("true"),
                _ => self.arguments.get(index + 1).map(String::as_str),
            })
        });
        values.collect()
    }
}

fn is_true(text: &str) -> bool {
    matches!(text, "1" | "t" | "T" | "true" | "True" | "TRUE")
}

fn add_drop_ins(host: &HostFiles, folder: &str, files: &mut Vec<String>) -> std::io::Result<()> {
    for name in host.list(folder)? {
        let path = format!("{folder}/{name}");
        if name.ends_with(".conf") {
            files.push(path);
        } else if host.list(&path).is_ok() {
            add_drop_ins(host, &path, files)?;
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::host_files::staged;

    const STATUS: (&str, &str) = ("proc/40/status", "Name:\tkubelet\nUid:\t0\t0\t0\t0\nNSpid:\t40\n");

    #[test]
    fn flags_override_drop_ins_which_override_the_file() {
        let command_line = "/bin/kubelet --config /etc/k.yaml --config-dir=/etc/k.d --max_pods 30 --seccomp-default \
            --feature-gates=A=false,C=true --allowed-unsafe-sysctls=net.* --allowed-unsafe-sysctls kernel.msg*,kernel.sem ";
        let (_root, host) = staged(&[
            STATUS,
            ("proc/40/cmdline", &command_line.replace(' ', "\0")),
            (
                "etc/k.yaml",
                "maxPods: 10\nclusterDomain: a\nfeatureGates: {A: true, B: true}\nallowedUnsafeSysctls: [x]",
            ),
            ("etc/k.d/10-domain.conf", "clusterDomain: b"),
            ("etc/k.d/20/domain.conf", r#"{"clusterDomain": "c", "maxPods": 20}"#),
            ("etc/k.d/30-domain.bak", "clusterDomain: d"),
        ]);
        let expected = json!({
            "maxPods": 30, "clusterDomain": "c", "seccompDefault": true, "featureGates": {"A": false, "B": true, "C": true},
            "allowedUnsafeSysctls": ["net.*", "kernel.msg*", "kernel.sem"],
        });
        assert_eq!(KubeletProcess::find(&host).unwrap().configuration(&host).unwrap(), expected);
    }

    #[test]
    fn a_file_that_is_not_visible_gives_no_configuration() {
        let (_root, host) = staged(&[STATUS, ("proc/40/cmdline", "kubelet\0--config=/var/k.yaml\0--max-pods=9\0")]);
        let error = KubeletProcess::find(&host).unwrap().configuration(&host).unwrap_err();
        assert!(error.to_string().starts_with("/var/k.yaml: No such file"), "{error}");
    }

    #[test]
    fn other_processes_named_kubelet_are_passed_over() {
        let (_root, host) = staged(&[
            ("proc/10/status", "Name:\tkubelet\nUid:\t0\t0\t0\t0\nNSpid:\t10\t1\n"),
            ("proc/10/cmdline", "kubelet\0--node-ip=192.0.2.66\0"),
            ("proc/20/status", "Name:\tkubelet\nUid:\t1000\t1000\t1000\t1000\nNSpid:\t20\n"),
            ("proc/20/cmdline", "kubelet\0--node-ip=192.0.2.66\0"),
            ("proc/30/status", "Name:\tkubelet\nUid:\t0\t0\t0\t0\nNSpid:\t30\n"),
            ("proc/30/cmdline", "kubelet\0--version\0"),
            STATUS,
            ("proc/40/cmdline", "kubelet\0--node-ip\x002001:db8::1,192.0.2.1\0"),
        ]);
        let expected = json!({"nodeIPs": ["2001:db8::1", "192.0.2.1"], "rootDir": "/var/lib/kubelet"});
        assert_eq!(KubeletProcess::find(&host).unwrap().facts(), expected);
    }
}
