//! `--fetch`, against the servers of `tests/sources/up`. Each has the chart `web` or a base, with too little memory.

use crate::common::{Folder, Ran, command};
use crate::flux::kustomization;
use crate::repository;

fn server(name: &str) -> String {
    std::env::var(name).unwrap_or_else(|_| panic!("{name} is not set: run .ci/steps/repositories"))
}

/// With a home and a cache of its own.
fn check(folder: &Folder, home: &Folder, flags: &[&str]) -> Ran {
    let mut podfate = folder.command(&[&["check", ".", "-o=json"], flags].concat());
    Ran::of(podfate.envs(["HOME", "XDG_CACHE_HOME", "XDG_CONFIG_HOME"].map(|name| (name, home.path()))))
}

fn application(source: &str) -> Folder {
    let spec = format!("{{destination: {{name: eu, namespace: shop}}, source: {{{source}}}}}");
    repository(&[(
        "web.yaml",
        &format!("{{apiVersion: argoproj.io/v1alpha1, kind: Application, metadata: {{name: web}}, spec: {spec}}}"),
    )])
}

#[test]
#[ignore = "needs the renderers and the servers"]
fn what_was_fetched_once_serves_without_the_flag() {
    let (http, git) = (server("SOURCES_HTTP"), server("SOURCES_GIT"));
    let overlay = |resource: String| repository(&[("kustomization.yaml", &format!("resources: ['{resource}']"))]);
    let source = format!(
        "---\n{{apiVersion: source.toolkit.fluxcd.io/v1, kind: GitRepository, metadata: {{name: other}}, spec: {{url: '{git}', ref: {{semver: 1.x}}}}}}"
    );
    let flux = kustomization("web", "./base", &source).replace("name: flux-system}", "name: other}");
    let dependent = format!(
        "{{apiVersion: v2, name: shop, version: 1.0.0, dependencies: [{{name: web, version: ^1, repository: '{http}'}}]}}"
    );
    for folder in [
        application(&format!("repoURL: '{http}', chart: web, targetRevision: 1.0.0")),
        application(&format!("repoURL: '{git}', path: web, targetRevision: v1.0.0")),
        repository(&[("Chart.yaml", &dependent)]),
        repository(&[("web.yaml", &flux)]),
        overlay(format!("{git}//base?ref=v1.0.0")),
        overlay(format!("{http}/web.yaml")),
    ] {
        let home = Folder::new();
        check(&folder, &home, &[]).exits(2).complains("--fetch");
        let fetched = check(&folder, &home, &["--fetch"])
            .exits(1)
            .prints("memory-limit-too-low")
            .never_shows(home.path().to_str().unwrap());
        assert_eq!(check(&folder, &home, &[]).exits(1).stdout, fetched.stdout);
    }
    // The newest revision is mended.
    check(&overlay(format!("{git}//base")), &Folder::new(), &["--fetch"]).exits(0);
}

#[test]
#[ignore = "needs the renderers and the servers"]
fn a_registry_is_read_with_the_users_own_login() {
    let (registry, login, home) = (server("SOURCES_OCI"), server("SOURCES_LOGIN"), Folder::new());
    let folder = application(&format!("repoURL: '{registry}/charts', chart: web, targetRevision: 1.0.0"));
    check(&folder, &home, &["--fetch"]).exits(2).leaves(&[("web", "fetching failed")]);
    let (user, password) = login.split_once(':').unwrap();
    let mut helm = command("helm");
    helm.args(["registry", "login", &registry, "--plain-http", "--username", user, "--password", password]);
    Ran::of(helm.envs(["HOME", "XDG_CONFIG_HOME"].map(|name| (name, home.path())))).exits(0);
    check(&folder, &home, &["--fetch"]).exits(1).judges(&["eu: web: shop/web fails"]);
}

#[test]
#[ignore = "needs the renderers and the servers"]
fn a_failed_fetch_shows_no_login_and_reads_nothing_of_this_machine() {
    let with_login = server("SOURCES_HTTP").replace("://", "://me:hunter2@");
    for source in [
        format!("repoURL: '{with_login}', chart: absent"),
        format!("repoURL: '{with_login}/absent.git', path: web"),
        format!("repoURL: 'file://{}', path: base", server("SOURCES_FOLDER")),
        format!("repoURL: '{}', path: base", server("SOURCES_FOLDER")),
    ] {
        check(&application(&source), &Folder::new(), &["--fetch"])
            .exits(2)
            .leaves(&[("web", "fetching failed")])
            .never_shows("hunter2");
    }
}
