//! Against the registry of `tests/registry/up`.

use std::io::{self, Read};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::{env, thread};

use serde_json::{Value, json};

use crate::common::{Folder, Ran};
use crate::{images, log_in, pod_with, podfate};

fn setting(name: &str) -> String {
    env::var(name).unwrap_or_else(|_| panic!("{name} is not set: run .ci/steps/registry"))
}

fn logged_in(host: &str, names: &[&str]) -> Folder {
    let names: Vec<String> = names.iter().map(|name| format!("{host}/{name}")).collect();
    let folder = pod_with(&names.iter().map(String::as_str).collect::<Vec<_>>());
    log_in(&folder, host, &setting("REGISTRY_LOGIN"));
    folder
}

fn read(folder: &Folder) -> Ran {
    images(folder, &["--files", "--registry-ca", &setting("REGISTRY_CA")])
}

#[track_caller]
fn assert_is_the_built_image(spec: &Value, architectures: &[&str]) {
    let platforms = spec["platforms"].as_array().unwrap();
    assert_eq!(platforms.iter().map(|it| &it["architecture"]).collect::<Vec<_>>(), architectures);
    for platform in platforms {
        let files = &platform["files"];
        assert_eq!(
            [&platform["user"], &platform["path"], &files["/bin/start"]["interpreter"]],
            ["web", "/bin", "/bin/sh\r"]
        );
        assert_eq!(files["/etc/passwd"]["accounts"], json!(["web:1001:1001"]));
    }
    assert!(!spec.to_string().contains("secret-"), "{spec}");
}

#[test]
#[ignore = "needs a registry: run .ci/steps/registry"]
fn every_media_type_gives_the_same_facts() {
    let both: &[&str] = &["amd64", "arm64"];
    let lone = ["app:oci", "app:docker", "zstd/app:1"].map(|name| (name, &both[..1]));
    for (name, architectures) in lone.into_iter().chain([("app:oci-index", both), ("app:docker-list", both)]) {
        let ran = read(&logged_in(&setting("REGISTRY"), &[name])).exits(0);
        assert_is_the_built_image(&ran.json()["items"][0]["spec"], architectures);
    }
}

#[test]
#[ignore = "needs a registry: run .ci/steps/registry"]
fn archives_of_real_tools_need_no_connection() {
    let folder = pod_with(&["example.com/oci:1", "example.com/saved:1"]);
    let list = images(&folder, &["--files", "--offline", "--archive", &setting("REGISTRY_ARCHIVES")]).exits(0).json();
    assert_is_the_built_image(&list["items"][0]["spec"], &["amd64", "arm64"]);
    assert_is_the_built_image(&list["items"][1]["spec"], &["amd64"]);
}

#[test]
#[ignore = "needs a registry: run .ci/steps/registry"]
fn check_finds_a_missing_tag_a_broken_script_and_a_removed_file() {
    let host = setting("REGISTRY");
    let folder = logged_in(&host, &[]);
    let pod = format!(
        "{{apiVersion: v1, kind: Pod, metadata: {{name: web}}, spec: {{containers: [{{name: a, image: '{host}/app:gone'}},
         {{name: b, image: '{host}/app:oci'}}, {{name: c, image: '{host}/app:oci', command: [/bin/old]}}]}}}}"
    );
    folder.write("pod.yaml", pod);
    let arguments = ["check", "pod.yaml", "--resolve-images=files", "--registry-ca", &setting("REGISTRY_CA")];
    let ran = Ran::of(&mut podfate(&folder, &arguments)).exits(1);
    ran.prints("app:gone: not found").prints("Windows line endings").prints("The image has no /bin/old");
}

#[test]
#[ignore = "needs a registry: run .ci/steps/registry"]
fn a_wrong_password_or_an_unknown_authority_is_no_fact() {
    let host = setting("REGISTRY");
    let folder = logged_in(&host, &["app:oci"]);
    let untrusted = images(&folder, &[]).exits(2).complains("certificate");
    log_in(&folder, &host, "tester:wrong");
    let refused = read(&folder).exits(2).complains("refused the credentials");
    assert_eq!([&untrusted.json()["items"], &refused.json()["items"]], [&json!([]); 2]);
}

/// The address of a relay that ends each connection after this many bytes of answers.
fn cutting_relay(limit: u64) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap().to_string();
    thread::spawn(move || {
        for client in listener.incoming().map_while(Result::ok) {
            let server = TcpStream::connect(setting("REGISTRY")).unwrap();
            let (mut from, mut to) = (client.try_clone().unwrap(), server.try_clone().unwrap());
            thread::spawn(move || io::copy(&mut from, &mut to));
            thread::spawn(move || {
                _ = io::copy(&mut server.take(limit), &mut &client);
                client.shutdown(Shutdown::Both)
            });
        }
    });
    address
}

#[test]
#[ignore = "needs a registry: run .ci/steps/registry"]
fn a_connection_cut_inside_a_layer_leaves_the_files_unknown() {
    let ran = read(&logged_in(&cutting_relay(1 << 20), &["app:oci"])).exits(2).complains("the download broke off");
    let platform = &ran.json()["items"][0]["spec"]["platforms"][0];
    assert_eq!((&platform["user"], &platform["files"]), (&json!("web"), &Value::Null));
}
