//! Renderings are kept by their content.
#![cfg(unix)]

use std::fs;
use std::os::unix::fs::PermissionsExt;

use crate::common::{Folder, Ran};
use crate::{TOO_LITTLE, deployment, repository};

#[test]
#[ignore = "needs Helm and kustomize"]
fn only_what_has_changed_is_rendered_again_and_the_cache_shows_no_secret() {
    let folder = repository(&[
        ("base/web.yaml", &deployment("shop", "1Gi")),
        (
            "prod/kustomization.yaml",
            "resources: [../base/web.yaml]\nsecretGenerator: [{name: db, literals: [password=hunter2]}]",
        ),
    ]);
    let (folder, own, path) = (folder.with_chart("web"), Folder::new(), std::env::var("PATH").unwrap());
    for tool in ["helm", "kustomize"] {
        let script = format!(
            "#!/bin/sh\n[ \"$1\" = version ] || echo {tool} >>{:?}\nPATH={path:?} exec {tool} \"$@\"\n",
            own.path().join("log")
        );
        fs::set_permissions(own.write(&format!("bin/{tool}"), script), fs::Permissions::from_mode(0o755)).unwrap();
    }
    let rendered = |code| {
        let log = own.write("log", "");
        Ran::of(folder.command(&["check", "."]).env("PATH", own.path().join("bin")).env("XDG_CACHE_HOME", own.path()))
            .exits(code);
        fs::read_to_string(log).unwrap()
    };
    assert_eq!(rendered(0), "kustomize\nhelm\n");
    assert_eq!(rendered(0), "");
    folder.write("base/web.yaml", deployment("shop", TOO_LITTLE));
    assert_eq!(rendered(1), "kustomize\n");
    folder.write("web/values.yaml", "memory: 1Gi");
    assert_eq!(rendered(1), "helm\n");

    for entry in fs::read_dir(own.path().join("podfate/rendered")).unwrap() {
        let (path, mut bytes) = entry.map(|it| (it.path(), fs::read(it.path()).unwrap())).unwrap();
        assert!(!String::from_utf8_lossy(&bytes).contains("aHVudGVyMg"));
        bytes[20] ^= 1;
        fs::write(path, bytes).unwrap();
    }
    assert_eq!(rendered(1), "kustomize\nhelm\n");
}
