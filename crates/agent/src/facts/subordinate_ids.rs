//! The subordinate IDs of the user `kubelet`, from the files that `getsubids` reads.

use std::io::ErrorKind;

use serde_json::{Value, json};

use crate::host_files::HostFiles;

const USER: &str = "kubelet";
const PROGRAM_FOLDERS: [&str; 6] = ["/usr/bin", "/usr/sbin", "/usr/local/bin", "/usr/local/sbin", "/bin", "/sbin"];

pub fn read(host: &HostFiles) -> anyhow::Result<Value> {
    let passwd = host.read("/etc/passwd")?;
    let Some(uid) = entries(&passwd).find(|entry| entry[0] == USER).map(|entry| entry[2]) else { return Ok(json!({})) };
    let name_services = read_or_empty(host, "/etc/nsswitch.conf")?;
    let service = name_services.lines().find_map(|line| line.strip_prefix("subid:")?.split_whitespace().next());
    if let Some(service) = service.filter(|service| *service != "files") {
        anyhow::bail!("/etc/nsswitch.conf takes them from `{service}`, not from files");
    }
    let [uids, gids] = ["/etc/subuid", "/etc/subgid"].map(|path| anyhow::Ok(ranges(&read_or_empty(host, path)?, uid)));
    let (uids, gids) = (uids?, gids?);
    // In the DaemonSet's pod the node's programs are not visible, which says nothing of getsubids.
    let lacks_getsubids =
        host.exists("/usr/bin") && !PROGRAM_FOLDERS.iter().any(|folder| host.exists(&format!("{folder}/getsubids")));
    let error = match uids.as_slice() {
        _ if lacks_getsubids => "no-getsubids",
        _ if uids.is_empty() || gids.is_empty() => "no-entry",
        _ if uids != gids => "mismatched",
        [range] => return Ok(json!({"subIDs": range})),
        _ => "several-ranges",
    };
    Ok(json!({"subIDsError": error}))
}

fn read_or_empty(host: &HostFiles, path: &str) -> std::io::Result<String> {
    match host.read(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(String::new()),
        text => text,
    }
}

/// The first three fields of each line.
fn entries(text: &str) -> impl Iterator<Item = [&str; 3]> {
    text.lines().filter_map(|line| {
        let mut fields = line.split(':');
        Some([fields.next()?, fields.next()?, fields.next()?])
    })
}

/// An entry names its owner by name or by number.
fn ranges(text: &str, uid: &str) -> Vec<Value> {
    let owned = entries(text).filter(|[owner, ..]| *owner == USER || *owner == uid);
    let range = |[_, first, count]: [&str; 3]| {
        Some(json!({"first": first.parse::<u64>().ok()?, "count": count.parse::<u64>().ok()?}))
    };
    owned.filter_map(range).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::host_files::staged;

    const PASSWD: (&str, &str) = ("etc/passwd", "root:x:0:0::/root:/bin/sh\nkubelet:x:998:998::/:/bin/false\n");

    #[test]
    fn ranges_without_the_user_do_not_count() {
        let (_root, host) = staged(&[("etc/passwd", "root:x:0:0::/:\n"), ("etc/subuid", "kubelet:65536:65536\n")]);
        assert_eq!(read(&host).unwrap(), json!({}));
    }

    #[test]
    fn one_range_by_name_or_number() {
        let subuid = ("etc/subuid", "alice:100000:65536\nkubelet:65536:131072\nbroken\n");
        let (_root, host) = staged(&[PASSWD, subuid, ("etc/subgid", "998:65536:131072\n"), ("usr/bin/getsubids", "")]);
        assert_eq!(read(&host).unwrap(), json!({"subIDs": {"first": 65536, "count": 131072}}));
    }

    #[test]
    fn anything_but_one_common_range_is_named() {
        let (one, two) = ("kubelet:65536:65536\n", "kubelet:65536:65536\nkubelet:262144:65536\n");
        for (uids, gids, other_file, error) in [
            (one, "", "etc/hosts", "no-entry"),
            (one, two, "etc/hosts", "mismatched"),
            (two, two, "etc/hosts", "several-ranges"),
            (one, one, "usr/bin/env", "no-getsubids"),
        ] {
            let (_root, host) = staged(&[PASSWD, ("etc/subuid", uids), ("etc/subgid", gids), (other_file, "")]);
            assert_eq!(read(&host).unwrap(), json!({"subIDsError": error}));
        }
    }

    #[test]
    fn another_name_service_is_a_gap() {
        let (_root, host) = staged(&[PASSWD, ("etc/nsswitch.conf", "passwd: files\nsubid:  sss\n")]);
        assert_eq!(read(&host).unwrap_err().to_string(), "/etc/nsswitch.conf takes them from `sss`, not from files");
    }
}
