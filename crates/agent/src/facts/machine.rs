//! Facts of the kernel and the node's files.

use std::io::ErrorKind;

use serde_json::{Value, json};

use crate::host_files::HostFiles;

pub fn kernel(host: &HostFiles) -> anyhow::Result<Value> {
    let mounts = host.read("/proc/1/mountinfo")?;
    let max_user_namespaces: u64 = match host.read("/proc/sys/user/max_user_namespaces") {
        Err(error) if error.kind() == ErrorKind::NotFound => 0,
        text => text?.trim().parse()?,
    };
    let arch = match std::env::consts::ARCH {
        "x86_64" => "amd64",
        "aarch64" => "arm64",
        "powerpc64" => "ppc64le",
        same => same,
    };
    Ok(json!({
        "os": "linux",
        "arch": arch,
        "kernelVersion": host.read("/proc/sys/kernel/osrelease")?.trim(),
        "cgroupVersion": if filesystem_at(&mounts, "/sys/fs/cgroup") == Some("cgroup2") { 2 } else { 1 },
        "seLinux": filesystem_at(&mounts, "/sys/fs/selinux") == Some("selinuxfs"),
        "maxUserNamespaces": max_user_namespaces,
    }))
}

/// Like the kubelet, this takes both the module and its file system.
pub fn apparmor(host: &HostFiles) -> anyhow::Result<Value> {
    anyhow::ensure!(host.exists("/sys/module"), "/sys/module is not visible");
    let enabled = match host.read("/sys/module/apparmor/parameters/enabled") {
        Err(error) if error.kind() == ErrorKind::NotFound => false,
        text => text?.starts_with('Y'),
    };
    let mounted = filesystem_at(&host.read("/proc/1/mountinfo")?, "/sys/kernel/security") == Some("securityfs");
    Ok(json!({"appArmor": enabled && mounted}))
}

/// An empty `path` tells the kubelet to inherit nothing.
pub fn resolv_conf(host: &HostFiles, path: &str) -> anyhow::Result<Value> {
    Ok(json!({"resolvConf": if path.is_empty() { String::new() } else { host.read(path)? }}))
}

/// The type of the topmost file system mounted at `point`.
fn filesystem_at<'a>(mountinfo: &'a str, point: &str) -> Option<&'a str> {
    let line = mountinfo.lines().rfind(|line| line.split(' ').nth(4) == Some(point))?;
    line.split_once(" - ")?.1.split(' ').next()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::host_files::staged;

    const SECURITYFS: &str = "25 22 0:6 / /sys/kernel/security rw shared:8 - securityfs securityfs rw\n";

    #[test]
    fn a_hybrid_hierarchy_is_cgroup_v1() {
        let unified = "30 22 0:26 / /sys/fs/cgroup rw shared:9 - cgroup2 cgroup2 rw\n";
        let hybrid = "30 22 0:26 / /sys/fs/cgroup ro - tmpfs tmpfs ro\n31 30 0:27 / /sys/fs/cgroup/unified rw - cgroup2 none rw\n";
        for (mounts, version) in [(unified, 2), (hybrid, 1)] {
            let (_root, host) = staged(&[("proc/1/mountinfo", mounts), ("proc/sys/kernel/osrelease", "6.8.0\n")]);
            let facts = kernel(&host).unwrap();
            assert_eq!(facts["cgroupVersion"], version);
            assert_eq!(facts["maxUserNamespaces"], 0, "a kernel without the setting has no user namespaces");
        }
    }

    #[test]
    fn apparmor_needs_the_module_and_securityfs() {
        let switch = "sys/module/apparmor/parameters/enabled";
        for (file, text, mounts, expected) in [
            (switch, "Y\n", SECURITYFS, true),
            (switch, "Y\n", "", false),
            (switch, "N\n", SECURITYFS, false),
            ("sys/module/overlay/refcnt", "1\n", SECURITYFS, false),
        ] {
            let (_root, host) = staged(&[(file, text), ("proc/1/mountinfo", mounts)]);
            assert_eq!(apparmor(&host).unwrap(), json!({"appArmor": expected}), "{file} {text} {mounts}");
        }
    }

    #[test]
    fn an_unmounted_sys_says_nothing_of_apparmor() {
        let (_root, host) = staged(&[("proc/1/mountinfo", SECURITYFS)]);
        assert_eq!(apparmor(&host).unwrap_err().to_string(), "/sys/module is not visible");
    }
}
