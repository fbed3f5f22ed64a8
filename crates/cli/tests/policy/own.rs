//! `--policy` and `--policy-sha256`.

use std::fs;

use sha2::{Digest, Sha256};

use crate::common::{Folder, Ran};
use crate::guest;

const POD: &str = "{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {containers: [{name: a, image: a}]}}";

/// Runs podfate with its cache and its key inside the folder.
pub fn run(folder: &Folder, args: &[&str]) -> Ran {
    let (cache, state) = (folder.path().join("cache"), folder.path().join("state"));
    Ran::of(folder.command(args).env("XDG_CACHE_HOME", cache).env("XDG_STATE_HOME", state))
}

#[test]
fn an_own_policy_is_asked_and_its_code_is_cached() {
    let folder = Folder::with(&[("pod.yaml", POD)]);
    folder.write("own.wasm", guest::unruly());
    let sha256 = format!("{:x}", Sha256::digest(guest::unruly()));
    let check = ["check", "pod.yaml", "-o", "json", "--policy", "own.wasm", "--policy-sha256", &sha256];
    for _compiled_then_cached in 0..2 {
        // This policy starts, and panics when it is asked for a plan.
        run(&folder, &check).exits(2).complains("the policy crashed");
        assert_eq!(fs::read_dir(folder.path().join("cache/podfate/compiled")).unwrap().count(), 1);
    }
    assert!(folder.path().join("state/podfate/cache.key").exists());
}

#[test]
fn every_command_refuses_a_wrong_policy_alike() {
    let folder = Folder::with(&[("pod.yaml", POD)]);
    folder.write("own.wasm", guest::unruly());
    folder.write("older.wasm", guest::component(&guest::SOURCE.replace("interfaceVersion", "someOtherKeyHere"), ""));
    folder.write("other.wasm", wat::parse_str("(component)").unwrap());
    folder.run(&["policy", "export", "--format", "kubewarden", "core.wasm"]).exits(0);
    let zeros = "0".repeat(64);

    let mut commands = vec![
        vec!["check", "pod.yaml"],
        vec!["policy", "info"],
        vec!["webhook", "--listen=127.0.0.1:0", "--tls-cert=absent", "--tls-key=absent", "--cluster=pod.yaml"],
    ];
    if cfg!(target_os = "linux") {
        commands.push(vec!["agent", "--node-name=a", "--nri-socket=absent", "--cri-socket=absent"]);
    }
    for command in commands {
        for (flags, complaint) in [
            (&["--policy", "own.wasm", "--policy-sha256", &zeros][..], "wrong digest"),
            (&["--policy-sha256", &zeros], "wrong digest"),
            (&["--policy-sha256", "abc"], "\"abc\" is not a SHA-256 digest"),
            (&["--policy", "core.wasm"], "is a core module, not a component"),
            (&["--policy", "other.wasm"], "is a component of another world"),
            (&["--policy", "older.wasm"], "use the podfate that the policy shipped with"),
            (&["--policy", "pod.yaml"], "is not a WebAssembly binary"),
            (&["--policy", "absent.wasm"], "cannot read absent.wasm"),
        ] {
            run(&folder, &[&command, flags].concat()).exits(2).complains(complaint);
        }
    }
}
